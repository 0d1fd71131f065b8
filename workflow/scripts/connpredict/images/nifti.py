"""Open NIfTI and CIFTI files. Whatever is wrong with one becomes a message that names it."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import nibabel as nib
import numpy as np

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.grids import Grayordinates, Grid, resample_nearest

MOST_VOXELS = 10**8

# nibabel warns about the unused voxel sizes of nearly every CIFTI file.
logging.getLogger("nibabel.global").setLevel(logging.CRITICAL)


@contextmanager
def reading(path: PathLike) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except (FileNotFoundError, PermissionError) as error:
        raise InputError(f"{path} doesn't exist or may not be read. Check the path.") from error
    except Exception as error:  # on a damaged header, nibabel's parsers raise a dozen kinds
        cause = " ".join(str(error).split())
        raise InputError(
            f"{path} is cut short, damaged or no image ({cause}). Copy or download it again."
        ) from error


def open_image(path: PathLike) -> Any:
    """The header, and the data unread."""
    with reading(path):
        image: Any = nib.load(path)
    if not is_image(path):
        raise InputError(f"{path} is in a format that isn't read. Convert it to .nii or .nii.gz.")
    if min(image.shape, default=0) < 1:
        raise InputError(f"{path} has an axis without a length. Make the image again.")
    if image.get_data_dtype().kind not in "iuf":
        raise InputError(f"{path} holds colours or complex values. Save it as real numbers.")
    return image


def is_image(path: PathLike) -> bool:
    return os.fspath(path).lower().endswith((".nii", ".nii.gz"))


def is_cifti(image: Any) -> bool:
    return isinstance(image, nib.Cifti2Image)


def grid_of(image: Any, path: PathLike) -> Grid:
    if is_cifti(image) or len(image.shape) < 3:
        raise InputError(f"{path} isn't a volume. Give a NIfTI image with three spatial axes.")
    if not np.isfinite(image.affine).all() or np.linalg.det(image.affine) == 0:
        raise InputError(f"{path} has no usable orientation. Mend the sform in its header.")
    grid = Grid(tuple(int(length) for length in image.shape[:3]), image.affine)
    if grid.size > MOST_VOXELS:
        raise InputError(f"{path} has {grid.size:,} voxels. Resample it to 0.5 mm or coarser.")
    return grid


def cifti_axes(image: Any, path: PathLike, rows: Any, kind: str) -> tuple[Any, Grayordinates]:
    """The first axis of a dense CIFTI file, which must be of type `rows`, and its grayordinates."""
    with reading(path):
        first, brain = image.header.get_axis(0), image.header.get_axis(1)
    if not isinstance(first, rows) or not isinstance(brain, nib.cifti2.BrainModelAxis):
        raise InputError(f"{path} is CIFTI, but no {kind}. Give a .{kind}.nii file.")
    if image.shape != (len(first), len(brain)):
        raise InputError(f"{path}: its header and its data differ in size. Make the file again.")
    structures = {}
    for name, span, part in brain.iter_structures():
        places = part.vertex
        if name not in brain.nvertices:  # voxels are keyed by position, to a tenth of a millimetre
            tenths = np.rint(10 * nib.affines.apply_affine(brain.affine, part.voxel))
            places = tenths.astype(np.int64) @ np.array([1, 10**4, 10**8])
        structures[str(name)] = (span, np.asarray(places, np.int64))
    return first, Grayordinates(len(brain), structures, dict(brain.nvertices))


def read_volume(image: Any, path: PathLike) -> tuple[np.ndarray, Grid]:
    """The flat values of a single volume, with zero for NaN. Axes of length 1 may trail."""
    grid = grid_of(image, path)
    if np.prod(image.shape) != grid.size:
        raise InputError(
            f"{path} holds {np.prod(image.shape[3:])} volumes where one is needed. "
            "A probabilistic atlas goes under `maps`."
        )
    with reading(path):
        values = np.asarray(image.dataobj).ravel(order="F")
    return np.where(np.isfinite(values), values, 0), grid


def read_onto(path: PathLike, target: Grid) -> np.ndarray:
    return resample_nearest(*read_volume(open_image(path), path), target)
