"""Region signals as weighted sums of voxels: the one form that every kind of atlas takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

GRAM_VOXELS = 8192


class Weights(NamedTuple):
    voxels: np.ndarray  # ascending
    values: np.ndarray

    def where(self, keep: np.ndarray) -> "Weights":
        """The part that lies on the true voxels of a flat mask."""
        kept = keep[self.voxels]
        return Weights(self.voxels[kept], self.values[kept])

    def between(self, start: int, stop: int) -> "Weights":
        """The part on a range of voxels, numbered from its start."""
        span = slice(*np.searchsorted(self.voxels, [start, stop]))
        return Weights(self.voxels[span] - start, self.values[span])


@dataclass(frozen=True)
class Placed:
    """An atlas laid on an image."""

    regions: Sequence[Weights]
    in_view: np.ndarray  # the share of each region that lies in the image at all
    least_squares: bool = False  # fit all regions together, instead of averaging each

    def coverage(self, live: np.ndarray) -> np.ndarray:
        """The share of each region's weight that lies on live voxels."""
        whole = np.array([np.abs(region.values).sum() for region in self.regions])
        covered = np.array([np.abs(region.where(live).values).sum() for region in self.regions])
        return self.in_view * covered / np.where(whole > 0, whole, 1)


def evenly(voxels: np.ndarray) -> Weights:
    return Weights(voxels, np.ones(len(voxels), np.float32))


def unmixing(regions: Sequence[Weights], size: int) -> np.ndarray:
    """The inverse Gram matrix, which turns the regions' weighted sums into a least-squares fit."""
    gram = np.zeros((len(regions), len(regions)))
    for start in range(0, size, GRAM_VOXELS):
        parts = [region.between(start, start + GRAM_VOXELS) for region in regions]
        if any(len(part.voxels) for part in parts):
            block = as_matrix(parts, GRAM_VOXELS, np.float64)
            gram += block @ block.T
    norms = np.sqrt(np.diag(gram))
    scale = np.outer(*2 * [1 / np.where(norms > 0, norms, 1)])
    return np.linalg.pinv(gram * scale, rcond=1e-10, hermitian=True) * scale


def as_matrix(regions: Sequence[Weights], size: int, dtype: type = np.float32) -> np.ndarray:
    matrix: np.ndarray = np.zeros((len(regions), size), dtype)
    for row, region in zip(matrix, regions, strict=True):
        row[region.voxels] = region.values
    return matrix


class Sums:
    """The weighted sums of all regions, over the rows of an array."""

    DENSE_SHARE = 0.1  # above it, one matrix product beats gathering each region's rows

    def __init__(self, regions: Sequence[Weights], size: int) -> None:
        dense = sum(len(region.voxels) for region in regions) > (
            self.DENSE_SHARE * size * len(regions)
        )
        self._matrix = as_matrix(regions, size) if dense else None
        self._regions = [] if dense else regions

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        if self._matrix is not None:
            return self._matrix @ rows
        return np.array([values @ rows.take(voxels, axis=0) for voxels, values in self._regions])
