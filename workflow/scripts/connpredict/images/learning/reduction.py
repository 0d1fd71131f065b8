"""Reduce a cohort's runs to a few rows over the voxels, in memory that doesn't grow with it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from connpredict.errors import InputError
from connpredict.images.grids import Grid
from connpredict.images.nifti import grid_of, open_image
from connpredict.images.scans import brain_mask, mean_image, open_run
from connpredict.images.smoothing import smooth_box, smoothing_matrices
from connpredict.jobs import log, progress
from connpredict.records import RunFiles

Result = TypeVar("Result")

MOST_FRAMES = 400  # of one run
ROWS_PER_COMPONENT = 3  # kept of the whole cohort
BLOCK = 16384  # voxels


class Reduced(NamedTuple):
    rows: np.ndarray  # principal components × voxels, scaled by their singular values
    voxels: np.ndarray
    grid: Grid


def reduce_cohort(
    subjects: Sequence[Sequence[RunFiles]], components: int, smoothing: float
) -> Reduced:
    """Each subject's first readable run gives its leading components, which join the cohort's."""
    grid = _usual_grid(subjects)
    votes, readable = np.zeros(grid.size, int), 0
    for brain in _one_run_each(subjects, lambda run: _brain(run, grid)):
        votes, readable = votes + brain, readable + 1
    voxels = np.flatnonzero(2 * votes > readable)
    rows = np.empty((0, len(voxels)), np.float32)
    runs = _one_run_each(subjects, lambda run: _standardised(run, grid, voxels, smoothing))
    for frames in progress(runs, len(subjects), "Learning"):
        rows = np.vstack([rows, principal_rows(frames, components)])
        rows = principal_rows(rows, ROWS_PER_COMPONENT * components)
    if len(rows) < components:
        raise InputError(
            f"The readable runs hold only {len(rows)} independent images, too few for "
            f"{components} components. Learn fewer `components`, or from more `subjects`."
        )
    return Reduced(rows, voxels, grid)


def principal_rows(rows: np.ndarray, count: int) -> np.ndarray:
    """At most `count` orthogonal rows that keep the most of these rows' variance."""
    gram = np.zeros((len(rows), len(rows)))
    for start in range(0, rows.shape[1], BLOCK):
        block = rows[:, start : start + BLOCK].astype(float)
        gram += block @ block.T
    variances, directions = np.linalg.eigh(gram)
    leading = directions[:, variances > 1e-9 * variances.max(initial=0)][:, ::-1][:, :count]
    return leading.T.astype(np.float32) @ rows


def _one_run_each(
    subjects: Sequence[Sequence[RunFiles]], read: Callable[[RunFiles], Result]
) -> Iterator[Result]:
    for runs in subjects:
        for run in runs:
            try:
                yield read(run)
                break
            except InputError as fault:
                log.warning("A run takes no part in the learning: %s", fault)


def _usual_grid(subjects: Sequence[Sequence[RunFiles]]) -> Grid:
    def own_grid(run: RunFiles) -> Grid:
        return grid_of(open_image(run["files"]["bold"]), run["files"]["bold"])

    grids = list(_one_run_each(subjects, own_grid))
    if not grids:
        raise InputError("No run to learn the atlas from can be read. Mend those named above.")
    counts = Counter(grid.key for grid in grids)
    return max(grids, key=lambda grid: counts[grid.key])


def _brain(run: RunFiles, grid: Grid) -> np.ndarray:
    scan = open_run(run["files"]["bold"])
    if scan.geometry.key != grid.key:
        raise InputError(f"{scan.path} has other voxels than most runs.")
    mask = brain_mask(scan, run["files"].get("mask"))
    return mean_image(scan, 1) != 0 if mask is None else mask


def _standardised(run: RunFiles, grid: Grid, voxels: np.ndarray, smoothing: float) -> np.ndarray:
    """Frames × voxels: smoothed, detrended, and of unit variance where they vary."""
    own = _brain(run, grid)[voxels]
    scan = open_run(run["files"]["bold"])
    matrices = smoothing_matrices(grid, smoothing) if smoothing else None
    frames = np.empty((min(scan.frames, MOST_FRAMES), len(voxels)), np.float32)
    for frame, volume in zip(frames, scan.volumes(), strict=False):
        if matrices:
            volume = smooth_box(volume.reshape(grid.shape[::-1]), matrices).ravel()
        frame[:] = volume[voxels] * own
    frames -= frames[0].copy()
    # Not without_trend and zscore, which round differently: a saved model accepts only the very
    # maps that it was trained on, and an upgrade learns them again.
    line = np.linalg.qr(np.vander(np.arange(len(frames)), 2))[0].astype(np.float32)
    for start in range(0, len(voxels), BLOCK):
        block = frames[:, start : start + BLOCK]
        block -= line @ (line.T @ block)
        spread = block.std(axis=0)
        block /= np.where(spread > 0, spread, 1)
    return frames
