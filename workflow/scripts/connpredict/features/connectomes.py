"""The kinds of connectome. Each adds one run's weighted share to a subject's total."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from connpredict.compiled import compiled
from connpredict.config.selections import Selection
from connpredict.features.frames import RankedRun
from connpredict.numerics import lower_triangle, zscore

# Ledoit-Wolf finds no shrinkage in some degenerate runs, and the logarithm needs a full rank.
LEAST_SHRINKAGE = 1e-5


def ledoit_wolf(frames: np.ndarray) -> np.ndarray:
    """The shrunk covariance of the z-scored frames (Ledoit and Wolf 2004)."""
    z = zscore(frames)
    n_frames, n_regions = z.shape
    covariance = z.T @ z / n_frames
    mean_variance = float(np.trace(covariance)) / n_regions
    size = float(np.einsum("ij,ij->", covariance, covariance, dtype=np.float64))
    distance = size - n_regions * mean_variance**2
    frame_norms = np.einsum("ij,ij->i", z, z).astype(np.float64)
    noise = (float(frame_norms @ frame_norms) / n_frames - size) / n_frames
    shrinkage = max(min(noise / distance, 1.0), LEAST_SHRINKAGE) if distance > 0 else 1.0
    covariance *= 1 - shrinkage
    covariance.flat[:: n_regions + 1] += shrinkage * mean_variance
    return covariance


def _add_pearson(
    edges: np.ndarray, products: np.ndarray, sums: np.ndarray, n_frames: int, weight: float
) -> None:
    means, scales = np.empty_like(sums), np.empty_like(sums)
    for i in range(len(sums)):
        means[i] = sums[i] / n_frames
        squares = products[i, i] - sums[i] * means[i]
        # A region can be constant within a selection. It then correlates with nothing.
        scales[i] = np.sqrt(weight / squares) if squares > 1e-6 * products[i, i] else 0
    for i in range(1, len(sums)):
        row, total, scale = edges[i * (i - 1) // 2 :], sums[i], scales[i]
        for j in range(i):
            row[j] += (products[i, j] - total * means[j]) * scale * scales[j]


def _add_correlation(total: np.ndarray, run: RankedRun, frames: Selection, weight: float) -> None:
    compiled(_add_pearson, total.dtype.char)(total, *run.moments(frames), weight)


def _add_partial(total: np.ndarray, run: RankedRun, frames: Selection, weight: float) -> None:
    precision = np.linalg.inv(ledoit_wolf(run.frames(frames)))
    scale = np.diag(precision) ** -0.5
    total -= weight * lower_triangle(precision * np.outer(scale, scale))


def _add_covariance(total: np.ndarray, run: RankedRun, frames: Selection, weight: float) -> None:
    total += weight * ledoit_wolf(run.frames(frames))


def _add_given(total: np.ndarray, run: RankedRun, frames: Selection, weight: float) -> None:
    total += weight * run.series[0]


class Kind(NamedTuple):
    add: Callable[[np.ndarray, RankedRun, Selection, float], None]
    covariance: bool = False  # the total is a matrix that still needs a tangent reference

    def shape(self, n_regions: int) -> tuple[int, ...]:
        return (n_regions, n_regions) if self.covariance else (n_regions * (n_regions - 1) // 2,)


KINDS = {
    "correlation": Kind(_add_correlation),
    "partial": Kind(_add_partial),
    "tangent": Kind(_add_covariance, covariance=True),
    "precomputed": Kind(_add_given),
}
