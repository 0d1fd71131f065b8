"""Probabilistic atlases: one map for each region, all fitted together by least squares."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.atlases.base import Atlas
from connpredict.images.grids import Geometry, Grid
from connpredict.images.operators import Placed, Weights
from connpredict.images.scans import Scan


class Maps(Atlas):
    """Labelled from 1 in the order of the file. Only the voxels that aren't zero are kept."""

    def __init__(self, path: PathLike) -> None:
        scan = Scan(path)
        if not isinstance(scan.geometry, Grid) or scan.frames < 2:
            raise InputError(
                f"{path} isn't a 4D NIfTI image of maps. A label image goes under `labels`."
            )
        super().__init__(path, range(1, scan.frames + 1))
        self.grid = scan.geometry
        self.maps = [_nonzero(volume) for volume in scan.volumes()]

    def positions(self) -> np.ndarray:
        """Each map's peak: the centre of a map of several parts may lie in none of them."""
        peaks = [
            voxels[np.abs(values).argmax()] if len(voxels) else 0 for voxels, values in self.maps
        ]
        return self.grid.millimetres(self.grid.indices(np.array(peaks))).T

    def _place(self, geometry: Geometry) -> Placed:
        grid = self._volume(geometry)
        seen = grid.in_view(self.grid, np.arange(self.grid.size))
        in_view = Placed(self.maps, np.ones(len(self.maps))).coverage(seen)
        maps = self.maps if grid.key == self.grid.key else self._resampled(grid)
        return Placed(maps, in_view, least_squares=True)

    def _resampled(self, grid: Grid) -> list[Weights]:
        support = np.zeros(self.grid.size, bool)
        for voxels, _ in self.maps:
            support[voxels] = True
        targets, corners, shares = _trilinear(self.grid, grid, support)
        resampled = []
        for voxels, values in self.maps:
            volume = np.zeros(self.grid.size, np.float32)
            volume[voxels] = values
            found = _nonzero(np.einsum("ij,ij->j", volume.take(corners), shares))
            resampled.append(Weights(targets[found.voxels], found.values))
        return resampled

    def _definition(self) -> Iterable[bytes]:
        yield self.grid.key
        for voxels, values in self.maps:
            yield voxels.tobytes() + values.tobytes()


def _trilinear(source: Grid, target: Grid, support: np.ndarray) -> list[np.ndarray]:
    """The target's voxels that touch the support, with their 8 × n source voxels and shares."""
    steps = np.array(list(product((0, 1), repeat=3)))[:, :, None]
    pieces = []
    for voxels in np.array_split(np.arange(target.size, dtype=np.int32), target.shape[2]):
        points = source.seen_from(target, voxels).round(6)
        low = np.floor(points).astype(np.intp)
        corners = np.array([source.numbers(low + step) for step in steps])
        shares = np.where(steps, points - low, 1 - points + low).prod(axis=1).astype(np.float32)
        kept = source.holds(low) & source.holds(np.ceil(points)) & support[corners].any(axis=0)
        pieces.append((voxels[kept], corners[:, kept], shares[:, kept]))
    return [np.hstack(part) for part in zip(*pieces, strict=True)]


def _nonzero(volume: np.ndarray) -> Weights:
    voxels = np.flatnonzero(volume).astype(np.int32)
    return Weights(voxels, volume[voxels].astype(np.float32))
