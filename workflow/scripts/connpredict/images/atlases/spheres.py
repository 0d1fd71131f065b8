"""Atlases of spheres around coordinates."""

from collections.abc import Iterable, Sequence

import numpy as np

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.atlases.base import Atlas
from connpredict.images.grids import Geometry, Grid, transform
from connpredict.images.operators import Placed, evenly

LARGEST_RADIUS = 50


class Spheres(Atlas):
    """A sphere holds the voxels whose centres lie within it, and always the nearest voxel."""

    def __init__(
        self, source: PathLike, labels: Sequence[object], centres: np.ndarray, radii: np.ndarray
    ) -> None:
        super().__init__(source, labels)
        if centres.shape != (len(labels), 3) or not np.isfinite(centres).all():
            raise InputError(f"{source}: each sphere needs x, y and z, in millimetres.")
        if not ((radii >= 0) & (radii <= LARGEST_RADIUS)).all():
            raise InputError(f"{source}: give each sphere a radius of 0 to {LARGEST_RADIUS} mm.")
        self.centres, self.radii = centres, radii

    def positions(self) -> np.ndarray:
        return self.centres

    def _place(self, geometry: Geometry) -> Placed:
        grid = self._volume(geometry)
        regions, in_view = [], []
        for centre, radius in zip(self.centres, self.radii, strict=True):
            indices = _sphere(grid, centre[:, None], radius)
            held = grid.holds(indices)
            regions.append(evenly(np.sort(grid.numbers(indices[:, held]))))
            in_view.append(held.mean())
        return Placed(regions, np.array(in_view))

    def _definition(self) -> Iterable[bytes]:
        return self.centres.tobytes(), self.radii.tobytes()


def _sphere(grid: Grid, centre: np.ndarray, radius: float) -> np.ndarray:
    """The sphere's 3 × n indices, also where they lie outside the image."""
    inverse = np.linalg.inv(grid.affine)
    reach = np.ceil(radius * np.linalg.norm(inverse[:3, :3], axis=1)).astype(int)[:, None] + 1
    offsets = np.indices(2 * reach[:, 0] + 1).reshape(3, -1) - reach
    indices = np.rint(transform(inverse, centre)).astype(np.intp) + offsets
    within = np.linalg.norm(grid.millimetres(indices) - centre, axis=0) <= radius
    return indices[:, within | ~offsets.any(axis=0)]
