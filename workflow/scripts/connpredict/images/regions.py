"""Say what an atlas's regions are called and where they lie."""

from connpredict.errors import InputError, some_of
from connpredict.files import PathLike
from connpredict.images.atlases.base import Atlas
from connpredict.images.atlases.labels import read_labels
from connpredict.images.atlases.loading import load_atlas
from connpredict.images.atlases.tables import read_region_table, region
from connpredict.images.nifti import is_image
from connpredict.records import Region, Settings


def describe_regions(path: PathLike) -> list[Region]:
    """The regions of a label image, a dlabel file, or a table of names, networks and x, y, z."""
    if is_image(path):
        return _regions(read_labels(path), None)
    return read_region_table(path).regions


def describe_atlas(spec: Settings) -> Settings:
    atlas = load_atlas(spec)
    regions = _regions(atlas, spec.get("names") or spec.get("spheres"))
    return {"digest": atlas.digest(), "regions": regions, "notes": spec["notes"]}


def _regions(atlas: Atlas, names: PathLike | None) -> list[Region]:
    if names is None:
        regions = [region(label, atlas.names.get(label, ""), "", None) for label in atlas.labels]
    else:
        listed = {row["label"]: row for row in read_region_table(names, atlas.labels).regions}
        if unnamed := [label for label in atlas.labels if label not in listed]:
            raise InputError(
                f"{names} has no row for the labels {some_of(unnamed)} of {atlas.source}. Check "
                "that it belongs to this atlas, and that its index doesn't count from 0."
            )
        regions = [listed[label] for label in atlas.labels]
    positions = atlas.positions()
    if positions is not None:
        for described, position in zip(regions, positions.round(2).tolist(), strict=True):
            described["position"] = position
    return regions
