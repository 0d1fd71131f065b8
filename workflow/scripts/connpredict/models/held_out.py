"""Kernel ridge with exact leave-one-group-out predictions, from one eigendecomposition."""

from typing import NamedTuple

import numpy as np

from connpredict.features.edges import Kernel
from connpredict.models.ridge_path import PENALTIES


class HeldOutRidge(NamedTuple):
    """Both are training subjects × columns."""

    held_out: np.ndarray  # what the edges add to a prediction made without the subject's group
    dual: np.ndarray


def held_out_ridge(kernel: Kernel, targets: np.ndarray, groups: np.ndarray | None) -> HeldOutRidge:
    """Each column takes the penalty with the least held-out error."""
    values, vectors = kernel.spectrum
    rotated = vectors.T @ targets
    batches = _groups_by_size(np.arange(len(targets)) if groups is None else groups)

    def held_out_errors(unexplained: np.ndarray) -> np.ndarray:
        """With residuals R y, a group's errors when it is left out are R[g, g]⁻¹ (R y)[g]."""
        errors = vectors @ (unexplained[:, None] * rotated)
        for members in batches:
            own = vectors[members]
            # The small ridge is for a subject who is alone at a site, and so has no residual.
            blocks = (own * unexplained) @ own.mT + 1e-12 * np.eye(members.shape[1])
            errors[members] = np.linalg.solve(blocks, errors[members])
        return errors

    errors = np.stack([held_out_errors(penalty / (values + penalty)) for penalty in PENALTIES])
    best = np.square(errors).sum(axis=1).argmin(axis=0)
    # Against the errors with no edges, not against the targets: the mean moves away from whoever
    # is left out, which would make a weak signal look negative.
    held_out = held_out_errors(np.ones(len(values))) - errors[best, :, np.arange(len(best))].T
    return HeldOutRidge(held_out, vectors @ (rotated / (values[:, None] + PENALTIES[best])))


def _groups_by_size(groups: np.ndarray) -> list[np.ndarray]:
    """For each size that occurs, groups × members."""
    _, group_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    order = np.argsort(group_of, kind="stable")
    return [order[sizes[group_of[order]] == size].reshape(-1, size) for size in np.unique(sizes)]
