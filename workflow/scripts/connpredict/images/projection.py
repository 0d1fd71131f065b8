"""One pass over a run gives the signals of every atlas."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from connpredict.errors import InputError
from connpredict.images.grids import Grid
from connpredict.images.operators import Placed, Sums, Weights, unmixing
from connpredict.images.scans import Scan
from connpredict.images.smoothing import smooth_region, smoothing_matrices


class Signals(NamedTuple):
    values: np.ndarray  # frames × regions, NaN for a region without a usable voxel
    coverage: np.ndarray  # the share of each region that is in the mask, finite and not constant


def project(
    scan: Scan,
    atlases: Mapping[str, Placed],
    mask: np.ndarray | None = None,
    smoothing: float = 0,
    unsmoothed: Collection[str] = (),
) -> dict[str, Signals]:
    """Each atlas's signals, from the voxels that are in the flat mask and finite throughout."""
    if smoothing and not isinstance(scan.geometry, Grid):
        raise InputError(f"{scan.path}: CIFTI data can't be smoothed here. Remove `smoothing`.")
    finite = np.ones(scan.geometry.size, bool)
    while True:  # a second pass only if the first meets a NaN or an infinity
        usable = finite if mask is None else finite & mask
        fits = {
            name: _Fit(scan, placed, usable, finite, 0 if name in unsmoothed else smoothing)
            for name, placed in atlases.items()
        }
        change = _read(scan, fits.values())
        if np.isfinite(change).all():
            break
        finite &= np.isfinite(change)
    live = usable & (change > 0)
    return {name: Signals(fits[name].signals(), atlases[name].coverage(live)) for name in atlases}


class _Fit:
    """One atlas's weights on one run, and the sums that they have gathered so far."""

    def __init__(
        self, scan: Scan, placed: Placed, usable: np.ndarray, finite: np.ndarray, smoothing: float
    ) -> None:
        regions = [region.where(usable) for region in placed.regions]
        self._counts = np.array([len(region.voxels) for region in regions])
        self._unmixing = unmixing(regions, len(usable)) if placed.least_squares else None
        if smoothing and isinstance(grid := scan.geometry, Grid):
            matrices = smoothing_matrices(grid, smoothing)
            regions = [smooth_region(region, grid, matrices).where(finite) for region in regions]
        self.regions = regions
        self.sums = np.zeros((len(regions), scan.frames))

    def signals(self) -> np.ndarray:
        if self._unmixing is None:
            values = self.sums.T / np.maximum(self._counts, 1)
        else:
            values = self.sums.T @ self._unmixing
        return np.where(self._counts > 0, values, np.nan)


def _read(scan: Scan, fits: Collection[_Fit]) -> np.ndarray:
    """Gather the fits' sums. Returns each voxel's squared change from the first frame."""
    used = np.zeros(scan.geometry.size, bool)
    for fit in fits:
        for region in fit.regions:
            used[region.voxels] = True
    voxels, row_of = np.flatnonzero(used), np.cumsum(used, dtype=np.int32) - 1
    for fit in fits:
        fit.regions = [Weights(row_of[region.voxels], region.values) for region in fit.regions]

    change = np.zeros(len(voxels))
    with np.errstate(invalid="ignore", over="ignore"):
        for frames, span, values in scan.tiles(voxels):
            if frames.start == 0:
                # Summing changes from the first frame keeps float32 precise, and constants exact.
                first = values[:, :1].copy()
                operators = [_begin(fit, span, first[:, 0]) for fit in fits]
            values -= first
            change[span] += np.einsum("ij,ij->i", values, values)
            for fit, sums in zip(fits, operators, strict=True):
                fit.sums[:, frames] += sums(values)
    everywhere = np.zeros(scan.geometry.size)
    everywhere[voxels] = change
    return everywhere


def _begin(fit: _Fit, span: slice, first: np.ndarray) -> Sums:
    parts = [region.between(span.start, span.stop) for region in fit.regions]
    fit.sums += np.array([[values @ first[rows].astype(float)] for rows, values in parts])
    return Sums(parts, span.stop - span.start)
