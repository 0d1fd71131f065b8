"""Tangent-space edges: log(G^-½ C G^-½), with G the geometric mean (Varoquaux et al. 2010)."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from connpredict.compiled import compiled
from connpredict.errors import InputError
from connpredict.parallel import thread_map

# The mean is found when no entry of the training subjects' mean logarithm exceeds this.
TOLERANCE = 1e-4
START_TOLERANCE = 1e-3
MOST_PASSES = 100
CURVATURE_SUBJECTS = 100


@compiled
def _whitened_log(covariance: np.ndarray, whitening: np.ndarray, out: np.ndarray) -> None:
    # Compiled for numba's eigh, which stays in float32 and releases the GIL.
    values, vectors = np.linalg.eigh(whitening @ covariance @ whitening)
    logs = np.log(np.maximum(values, values[-1] * np.float32(1e-7)))
    matrix = (vectors * logs) @ vectors.T
    size = len(matrix)
    for i in range(size):
        for j in range(i):
            out[i * (i - 1) // 2 + j] = matrix[i, j]
        out[len(out) - size + i] = matrix[i, i]


def _logs(
    covariances: np.ndarray, rows: np.ndarray, whitening: np.ndarray, threads: int
) -> np.ndarray:
    """One row for each subject: the edges of the logarithm, then its diagonal."""
    size = len(whitening)
    logs = np.empty((len(rows), size * (size + 1) // 2), np.float32)
    whitening = np.ascontiguousarray(whitening, np.float32)
    thread_map(
        lambda i: _whitened_log(covariances[rows[i]], whitening, logs[i]), range(len(rows)), threads
    )
    return logs


def project(covariances: np.ndarray, whitening: np.ndarray, threads: int = 1) -> np.ndarray:
    """The edges of (subjects, k, k) float32 covariances at a known reference, given as G^-½."""
    with threadpool_limits(1):
        logs = _logs(covariances, np.arange(len(covariances)), whitening, threads)
    return logs[:, : -len(whitening)]


def _spectral(matrix: np.ndarray, function: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    values, vectors = np.linalg.eigh(matrix)
    return (vectors * function(values)) @ vectors.T


def _as_matrices(logs: np.ndarray, size: int) -> np.ndarray:
    positions = np.zeros((size, size), int)
    positions[np.tril_indices(size, -1)] = np.arange(size * (size - 1) // 2)
    return logs.take(positions + positions.T + np.diag(np.arange(-size, 0)), axis=-1)


def _newton_step(gradient: np.ndarray, logs: np.ndarray) -> np.ndarray:
    """The gradient, divided by an estimate of the curvature in each direction.

    One subject's curvature is x / tanh(x), where 2x is a gap between two eigenvalues of its
    logarithm. Over subjects, the mean squared logarithm gives the directions and the typical gaps.
    """
    sample = _as_matrices(logs[:: -(-len(logs) // CURVATURE_SUBJECTS)], len(gradient))
    stacked = sample.reshape(-1, len(gradient))
    squares, directions = np.linalg.eigh((stacked.T @ stacked).astype(float) / len(sample))
    x = np.sqrt(np.maximum(squares[:, None] + squares, 1e-12)) / 2
    scaling = np.eye(len(gradient)) * np.trace(gradient) / len(gradient)  # has no curvature
    rest = directions.T @ (gradient - scaling) @ directions
    return scaling + directions @ (rest * np.tanh(x) / x) @ directions.T


class _Estimate(NamedTuple):
    whitening: np.ndarray  # G^-½
    logs: np.ndarray  # of the subjects whose mean G estimates


class TangentSpace:
    """Embeds a cohort's (subjects, k, k) float32 covariances, at the mean of any training set.

    The search for each mean starts from the cohort's, where every logarithm is known already, and
    runs to convergence, so the start leaves no trace beyond TOLERANCE.
    """

    def __init__(self, covariances: np.ndarray, threads: int = 1) -> None:
        self._covariances, self._threads = covariances, threads
        self._size = covariances.shape[1]

    def embed(self, train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The edges of the rows `train`, then `test`, and the training subjects' G^-½."""
        with threadpool_limits(1):
            start = self._start._replace(logs=self._start.logs[train])
            mean = self._descend(start, train, TOLERANCE)
            test_logs = _logs(self._covariances, test, mean.whitening, self._threads)
        edges = np.concatenate([mean.logs[:, : -self._size], test_logs[:, : -self._size]])
        return edges, mean.whitening

    @cached_property
    def _start(self) -> _Estimate:
        everyone = np.arange(len(self._covariances))
        arithmetic = self._covariances.mean(axis=0, dtype=np.float64)
        whitening = _spectral(arithmetic, lambda values: values**-0.5)
        first = _Estimate(whitening, _logs(self._covariances, everyone, whitening, self._threads))
        return self._descend(first, everyone, START_TOLERANCE)

    def _descend(self, estimate: _Estimate, rows: np.ndarray, tolerance: float) -> _Estimate:
        """At the geometric mean, the logarithms average to zero."""
        length, previous = 1.0, np.inf
        for _ in range(MOST_PASSES):
            whitening, logs = estimate
            gradient = _as_matrices(logs.mean(axis=0, dtype=np.float64), self._size)
            if np.abs(gradient).max() < tolerance:
                return estimate
            if (norm := float(np.linalg.norm(gradient))) > previous:
                length /= 2
            step, previous = length * _newton_step(gradient, logs), norm
            whitening = _spectral(whitening @ _spectral(-step, np.exp) @ whitening, np.sqrt)
            estimate = _Estimate(
                whitening, _logs(self._covariances, rows, whitening, self._threads)
            )
        raise InputError(
            "The tangent reference doesn't converge: some covariances are nearly singular. "
            "Look for regions that copy each other, or use correlation connectomes."
        )
