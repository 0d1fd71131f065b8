"""Open an atlas of any kind."""

import numpy as np

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.atlases.base import Atlas
from connpredict.images.atlases.labels import read_labels
from connpredict.images.atlases.maps import Maps
from connpredict.images.atlases.spheres import Spheres
from connpredict.images.atlases.tables import read_region_table
from connpredict.records import Settings

DEFAULT_RADIUS = 5.0


def load_atlas(spec: Settings) -> Atlas:
    if "labels" in spec:
        return read_labels(spec["labels"])
    if "maps" in spec:
        return Maps(spec["maps"])
    return _read_spheres(spec["spheres"], spec.get("radius"))


def _read_spheres(path: PathLike, radius: float | None) -> Spheres:
    """A radius from the config wins over the table's."""
    regions, radii = read_region_table(path)
    if regions[0]["position"] is None:
        raise InputError(f"{path} has no columns x, y and z. Add a header row that names them.")
    if radius is not None or radii is None:
        radii = len(regions) * [DEFAULT_RADIUS if radius is None else radius]
    centres = np.array([region["position"] for region in regions], float)
    return Spheres(path, [region["label"] for region in regions], centres, np.array(radii, float))
