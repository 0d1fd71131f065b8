"""Intervals and tests for scores from splits that overlap."""

import numpy as np
from scipy.special import stdtr, stdtrit

from connpredict.numerics import divide

ROPE = 0.05


def corrected_mean(scores: np.ndarray, test_ratio: float) -> tuple[np.ndarray, ...]:
    """Mean, SD, corrected standard error and degrees of freedom over axis 0, skipping NaN.

    The variance of the mean is s² · (1/J + n_test/n_train) (Nadeau and Bengio 2003).
    """
    count = np.isfinite(scores).sum(axis=0).astype(float)
    mean = np.where(count > 0, divide(np.nansum(scores, axis=0), count), np.nan)
    variance = divide(np.nansum((scores - mean) ** 2, axis=0), count - 1)
    spread = np.where(count > 1, np.sqrt(np.abs(variance)), np.nan)
    return mean, spread, spread * np.sqrt(divide(1.0, count) + test_ratio), count - 1


def interval(mean: np.ndarray, error: np.ndarray, freedom: np.ndarray) -> tuple[np.ndarray, ...]:
    """The ends of the 95% interval."""
    margin = stdtrit(np.maximum(freedom, 1), 0.975) * error
    return mean - margin, mean + margin


def rope_probabilities(mean: np.ndarray, error: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    """That a difference is below, within and above ±ROPE (Corani and Benavoli 2015), on axis 0."""
    scale, freedom = np.maximum(error, 1e-100), np.maximum(freedom, 1)
    below, above = stdtr(freedom, (-ROPE - mean) / scale), stdtr(freedom, (mean - ROPE) / scale)
    return np.stack([below, np.maximum(1 - below - above, 0), above])


def permutation_p(statistics: np.ndarray) -> float:
    """The share of all pairings that do as well as the true one, which is first and counts too."""
    return float(np.mean(statistics >= statistics[0] - 1e-9))
