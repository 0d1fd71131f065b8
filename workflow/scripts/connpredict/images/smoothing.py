"""Gaussian smoothing, applied to an atlas once instead of to every frame."""

from collections.abc import Sequence

import numpy as np

from connpredict.images.grids import Grid
from connpredict.images.operators import Weights

FWHM_PER_SIGMA = np.sqrt(8 * np.log(2))
SIGMAS = 4  # the kernel's reach, as in scipy and nilearn


def smoothing_matrices(grid: Grid, fwhm: float) -> list[np.ndarray]:
    """One symmetric matrix for each axis. The image is mirrored at its edges."""
    matrices = []
    for length, sigma in zip(grid.shape, fwhm / FWHM_PER_SIGMA / grid.voxel_sizes, strict=True):
        reach = int(SIGMAS * sigma + 0.5)
        kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
        mirrored = np.pad(np.eye(length), ((reach, reach), (0, 0)), mode="symmetric")
        matrix = sum(w * mirrored[shift : shift + length] for shift, w in enumerate(kernel))
        matrices.append((matrix / kernel.sum()).astype(np.float32))
    return matrices


def smooth_box(box: np.ndarray, matrices: Sequence[np.ndarray]) -> np.ndarray:
    """Apply the x, y and z matrices to a box whose axes run z, y, x."""
    along_x, along_y, along_z = matrices
    planes = along_y @ (box @ along_x.T)
    return (along_z @ planes.reshape(len(planes), -1)).reshape(-1, *planes.shape[1:])


def smooth_region(region: Weights, grid: Grid, matrices: Sequence[np.ndarray]) -> Weights:
    """The weights that give, on the plain image, what `region` gives on the smoothed one."""
    if not len(region.voxels):
        return region
    indices = grid.indices(region.voxels)
    low, high = indices.min(axis=1), indices.max(axis=1) + 1
    box = np.zeros((high - low)[::-1], np.float32)
    box[tuple((indices - low[:, None])[::-1])] = region.values
    columns = [matrix[:, a:b] for matrix, a, b in zip(matrices, low, high, strict=True)]
    x, y, z = reached = [np.flatnonzero(part.any(axis=1)) for part in columns]
    spread = smooth_box(box, [part[rows] for part, rows in zip(columns, reached, strict=True)])
    voxels = x + grid.shape[0] * (y[:, None] + grid.shape[1] * z[:, None, None])
    return Weights(voxels[spread != 0].astype(np.int32), spread[spread != 0])
