"""Connectome-based predictive modelling (Shen et al. 2017)."""

import numpy as np
from scipy.special import stdtrit

from connpredict.features.edges import SplitFeatures
from connpredict.models.problem import Prediction, Problem
from connpredict.numerics import divide, predict_linear, zscore

P_THRESHOLD = 0.01


def cpm(features: SplitFeatures, problem: Problem) -> Prediction:
    """Sum the edges that correlate with the target, by sign, and regress on the two sums."""
    n_train, train = problem.n_train, features.train
    lengths = np.sqrt(np.einsum("ij,ij->j", train, train) * n_train)
    correlations = divide(zscore(problem.targets).T.astype(np.float32) @ train, lengths)
    t = stdtrit(n_train - 2, 1 - P_THRESHOLD / 2)
    threshold = t / np.sqrt(n_train - 2 + t**2)
    masks = np.concatenate([correlations > threshold, correlations < -threshold], dtype=np.float32)
    sums = np.stack(np.split(masks @ features.edges.T, 2), axis=-1).astype(np.float64)
    values = predict_linear(sums[:, :n_train], problem.targets.T[..., None], sums[:, n_train:])
    return Prediction(values[..., 0].T)
