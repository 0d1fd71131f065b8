"""Stream a BOLD run from disk in tiles, so that memory doesn't grow with its length."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

import nibabel as nib
import numpy as np
from isal import igzip

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.grids import Geometry, Grid
from connpredict.images.nifti import cifti_axes, grid_of, is_cifti, open_image, read_onto, reading
from connpredict.limits import check_limit
from connpredict.parallel import one_ahead

TILE_BYTES = 8 * 2**20
TIME_BITS = 0b111000  # of NIfTI's xyzt_units
SECONDS = {0: 1.0, 8: 1.0, 16: 1e-3, 24: 1e-6}  # in each unit; 0 is "unknown"


class Tile(NamedTuple):
    frames: slice
    voxels: slice  # of the voxels that were asked for
    values: np.ndarray  # voxels × frames, the caller's to overwrite


class Scan:
    """A 4D NIfTI image or a CIFTI dtseries. `tr` is the header's, in seconds, if it has one."""

    geometry: Geometry

    def __init__(self, path: PathLike) -> None:
        self.path = os.fspath(path)
        image = open_image(path)
        self._data = image.dataobj
        self._by_voxel = is_cifti(image)
        self._float = np.result_type(self._data.dtype, np.float32)
        if self._by_voxel:
            series, self.geometry = cifti_axes(image, path, nib.cifti2.SeriesAxis, "dtseries")
            self.frames = len(series)
            step = series.step if series.unit == "SECOND" else 0
        else:
            self.geometry = grid_of(image, path)
            self.frames = int(np.prod(image.shape[3:]))
            if self.frames != max(image.shape[3:], default=1):
                raise InputError(f"{path} has more than four axes. Give one series of volumes.")
            unit = int(image.header["xyzt_units"]) & TIME_BITS
            step = image.header["pixdim"][4] * SECONDS.get(unit, 0)
        self.tr = round(float(step), 6) if step > 0 else None
        check_limit(self.frames, "frames", path, "Split the run.")

    def tiles(self, voxels: np.ndarray) -> Iterator[Tile]:
        """Every frame of these ascending voxels, from the first frame on."""
        with self._stream() as stream:
            read = self._voxel_by_voxel if self._by_voxel else self._frame_by_frame
            # Inflating is most of the work, so all else goes on beside it.
            for tile in one_ahead(read(stream, voxels)):
                yield tile._replace(values=self._scaled(tile.values))

    def volumes(self) -> Iterator[np.ndarray]:
        """Each whole frame of a NIfTI image, flat, with zero for what isn't finite."""
        volume = np.empty(self.geometry.size, self._data.dtype)
        with self._stream() as stream:
            for _ in range(self.frames):
                _fill(volume, stream)
                values = self._scaled(volume)
                values[~np.isfinite(values)] = 0
                yield values

    @contextmanager
    def _stream(self) -> Iterator[Any]:
        opener: Any = igzip.open if self.path.lower().endswith(".gz") else open
        with reading(self.path), opener(self.path, "rb") as stream:
            stream.seek(self._data.offset)
            yield stream
            stream.read(1)  # gzip checks its checksum only at the end

    def _frame_by_frame(self, stream: Any, voxels: np.ndarray) -> Iterator[Tile]:
        volume = np.empty(self.geometry.size, self._data.dtype)
        step = int(np.clip(TILE_BYTES // (4 * max(len(voxels), 1)), 1, 64))
        for start in range(0, self.frames, step):
            picked = np.empty((min(step, self.frames - start), len(voxels)), volume.dtype)
            for row in picked:
                _fill(volume, stream)
                volume.take(voxels, out=row, mode="clip")
            yield Tile(slice(start, start + len(picked)), slice(0, len(voxels)), picked.T)

    def _voxel_by_voxel(self, stream: Any, voxels: np.ndarray) -> Iterator[Tile]:
        step = max(1, TILE_BYTES // (4 * self.frames))
        for start in range(0, self.geometry.size, step):
            rows = np.empty((min(step, self.geometry.size - start), self.frames), self._data.dtype)
            _fill(rows, stream)
            span = slice(*np.searchsorted(voxels, [start, start + step]))
            yield Tile(slice(0, self.frames), span, rows[voxels[span] - start])

    def _scaled(self, stored: np.ndarray) -> np.ndarray:
        values = stored.astype(self._float, order="C")
        if (self._data.slope, self._data.inter) != (1, 0):
            values *= self._data.slope
            values += self._data.inter
        return values


def open_run(path: PathLike) -> Scan:
    scan = Scan(path)
    if scan.frames < 2:
        raise InputError(f"{path} is a 3D image, not a time series. Give the whole 4D run.")
    return scan


def brain_mask(scan: Scan, path: PathLike | None) -> np.ndarray | None:
    """A mask on the run's voxels, flat. Grayordinates need none."""
    if path is None or not isinstance(scan.geometry, Grid):
        return None
    mask = read_onto(path, scan.geometry) != 0
    if not mask.any():
        raise InputError(f"{path} leaves no voxel of {scan.path}. Give a mask in the run's space.")
    return mask


def mean_image(scan: Scan, frames: int) -> np.ndarray:
    """The flat mean of a NIfTI run's first frames."""
    total = np.zeros(scan.geometry.size)
    for volume in islice(scan.volumes(), frames):
        total += volume
    return total / min(frames, scan.frames)


def _fill(array: np.ndarray, stream: Any) -> None:
    if stream.readinto(array.reshape(-1).view(np.uint8)) < array.nbytes:
        raise EOFError("it ends before its last frame")
