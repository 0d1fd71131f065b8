"""What every kind of atlas offers."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable

import numpy as np

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.grids import Geometry, Grid
from connpredict.images.operators import Placed
from connpredict.limits import check_limit


class Atlas(ABC):
    def __init__(self, source: PathLike, labels: Iterable[object]) -> None:
        self.source = source
        self.labels = [str(label) for label in labels]
        self.names: dict[str, str] = {}  # by label, if the file itself has any
        self._placed: tuple[bytes, Placed] | None = None
        if not self.labels:
            raise InputError(f"{source} defines no region. Check that it is the atlas.")
        check_limit(len(self.labels), "regions", source, "Check that it is an atlas.")

    def on(self, geometry: Geometry) -> Placed:
        """The atlas on an image's voxels. Runs mostly share them, so the last answer is kept."""
        if self._placed is None or self._placed[0] != geometry.key:
            self._placed = geometry.key, self._place(geometry)
        return self._placed[1]

    def digest(self) -> str:
        """A hash of the definition, whatever the file's name, number type or compression."""
        digest = hashlib.sha256(" ".join(self.labels).encode())
        for part in self._definition():
            digest.update(part)
        return digest.hexdigest()

    def _volume(self, geometry: Geometry) -> Grid:
        if not isinstance(geometry, Grid):
            raise InputError(f"{self.source} is for volumes, not CIFTI. Use a .dlabel.nii atlas.")
        return geometry

    @abstractmethod
    def positions(self) -> np.ndarray | None:
        """Regions × 3 millimetres, if the atlas says where its regions are."""

    @abstractmethod
    def _place(self, geometry: Geometry) -> Placed: ...

    @abstractmethod
    def _definition(self) -> Iterable[bytes]: ...
