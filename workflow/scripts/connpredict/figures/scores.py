"""Accuracy and bias along something that an analysis varies (Lohmann et al., figures 3 to 8)."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from connpredict.figures.parts import score_axis, versions
from connpredict.figures.sheets import LETTER, Grid, Panel, Sheet, paged
from connpredict.figures.style import DASHED, key, look_of
from connpredict.figures.tables import SETTING, facets, few_facets, hold, points, varied
from connpredict.figures.words import axis_label, described, distinctly_shortened

INTERVALS = (
    "Means over splits, with corrected 95% intervals, which end at the panel's edge if long."
)
MOST_ROWS = 12
LONGEST_LEVEL = 14
AXES = {
    "size": ("by_sample_size", "Training/test subjects"),
    "atlas": ("by_atlas", "Atlas"),
    "denoise": ("by_denoising", "Denoising"),
    "side_info": ("by_side_info", "Simulated r with the target"),
}
_ORDERED = ("size", "side_info")


def score_sheets(summary: pd.DataFrame) -> Iterator[Sheet]:
    summary = hold(summary, ["frames"])
    for field in varied(summary, AXES):
        others = [other for other in varied(summary, SETTING) if other != field]
        for version, rows in versions(few_facets(summary, others, MOST_ROWS)):
            if not varied(rows, [field]):
                continue
            metrics = side_by_side(version, rows)
            by = ["target", *varied(rows, others)]
            panels = [
                Panel(described(values) if metric == version else "", table, partial(_draw, field))
                for values, own in facets(rows, by)
                for metric in metrics
                for table in [score_points(own, metric)]
            ]
            legend = [key(model, **look_of(model)._asdict()) for model in rows["model"].unique()]
            slant = _slant(list(rows[field].unique()))
            grid = Grid(
                len(metrics),
                1.6,
                left=0.64,
                right=0.02,
                below=0.48 + slant,
                slant=slant,
                title_span=len(metrics),
            )
            legend += unbiased_key(metrics)
            yield from paged(Sheet(AXES[field][0], panels, grid, version, legend, INTERVALS))


def side_by_side(version: str, rows: pd.DataFrame) -> list[str]:
    """The score, how much of it is the brain, and how biased it is, as far as they are known."""
    beside = ["brain_r", "side_r2" if version == "r2" else "bias"]
    return [version, *(metric for metric in beside if rows[metric].notna().any())]


def score_points(rows: pd.DataFrame, metric: str) -> pd.DataFrame:
    table = points(rows, metric)
    if metric in ("side_r2", "bias"):  # side_only is the side information: it would dwarf the rest
        table.loc[table["model"] == "side_only", ["value", "low", "high"]] = np.nan
    if metric == "side_r2":
        table["observed"] = (rows["side_r"] - rows["bias"]) ** 2
    return table


def unbiased_key(metrics: list[str]) -> list[Line2D]:
    labels = {"side_r2": "observed in training", "bias": "no bias"}
    return [key(labels[metric], **DASHED) for metric in metrics if metric in labels]


def _slant(levels: list[str]) -> float:
    """The room that the levels' names need below the axis, if they don't fit side by side."""
    longest = max(map(len, distinctly_shortened(levels, LONGEST_LEVEL)))
    return longest * LETTER / 2 if len(levels) * (longest + 1) > 30 else 0


def _draw(field: str, axes: Axes, table: pd.DataFrame) -> None:
    if field == "size":
        table = table.sort_values(["n_train", "n_test"], kind="stable")
    levels, models = list(table[field].unique()), table.groupby("model", sort=False)
    step = min(0.12, (0.4 if field in _ORDERED else 0.75) / models.ngroups)
    for place, (model, own) in enumerate(models):
        x = own[field].map(levels.index).to_numpy() + (place - (models.ngroups - 1) / 2) * step
        look = look_of(model)
        axes.vlines(x, own["low"], own["high"], color=look.color, linewidth=0.6, alpha=0.6)
        axes.plot(x, own["value"], linestyle="-" if field in _ORDERED else "", **look._asdict())
    if "observed" in table:
        observed = table.groupby(field, sort=False)["observed"].first()
        centres = np.arange(len(levels))
        axes.hlines(observed, centres - 0.45, centres + 0.45, zorder=3, **DASHED)
    names = distinctly_shortened(levels, LONGEST_LEVEL)
    slant: dict = (
        {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if _slant(levels) else {}
    )
    axes.set_xticks(range(len(levels)), names, **slant)
    label = axis_label(table["metric"].iloc[0])
    axes.set(xlim=(-0.5, len(levels) - 0.5), xlabel=AXES[field][1], ylabel=label)
    score_axis(axes, "y", table)
