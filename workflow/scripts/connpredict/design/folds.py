"""Cut subjects into folds, for outer and inner loops alike."""

import numpy as np

from connpredict.numerics import one_hot


def assign_folds(
    n_subjects: int,
    n_folds: int,
    rng: np.random.Generator,
    groups: np.ndarray | None = None,
    classes: np.ndarray | None = None,
) -> np.ndarray:
    """Each subject's fold. Groups stay whole, and classes are spread as evenly as that allows."""
    classes = np.zeros(n_subjects, int) if classes is None else classes.astype(int)
    if groups is None:
        shuffled = rng.permutation(n_subjects)
        folds = np.empty(n_subjects, int)
        folds[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(n_subjects)
        return folds % n_folds

    names, group_of = np.unique(groups, return_inverse=True)
    counts = np.zeros((len(names), classes.max() + 1))
    np.add.at(counts, group_of, one_hot(classes, counts.shape[1]))
    shares = counts / np.maximum(counts.sum(axis=0), 1)
    shuffled = rng.permutation(len(names))
    largest_first = shuffled[np.argsort(-counts.sum(axis=1)[shuffled], kind="stable")]
    filled = np.zeros((n_folds, counts.shape[1]))
    fold_of = np.empty(len(names), int)
    for group in largest_first:
        # To the fold that most lacks this group's classes; among equals, to the smallest.
        fold_of[group] = np.argmin(filled @ shares[group] + 1e-9 * filled.sum(axis=1))
        filled[fold_of[group]] += shares[group]
    return fold_of[group_of]
