"""The strongest edges of a pattern, on a glass brain."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from connpredict.figures.sheets import Grid, Panel, Sheet, paged
from connpredict.figures.style import BLUE, GREY, RED, key

STRONGEST = 30
# The direction of view, the coordinates in the plane, and what lies at the left and the right.
_VIEWS = (("x", ["y", "z"], "PA"), ("y", ["x", "z"], "LR"), ("z", ["x", "y"], "LR"))


def brain_sheets(patterns: list[tuple[str, pd.DataFrame, pd.DataFrame]]) -> Iterator[Sheet]:
    """From each pattern's title, edges and regions. Those without coordinates are left out."""
    panels = []
    for title, edges, regions in patterns:
        positions = regions.set_index("region")[["x", "y", "z"]]
        if positions.notna().all(axis=None):
            strongest = edges.iloc[np.argsort(-edges["pattern"].abs().to_numpy())[:STRONGEST]]
            strongest = strongest[strongest["pattern"] != 0]
            panels += [
                Panel(
                    title * (view == "x"), strongest, partial(_draw, view, positions[plane], ends)
                )
                for view, plane, ends in _VIEWS
                if len(strongest)
            ]
    legend = [key("positive", color=RED), key("negative", color=BLUE)]
    note = f"Up to {STRONGEST} edges, each as wide as its pattern is large."
    grid = Grid(3, 1.9, left=0.05, right=0.05, below=0.1, title_span=3)
    yield from paged(Sheet("pattern_brain", panels, grid, "", legend, note))


def _draw(view: str, positions: pd.DataFrame, ends: str, axes: Axes, edges: pd.DataFrame) -> None:
    from nilearn.plotting.glass_brain import plot_brain_schematics  # takes seconds to import

    plot_brain_schematics(axes, view, alpha=0.25)
    segments = np.stack([positions.loc[edges[end]] for end in ("region_a", "region_b")], axis=1)
    pattern = edges["pattern"].to_numpy()
    look: dict = {"colors": np.where(pattern > 0, RED, BLUE), "alpha": 0.8, "zorder": 3}
    widths = 1.8 * np.abs(pattern) / np.abs(pattern).max()
    axes.add_collection(LineCollection(list(segments), linewidths=widths, **look))
    axes.plot(*positions.to_numpy().T, ".", color=GREY, markersize=2, zorder=4)
    axes.autoscale()
    axes.set_aspect("equal", adjustable="datalim")
    axes.set_axis_off()
    for x, end in zip((0.08, 0.92), ends, strict=True):
        axes.text(x, 0.04, end, transform=axes.transAxes, ha="center", color=GREY)
