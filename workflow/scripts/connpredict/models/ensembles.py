"""The blind and semi-blind PLS ensembles of Lohmann et al. 2023."""

from dataclasses import replace

import numpy as np

from connpredict.features.edges import SplitFeatures
from connpredict.models.baselines import side_only
from connpredict.models.bias_control import TOLERANCE, Trial, control_bias
from connpredict.models.pls import fit_ensemble
from connpredict.models.problem import Prediction, Problem
from connpredict.models.relevance import relevance
from connpredict.numerics import correlate, zscore
from connpredict.seeds import named_rng, named_seed


def blind_coefficients(features: SplitFeatures, problem: Problem, column: int) -> np.ndarray:
    seed = named_seed(problem.seeds[column], "bml_el")
    if seed not in features.fits:
        uniform = np.ones((1, len(features.by_edge)))
        target = problem.targets[:, column]
        features.fits[seed] = fit_ensemble(
            features.by_edge, target, uniform, problem.ensemble, seed, problem.threads
        ).astype(np.float32)
    return features.fits[seed]


def bml_el(features: SplitFeatures, problem: Problem) -> Prediction:
    columns = range(problem.targets.shape[1])
    values = [features.test @ blind_coefficients(features, problem, c) for c in columns]
    return Prediction(np.column_stack(values) + problem.targets.mean(axis=0))


def average(features: SplitFeatures, problem: Problem) -> Prediction:
    """The naive way to add side information, which is biased towards it."""
    return Prediction((side_only(features, problem).values + bml_el(features, problem).values) / 2)


def sml_el(features: SplitFeatures, problem: Problem) -> Prediction:
    return semi_blind(features, problem, alpha=None)


def sml_el_uncontrolled(features: SplitFeatures, problem: Problem) -> Prediction:
    return semi_blind(features, problem, alpha=1.0)


def sml_el_shuffled(features: SplitFeatures, problem: Problem) -> Prediction:
    """sml_el with the connectomes shuffled within training and within test.

    The phenotypes are moved instead, which is the same and leaves the features in place.
    """
    n_train, side = problem.n_train, problem.known_side
    rng = named_rng(problem.fold_seed, "sml_el_shuffled")
    train, test = rng.permutation(n_train), rng.permutation(len(side) - n_train)
    moved = replace(
        problem, targets=problem.targets[train], side=side[np.concatenate([train, n_train + test])]
    )
    prediction = sml_el(features, moved)
    return prediction._replace(values=prediction.values[np.argsort(test)])


def semi_blind(features: SplitFeatures, problem: Problem, alpha: float | None) -> Prediction:
    """Fit at the given α, or at the one that removes the bias if it is None."""
    columns = range(problem.targets.shape[1])
    trials = [_semi_blind_column(features, problem, column, alpha) for column in columns]
    details = {"alpha": np.array([trial.alpha for trial in trials])}
    if alpha is None:
        details["converged"] = np.array([abs(trial.bias) <= TOLERANCE for trial in trials])
    values = np.column_stack([trial.values for trial in trials])
    return Prediction(values + problem.targets.mean(axis=0), details)


def _semi_blind_column(
    features: SplitFeatures, problem: Problem, column: int, alpha: float | None
) -> Trial:
    target, side = problem.targets[:, column], problem.known_side[:, column]
    train_side, test_side = np.split(side, [problem.n_train])
    seed = named_seed(problem.seeds[column], "sml_el")
    scores = zscore(relevance(features, target, side, seed), axis=1)
    observed_r = correlate(target, train_side)

    def fit(learners: int, alpha: float) -> Trial:
        size = problem.ensemble._replace(learners=learners)
        chances = 1 + np.tanh(alpha * scores / 2)  # ∝ the sigmoid, and can't overflow
        weights = fit_ensemble(features.by_edge, target, chances, size, seed, problem.threads)
        values = (features.test @ weights.astype(np.float32)).astype(np.float64)
        return Trial(alpha, float(correlate(values, test_side) - observed_r), values)

    learners = problem.ensemble.learners
    return control_bias(fit, learners) if alpha is None else fit(learners, alpha)
