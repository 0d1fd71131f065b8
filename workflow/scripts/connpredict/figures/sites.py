"""Each site's own score, beside the pooled one."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.axes import Axes

from connpredict.figures.parts import score_axis
from connpredict.figures.sheets import LETTER, Grid, Panel, Sheet, paged
from connpredict.figures.style import DASHED, key, look_of
from connpredict.figures.tables import lead_rows, points
from connpredict.figures.words import described, distinctly_shortened, metric_name
from connpredict.training.keys import Key

MOST_NAMED = 40


def site_sheets(summary: pd.DataFrame, sites: pd.DataFrame) -> Iterator[Sheet]:
    if sites.empty:
        return
    pooled = lead_rows(summary)[[*Key._fields, "r", "accuracy"]]
    rows = sites.merge(pooled, on=list(Key._fields), suffixes=("", "_pooled"))
    panels = []
    for (target, model), own in rows.groupby(["target", "model"], sort=False):
        metric = "accuracy" if own["accuracy"].notna().any() else "r"
        table = points(own, metric).assign(
            n_subjects=own["n_subjects"], pooled=own[f"{metric}_pooled"]
        )
        panels.append(Panel(described({"target": target, "model": model}), table, _draw))
    if panels:
        lines = min(max(len(panel.table) for panel in panels), MOST_NAMED)
        left = max(len(name) for name in _names(rows)) * LETTER + 0.15
        grid = Grid(min(len(panels), 2 if left > 1 else 3), 0.14 * lines + 0.2, left=left)
        yield from paged(
            Sheet("by_site", panels, grid, legend=[key("all sites, mean over splits", **DASHED)])
        )


def _names(rows: pd.DataFrame) -> list[str]:
    pairs = zip(distinctly_shortened(list(rows["site"]), 16), rows["n_subjects"], strict=True)
    return [f"{site} ({count})" for site, count in pairs]


def _draw(axes: Axes, table: pd.DataFrame) -> None:
    places, first = range(len(table)), table.iloc[0]
    axes.plot(table["value"], places, linestyle="", **look_of(first["model"])._asdict())
    axes.axvline(first["pooled"], **DASHED)
    axes.set_yticks(*((places, _names(table)) if len(table) <= MOST_NAMED else ([], [])))
    axes.set(ylim=(len(table) - 0.4, -0.6), xlabel=metric_name(first["metric"]))
    score_axis(axes, "x", table)
