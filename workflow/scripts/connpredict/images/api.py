"""Region time series from Python."""

import os

import numpy as np
from numpy.typing import ArrayLike

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.atlases.loading import DEFAULT_RADIUS, load_atlas
from connpredict.images.atlases.spheres import Spheres
from connpredict.images.projection import project
from connpredict.images.scans import brain_mask, open_run

GROSS_MISMATCH = 0.25  # the mean coverage of the regions


def extract_timeseries(
    bold: PathLike,
    labels: PathLike | None = None,
    *,
    spheres: PathLike | ArrayLike | None = None,
    maps: PathLike | None = None,
    radius: float | None = None,
    mask: PathLike | None = None,
    smoothing: float | None = None,
) -> np.ndarray:
    """The signal of each region of one atlas, not denoised.

    Parameters
    ----------
    bold : the path of a 4D NIfTI image or a CIFTI dtseries.
    labels : the path of a label image or a dlabel file. Regions are in ascending order of label.
    spheres : regions × 3 centres in millimetres, or the path of a table with x, y and z.
    maps : the path of a 4D image of maps, which are fitted together by least squares.
    radius : of the spheres, in millimetres. By default the table's, or else 5.
    mask : the path of an image whose zero voxels are left out.
    smoothing : the full width at half maximum of a Gaussian, in millimetres.

    Returns
    -------
    Frames × regions. A region without a usable voxel keeps its column, filled with NaN.
    """
    kinds = {"labels": labels, "spheres": spheres, "maps": maps}
    spec = {kind: given for kind, given in kinds.items() if given is not None}
    if len(spec) != 1:
        raise InputError("Give exactly one of labels, spheres and maps.")
    if radius is not None and spheres is None:
        raise InputError("A radius goes with spheres only.")
    if smoothing is not None and not 0 <= smoothing < np.inf:
        raise InputError(f"smoothing is {smoothing}. Give a width in millimetres, or None.")
    if any(not isinstance(it, str | os.PathLike | None) for it in (bold, labels, maps, mask)):
        raise TypeError("Give images as paths: they are streamed from disk.")
    if isinstance(spheres, str | os.PathLike | None):
        atlas = load_atlas(spec | {"radius": radius})
    else:
        centres = np.atleast_2d(np.asarray(spheres, float))
        radii = np.full(len(centres), DEFAULT_RADIUS if radius is None else radius, float)
        atlas = Spheres("spheres", range(len(centres)), centres, radii)
    scan = open_run(bold)
    placed = {"atlas": atlas.on(scan.geometry)}
    values, coverage = project(scan, placed, brain_mask(scan, mask), smoothing or 0)["atlas"]
    if coverage.mean() < GROSS_MISMATCH:
        raise InputError(
            f"{bold} has signal in only {coverage.mean():.0%} of {atlas.source}. "
            "Check that the two are in the same space."
        )
    return values
