"""Where an image's values lie: on a grid of voxels, or on CIFTI grayordinates."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Grid:
    """Voxels are numbered as NIfTI stores them, with x running fastest."""

    shape: tuple[int, ...]
    affine: np.ndarray

    @property
    def size(self) -> int:
        return int(np.prod(self.shape))

    @property
    def key(self) -> bytes:
        """Equal for equal grids."""
        return np.array(self.shape, "<i8").tobytes() + (self.affine.round(4) + 0.0).tobytes()

    @property
    def voxel_sizes(self) -> np.ndarray:
        return np.linalg.norm(self.affine[:3, :3], axis=0)

    def indices(self, voxels: np.ndarray) -> np.ndarray:
        """Voxel numbers to 3 × n indices."""
        return np.array(np.unravel_index(voxels, self.shape, order="F"))

    def numbers(self, indices: np.ndarray) -> np.ndarray:
        """3 × n indices to voxel numbers; meaningless where `holds` is false."""
        return np.ravel_multi_index(tuple(indices), self.shape, mode="clip", order="F")

    def holds(self, indices: np.ndarray) -> np.ndarray:
        return np.logical_and.reduce((indices >= 0) & (indices < np.array(self.shape)[:, None]))

    def millimetres(self, indices: np.ndarray) -> np.ndarray:
        return transform(self.affine, indices)

    def seen_from(self, other: "Grid", voxels: np.ndarray) -> np.ndarray:
        """Where voxels of another grid lie on this one, as 3 × n fractional indices."""
        return transform(np.linalg.inv(self.affine) @ other.affine, other.indices(voxels))

    def in_view(self, other: "Grid", voxels: np.ndarray) -> np.ndarray:
        """Which of these voxels of another grid lie in this one's field of view."""
        return self.holds(nearest(self.seen_from(other, voxels)))


@dataclass(frozen=True, eq=False)
class Grayordinates:
    """For each brain structure: its rows in the file, and the vertex or voxel in each row."""

    size: int
    structures: dict[str, tuple[slice, np.ndarray]]
    meshes: dict[str, int]  # vertices of each whole surface

    @property
    def key(self) -> bytes:
        return b"".join(name.encode() + at.tobytes() for name, (_, at) in self.structures.items())


Geometry = Grid | Grayordinates


def transform(affine: np.ndarray, points: np.ndarray) -> np.ndarray:
    return affine[:3, :3] @ points + affine[:3, 3:]


def nearest(indices: np.ndarray) -> np.ndarray:
    return np.floor(indices + 0.5).astype(np.intp)


def resample_nearest(values: np.ndarray, source: Grid, target: Grid) -> np.ndarray:
    """Flat values of one grid on another; zero outside the source."""
    if source.key == target.key:
        return values
    indices = nearest(source.seen_from(target, np.arange(target.size)))
    return np.where(source.holds(indices), values[source.numbers(indices)], 0).astype(values.dtype)
