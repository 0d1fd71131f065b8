"""Atlases that give each voxel or grayordinate one label. Zero is the background."""

from collections.abc import Iterable
from typing import Any

import nibabel as nib
import numpy as np

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.atlases.base import Atlas
from connpredict.images.grids import Geometry, Grayordinates, resample_nearest
from connpredict.images.nifti import cifti_axes, is_cifti, open_image, read_volume, reading
from connpredict.images.operators import Placed, Weights, evenly


def read_labels(path: PathLike) -> Atlas:
    image = open_image(path)
    return SurfaceLabels(image, path) if is_cifti(image) else VolumeLabels(image, path)


class Labels(Atlas):
    """`numbers` holds each place's region, counted from 1 by ascending label."""

    def __init__(self, values: np.ndarray, path: PathLike) -> None:
        self.labelled = np.flatnonzero(values)
        whole = np.rint(values[self.labelled]).astype(np.int64)
        if np.abs(whole - values[self.labelled]).max(initial=0) > 0.01:
            raise InputError(
                f"{path} has labels that aren't whole numbers. Resample label images by nearest "
                "neighbour; a probabilistic atlas goes under `maps`."
            )
        self.labelled, whole = self.labelled[whole != 0], whole[whole != 0]
        labels = np.unique(whole)
        super().__init__(path, labels)
        self.numbers = np.zeros(len(values), np.int16)
        self.numbers[self.labelled] = np.searchsorted(labels, whole) + 1

    def _mean(self, values: np.ndarray) -> np.ndarray:
        """By region, of values given for the labelled places."""
        numbers = self.numbers[self.labelled]
        return np.bincount(numbers, values)[1:] / np.bincount(numbers)[1:]

    def _regions(self, numbers: np.ndarray) -> list[Weights]:
        voxels = np.flatnonzero(numbers)
        ends = np.cumsum(np.bincount(numbers[voxels], minlength=len(self.labels) + 1))
        by_region = voxels[np.argsort(numbers[voxels], kind="stable")]
        return [evenly(part) for part in np.split(by_region, ends[1:-1])]


class VolumeLabels(Labels):
    def __init__(self, image: Any, path: PathLike) -> None:
        values, self.grid = read_volume(image, path)
        super().__init__(values, path)

    def positions(self) -> np.ndarray:
        points = self.grid.millimetres(self.grid.indices(self.labelled))
        return np.column_stack([self._mean(axis) for axis in points])

    def _place(self, geometry: Geometry) -> Placed:
        grid = self._volume(geometry)
        regions = self._regions(resample_nearest(self.numbers, self.grid, grid))
        return Placed(regions, self._mean(grid.in_view(self.grid, self.labelled)))

    def _definition(self) -> Iterable[bytes]:
        return self.grid.key, self.numbers.tobytes()


class SurfaceLabels(Labels):
    """The first map of a dlabel file. It meets a run by vertex, so their vertex sets may differ."""

    def __init__(self, image: Any, path: PathLike) -> None:
        maps, self.brain = cifti_axes(image, path, nib.cifti2.LabelAxis, "dlabel")
        with reading(path):
            super().__init__(np.nan_to_num(image.dataobj[0]), path)
        self.names = {str(label): name for label, (name, _) in maps.label[0].items()}

    def positions(self) -> None:
        return None

    def _place(self, geometry: Geometry) -> Placed:
        if not isinstance(geometry, Grayordinates):
            raise InputError(f"{self.source} is for CIFTI data. Use a NIfTI atlas for volumes.")
        numbers, met = np.zeros(geometry.size, np.int16), np.zeros(self.brain.size, bool)
        for name in self.brain.structures.keys() & geometry.structures.keys():
            if (mesh := self.brain.meshes.get(name)) != geometry.meshes.get(name):
                raise InputError(
                    f"{self.source} is for a mesh of {mesh} vertices, and the run has "
                    f"{geometry.meshes.get(name)}. Use an atlas of the run's density."
                )
            (own_rows, own), (run_rows, run) = (
                self.brain.structures[name],
                geometry.structures[name],
            )
            _, in_own, in_run = np.intersect1d(own, run, return_indices=True)
            numbers[run_rows][in_run] = self.numbers[own_rows][in_own]
            met[own_rows][in_own] = True
        return Placed(self._regions(numbers), self._mean(met[self.labelled]))

    def _definition(self) -> Iterable[bytes]:
        return self.brain.key, self.numbers.tobytes()
