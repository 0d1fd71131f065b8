"""Ridge regressions, with the penalty tuned in inner folds."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from connpredict.features.edges import Kernel, SplitFeatures
from connpredict.models.problem import Prediction, Problem
from connpredict.models.relevance import relevance
from connpredict.models.ridge_path import PENALTIES, RidgePath
from connpredict.models.tuning import first_best, inner_folds
from connpredict.seeds import named_seed

Score = Callable[[np.ndarray, np.ndarray], np.ndarray]


def tuned_ridge(
    kernel: Kernel,
    targets: np.ndarray,
    folds: list[tuple[np.ndarray, np.ndarray]],
    score: Score,
) -> Prediction:
    """Predict the test subjects at the penalty that does best in the inner folds.

    `score(validation rows, predictions)` rates a penalty. It may give one number for several
    neighbouring columns, which then share their penalty.
    """
    ratings = []
    for fit, held in folds:
        path = RidgePath(kernel.fold(fit, held), targets[fit])
        ratings.append([score(held, values) for values in path.along_grid()])
    penalties = PENALTIES[first_best(np.mean(ratings, axis=0))]
    by_column = np.repeat(penalties, targets.shape[1] // len(penalties))
    return Prediction(RidgePath(kernel, targets).at_each(by_column), {"penalty": penalties})


def kernel_ridge(kernel: Kernel, problem: Problem, n_folds: int) -> Prediction:
    targets = problem.targets
    variances = np.maximum(targets.var(axis=0), np.finfo(float).tiny)

    def score(held: np.ndarray, values: np.ndarray) -> np.ndarray:
        return -np.square(values - targets[held]).mean(axis=0) / variances

    return tuned_ridge(kernel, targets, inner_folds(problem, n_folds), score)


def krr(features: SplitFeatures, problem: Problem) -> Prediction:
    return kernel_ridge(features.kernel, problem, n_folds=5)


def bml_rr(features: SplitFeatures, problem: Problem) -> Prediction:
    return kernel_ridge(features.kernel, problem, n_folds=3)


def sml_rr(features: SplitFeatures, problem: Problem) -> Prediction:
    """Ridge on the half of the edges with the highest W."""
    fits = []
    for column, seed in enumerate(problem.seeds):
        target, side = problem.targets[:, column], problem.known_side[:, column]
        weights = relevance(features, target, side, named_seed(seed, "sml_rr")).mean(axis=0)
        best = np.sort(np.argsort(-weights, kind="stable")[: -(-len(weights) // 2)])
        chosen = features.edges.take(best, axis=1)
        products = chosen @ chosen.T / len(best)
        kernel = Kernel(products, np.arange(len(chosen)), problem.n_train, features.nuisance)
        fits.append(kernel_ridge(kernel, replace(problem, targets=target[:, None]), n_folds=3))
    penalties = np.concatenate([fit.details["penalty"] for fit in fits])
    return Prediction(np.hstack([fit.values for fit in fits]), {"penalty": penalties})
