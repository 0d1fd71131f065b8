"""The voxels whose means serve as nuisance signals where no table gives them."""

from collections.abc import Mapping

import numpy as np

from connpredict.images.grids import Geometry, Grid
from connpredict.images.nifti import read_onto
from connpredict.images.operators import Placed, evenly

# FreeSurfer's labels: of the cerebral white matter, whole and in parts, and of the ventricles.
FREESURFER = {
    "white_matter": [2, 41, *range(251, 256), *range(3000, 5003)],
    "csf": [4, 5, 14, 15, 43, 44],
}
CERTAIN = 0.9  # of a probability map's peak


def tissue_masks(
    files: Mapping[str, str], geometry: Geometry, brain: np.ndarray | None
) -> dict[str, Placed]:
    """Each tissue that the files define, as an atlas of one region, under fMRIPrep's name."""
    if not isinstance(geometry, Grid):
        return {"global_signal": _one_region(np.ones(geometry.size, bool))}
    masks = {} if brain is None else {"global_signal": brain}
    if "segmentation" in files:
        labels = np.rint(read_onto(files["segmentation"], geometry))
        masks.setdefault("global_signal", labels > 0)
        for tissue, own in FREESURFER.items():
            masks[tissue] = _eroded(np.isin(labels, own), geometry)
    for tissue in FREESURFER.keys() & files.keys():
        share = read_onto(files[tissue], geometry)
        masks[tissue] = share > CERTAIN * share.max()
    return {tissue: _one_region(masks[tissue]) for tissue in sorted(masks)}


def _one_region(mask: np.ndarray) -> Placed:
    return Placed([evenly(np.flatnonzero(mask))], np.ones(1))


def _eroded(mask: np.ndarray, grid: Grid) -> np.ndarray:
    """Without the outer voxels, which hold some grey matter, unless that leaves none."""
    padded = np.pad(mask.reshape(grid.shape[::-1]), 1)
    shifted = [np.roll(padded, step, axis) for axis in range(3) for step in (-1, 1)]
    core = mask & np.logical_and.reduce(shifted)[1:-1, 1:-1, 1:-1].ravel()
    return core if core.any() else mask
