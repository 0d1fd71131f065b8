"""What can be predicted with no scan."""

import numpy as np

from connpredict.features.edges import SplitFeatures
from connpredict.models.problem import Prediction, Problem
from connpredict.numerics import one_hot, predict_linear


def side_only(features: SplitFeatures, problem: Problem) -> Prediction:
    return _least_squares(problem.known_side.T[..., None], problem)


def confounds_only(features: SplitFeatures, problem: Problem) -> Prediction:
    """Least squares on the confounds, the site and motion."""
    assert problem.covariates is not None
    return _least_squares(problem.covariates, problem)


def _least_squares(regressors: np.ndarray, problem: Problem) -> Prediction:
    train, test = np.split(regressors, [problem.n_train], axis=1)
    if problem.n_classes:
        shares = predict_linear(train, one_hot(problem.targets.T, problem.n_classes), test)
        return Prediction(shares.argmax(axis=-1).T)
    return Prediction(predict_linear(train, problem.targets.T[..., None], test)[..., 0].T)
