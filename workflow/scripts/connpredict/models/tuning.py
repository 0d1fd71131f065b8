"""Inner cross-validation."""

import numpy as np

from connpredict.design.folds import assign_folds
from connpredict.errors import InputError
from connpredict.models.problem import Problem
from connpredict.numerics import divide, one_hot
from connpredict.seeds import named_rng


def inner_folds(problem: Problem, n_folds: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Positions to fit on and to validate on. Classes are stratified by the first column."""
    classes = problem.targets[:, 0] if problem.n_classes else None
    rng = named_rng(problem.fold_seed, "inner folds")
    folds = assign_folds(problem.n_train, n_folds, rng, problem.groups, classes)
    if len(used := np.unique(folds)) < 2:
        raise InputError(
            "The training subjects are all of one group, so no penalty can be tuned. "
            "Use more groups, or set splits.group to false."
        )
    return [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in used]


def balanced_accuracy(observed: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """The mean recall over the classes that occur, for (..., subjects, columns) codes."""
    members = one_hot(observed, n_classes)
    counts = members.sum(axis=-3)
    hits = (members * (observed == predicted)[..., None]).sum(axis=-3)
    return divide(hits, counts).sum(axis=-1) / (counts > 0).sum(axis=-1)


def first_best(scores: np.ndarray) -> np.ndarray:
    """The first candidate along axis 0 with the top score, whatever the rounding in ties."""
    return np.argmax(scores >= scores.max(axis=0) - 1e-12, axis=0)
