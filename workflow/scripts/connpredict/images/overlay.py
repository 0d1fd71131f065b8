"""A picture that shows whether an atlas fits the images."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from nibabel import orientations

from connpredict.errors import InputError
from connpredict.files import PathLike, atomic
from connpredict.images.atlases.base import Atlas
from connpredict.images.grids import Grid
from connpredict.images.operators import Placed
from connpredict.images.projection import project
from connpredict.images.scans import brain_mask, mean_image, open_run
from connpredict.records import RunFiles

FRAMES = 20
CUTS = np.linspace(0, 1, 8)[1:-1]  # through the brain and the atlas together
SIDES = ["PA", "LR", "LR"]  # of the cuts across x, y and z


def draw_overlay(path: PathLike, atlas: Atlas, name: str, runs: Sequence[RunFiles]) -> None:
    """Show the first of these runs that can be read, or else say why none can."""
    for run in runs:
        figure = Figure(figsize=(11, 6), layout="constrained")
        try:
            shown = _draw(figure, atlas, run)
        except InputError as fault:
            figure.text(0.5, 0.5, str(fault), ha="center", wrap=True, parse_math=False)
        else:
            figure.suptitle(f"{name}: {shown} of subject {run['subject']}", parse_math=False)
            break
    with atomic(path) as draft:
        figure.savefig(draft, dpi=110)


def _draw(figure: Figure, atlas: Atlas, run: RunFiles) -> str:
    scan = open_run(run["files"]["bold"])
    placed = atlas.on(scan.geometry)
    if not isinstance(grid := scan.geometry, Grid):
        coverage = project(scan, {"atlas": placed})["atlas"].coverage
        axes = figure.subplots()
        axes.bar(np.arange(len(coverage)) + 1, coverage, width=1)
        axes.axhline(0.5, color="black", linestyle="--")
        axes.set(xlabel="Region, by ascending label", ylabel="Share of grayordinates with signal")
        return "coverage in a CIFTI run"
    mask = brain_mask(scan, run["files"].get("mask"))
    _draw_cuts(figure, grid, mean_image(scan, FRAMES), _strongest(placed, grid), mask)
    return "the mean image" if mask is None else "the mean image and the mask (yellow)"


def _strongest(placed: Placed, grid: Grid) -> np.ndarray:
    """Each voxel's region, from 1. A map counts where it is above a quarter of its peak."""
    numbers, best = np.zeros(grid.size), np.full(grid.size, 0.25)
    for number, (voxels, values) in enumerate(placed.regions, 1):
        strength = np.abs(values) / np.abs(values).max(initial=0)
        wins = strength > best[voxels]
        numbers[voxels[wins]], best[voxels[wins]] = number, strength[wins]
    return numbers


def _draw_cuts(
    figure: Figure, grid: Grid, mean: np.ndarray, numbers: np.ndarray, mask: np.ndarray | None
) -> None:
    orientation = orientations.io_orientation(grid.affine)
    outline = np.zeros(grid.size) if mask is None else mask
    layers = np.stack([mean, numbers, outline], axis=-1).reshape(*grid.shape, 3, order="F")
    layers = orientations.apply_orientation(layers, orientation)
    sizes = grid.voxel_sizes[np.argsort(orientation[:, 0])]
    window = np.percentile(mean, [0, 99.5])
    occupied = np.nonzero(layers[..., 1:].any(axis=-1) | (layers[..., 0] >= window.mean()))
    for axis, row in enumerate(figure.subplots(3, len(CUTS))):
        across, up = np.delete(sizes, axis)
        positions = np.rint(occupied[axis].min() + CUTS * np.ptp(occupied[axis])).astype(int)
        for axes, position in zip(row, positions, strict=True):
            _draw_cut(axes, layers.take(position, axis).T, window, SIDES[axis])
            axes.set_aspect(up / across)


def _draw_cut(axes: Axes, layers: np.ndarray, window: np.ndarray, sides: str) -> None:
    mean, numbers, outline = layers
    colours = colormaps["hsv"](numbers * 0.618034 % 1)  # neighbouring numbers lie far apart
    colours[..., 3] = 0.45 * (numbers > 0)
    axes.imshow(mean, cmap="gray", vmin=window[0], vmax=window[1], origin="lower")
    axes.imshow(colours, origin="lower", interpolation="nearest")
    if np.ptp(outline) and min(outline.shape) > 1:
        axes.contour(outline, [0.5], colors="yellow", linewidths=0.7)
    for x, side in zip((0.05, 0.95), sides, strict=True):
        axes.text(x, 0.03, side, color="white", ha="center", transform=axes.transAxes)
    axes.set_axis_off()
