"""Small array operations that several stages share."""

import numpy as np


def zscore(values: np.ndarray, axis: int = 0) -> np.ndarray:
    """Mean 0 and standard deviation 1 along `axis`. What is constant becomes 0."""
    centred = values - values.mean(axis=axis, keepdims=True)
    spread = np.sqrt(np.square(centred).mean(axis=axis, keepdims=True))
    centred *= divide(np.ptp(values, axis=axis, keepdims=True) > 0, spread)
    return centred


def divide(top: np.ndarray | float, bottom: np.ndarray) -> np.ndarray:
    """top / bottom, and 0 where the bottom is 0."""
    out = np.zeros(np.broadcast_shapes(np.shape(top), np.shape(bottom)), np.result_type(bottom))
    return np.divide(top, bottom, out=out, where=bottom != 0)


def correlate(first: np.ndarray, second: np.ndarray, axis: int = 0) -> np.ndarray:
    """Pearson's r between matching columns (or rows), and 0 where one is constant."""
    return (zscore(first, axis) * zscore(second, axis)).mean(axis=axis)


def noisy_copy(values: np.ndarray, r: float, rng: np.random.Generator) -> np.ndarray:
    """A standardised vector that correlates with `values` at exactly `r` in this sample."""
    signal = zscore(values)[:, None]
    noise = zscore(residuals(signal, rng.standard_normal(signal.shape)))
    return (r * signal + np.sqrt(1 - r**2) * noise)[:, 0]


def side_signs(targets: np.ndarray, side: np.ndarray) -> np.ndarray:
    """±1 for each column: what makes `side` correlate positively with the training targets."""
    return np.where(correlate(targets, side[: len(targets)]) < 0, -1.0, 1.0)


def one_hot(codes: np.ndarray, n_levels: int) -> np.ndarray:
    return (codes[..., None] == np.arange(n_levels)).astype(float)


def fit_linear(regressors: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Least squares with an intercept, for (..., n, k) regressors and (..., n, m) values.

    Returns the (..., k, m) slopes and the (..., 1, m) intercepts. Constant or collinear regressors
    share their effect by minimum norm, so a category unseen here is predicted as a typical one.
    """
    centre = regressors.mean(axis=-2, keepdims=True)
    # On a common scale, so that a column in small units isn't mistaken for rounding noise.
    scale = divide(1.0, np.ptp(regressors, axis=-2, keepdims=True))
    inverse = np.linalg.pinv((regressors - centre) * scale, rtol=1e-10) * scale.mT
    mean = values.mean(axis=-2, keepdims=True)
    slopes = inverse.astype(values.dtype) @ (values - mean)
    return slopes, mean - centre.astype(values.dtype) @ slopes


def predict_linear(regressors: np.ndarray, values: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Fit `values` on `regressors`, and evaluate the fit at the regressors `at`."""
    slopes, intercept = fit_linear(regressors, values)
    return at.astype(values.dtype) @ slopes + intercept


def residuals(regressors: np.ndarray, values: np.ndarray) -> np.ndarray:
    return values - predict_linear(regressors, values, regressors)


def lower_triangle(matrix: np.ndarray) -> np.ndarray:
    """The edges of a matrix, in numpy.tril_indices(k, -1) order."""
    return matrix[np.tri(len(matrix), k=-1, dtype=bool)]
