"""Function against structure, for each subject over edges."""

import numpy as np

from connpredict.numerics import correlate, zscore


def remove_structure(functional: np.ndarray, structural: np.ndarray) -> np.ndarray:
    """The residuals of each row of functional edges on its structural edges and an intercept."""
    residuals = np.empty_like(functional)
    for out, edges, weights in zip(residuals, functional, structural, strict=True):  # in cache
        z = zscore(weights)
        out[:] = edges - edges.mean() - z * (z @ edges / len(z))
    return residuals


def coupling(functional: np.ndarray, structural: np.ndarray) -> np.ndarray:
    return np.array([correlate(*pair) for pair in zip(functional, structural, strict=True)], float)
