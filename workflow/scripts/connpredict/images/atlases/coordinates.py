"""Write the published coordinates that nilearn ships as tables of spheres."""

from nilearn import datasets

from connpredict.files import PathLike, atomic

DOSENBACH_RADIUS = 5


def write_coordinates(name: str, path: PathLike) -> None:
    """In the authors' order: nilearn would sort the regions by network."""
    if name == "dosenbach160":
        found = datasets.fetch_coords_dosenbach_2010(ordered_regions=False)
        names, radius = found.labels, DOSENBACH_RADIUS
    else:
        found = datasets.fetch_coords_seitzman_2018(ordered_regions=False)
        names = [f"{region} {number}" for number, region in enumerate(found.regions, 1)]
        radius = found.radius
    table = found.rois.assign(radius=radius, name=names, network=list(found.networks))
    with atomic(path) as draft:
        table.to_csv(draft, sep="\t", index=False)
