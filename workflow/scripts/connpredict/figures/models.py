"""The models of each target, one below the other (Lohmann et al., figure 1)."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from connpredict.config.catalog import MODELS
from connpredict.config.feature_sets import STACK
from connpredict.figures.parts import in_chunks, score_axis, versions
from connpredict.figures.scores import INTERVALS, score_points, side_by_side, unbiased_key
from connpredict.figures.sheets import LETTER, Grid, Panel, Sheet
from connpredict.figures.style import DASHED, FAINT, GREY, key, look_of
from connpredict.figures.tables import SETTING, hold, points, varied
from connpredict.figures.words import axis_label, described, shortened

MOST_LINES = 54
LINE_HEIGHT = 0.165
_IN_LABELS = ("connectome", "remove_structure")


def model_rows(summary: pd.DataFrame) -> pd.DataFrame:
    """Each target's reference setting, with one row for each model that reads no connectome."""
    rows = hold(summary, [field for field in SETTING if field not in _IN_LABELS])
    reads_brain = rows["model"].map(lambda model: MODELS[model].brain)
    rows = rows[reads_brain | ~rows.duplicated(["target", "model"])]
    ranks = {name: rows.groupby(name, sort=False).ngroup() for name in ("target", "model")}
    return rows.loc[pd.DataFrame(ranks).sort_values(["target", "model"], kind="stable").index]


def model_labels(rows: pd.DataFrame) -> list[str]:
    fields = varied(rows, _IN_LABELS)
    return [
        described(
            {f: row[f] for f in ["model", *fields * MODELS[row["model"]].brain] if row[f] != STACK}
        )
        for row in rows.to_dict("records")
    ]


def model_sheets(summary: pd.DataFrame) -> Iterator[Sheet]:
    reference = model_rows(summary)
    for version, rows in versions(reference):
        metrics = side_by_side(version, rows)
        yield from _sheets("by_model", version, rows, metrics, score_points, unbiased_key(metrics))
    if len(rows := reference[reference["within_site_r"].notna()]):
        dot = {"color": GREY, "marker": "o", "linestyle": ""}
        legend = [key("pooled", **dot), key("within site", markerfacecolor="white", **dot)]
        yield from _sheets("within_site", "", rows, ["r2", "brain_r", "r"], _with_sites, legend)


def _with_sites(rows: pd.DataFrame, metric: str) -> pd.DataFrame:
    metrics = [metric] if metric == "brain_r" else [metric, f"within_site_{metric}"]
    return pd.concat([points(rows, name) for name in metrics])


def _sheets(
    kind: str,
    version: str,
    rows: pd.DataFrame,
    metrics: list[str],
    points_of: Callable[[pd.DataFrame, str], pd.DataFrame],
    legend: Sequence[Line2D],
) -> Iterator[Sheet]:
    labels = pd.Series(model_labels(rows), rows.index)
    lines_each = rows.groupby("target").size().max() + (labels.nunique() > 1)
    for page, targets in enumerate(
        in_chunks(list(rows["target"].unique()), max(1, MOST_LINES // lines_each)), 1
    ):
        own = rows[rows["target"].isin(targets)]
        lines = _lines(own["target"], labels[own.index], headed=labels.nunique() > 1)
        panels = [
            Panel("", points_of(own, metric), partial(_draw, lines, metric == metrics[0]))
            for metric in metrics
        ]
        indent = max(len(text) for _, text in lines) * LETTER * 0.9 + 0.1
        height = LINE_HEIGHT * (len(lines) + 0.5)
        grid = Grid(len(metrics), height, left=0.1, below=0.6, indent=indent)
        yield Sheet(kind, panels, grid, version, legend, INTERVALS, page)


def _lines(targets: pd.Series, labels: pd.Series, headed: bool) -> list[tuple[int | None, str]]:
    """Each line's row and text. A target's heading has no row."""
    if not headed:
        return [(row, shortened(target)) for row, target in targets.items()]
    lines: list[tuple[int | None, str]] = []
    for target, own in labels.groupby(targets, sort=False):
        lines += [(None, shortened(target))] * (targets.nunique() > 1) + list(own.items())
    return lines


def _draw(
    lines: list[tuple[int | None, str]], first: bool, axes: Axes, table: pd.DataFrame
) -> None:
    places = {row: place for place, (row, _) in enumerate(lines)}
    paired = table["metric"].nunique() > 1
    for (model, metric), own in table.groupby(["model", "metric"]):
        within, look = metric.startswith("within_site"), look_of(model)
        y = own.index.map(places).to_numpy() + paired * (0.2 if within else -0.2)
        axes.hlines(y, own["low"], own["high"], color=look.color, linewidth=0.9)
        face = "white" if within else look.color
        axes.plot(own["value"], y, linestyle="", markerfacecolor=face, **look._asdict())
    if "observed" in table:
        for _, own in table.groupby("target"):
            y = np.array(own.index.map(places))
            axes.vlines(own["observed"].iloc[0], y.min() - 0.5, y.max() + 0.5, **DASHED)
    for place, (row, text) in enumerate(lines):
        if row is None:
            band: dict = {"xmin": -4 * first, "clip_on": False, "zorder": 0.2}
            axes.axhspan(place - 0.45, place + 0.45, color=FAINT, linewidth=0, **band)
        if first:
            size = "medium" if row is None else "small"
            at = axes.get_yaxis_transform()
            axes.text(-0.03, place, text, transform=at, ha="right", va="center", size=size)
    label = axis_label(table["metric"].iloc[0])
    axes.set(ylim=(len(lines) - 0.25, -0.75), yticks=[], xlabel=label)
    axes.spines["left"].set_visible(False)
    score_axis(axes, "x", table)
