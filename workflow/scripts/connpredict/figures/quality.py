"""Quality control, as histograms. Their tables hold counts, and name no subject."""

import textwrap
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from connpredict.figures.sheets import Grid, Panel, Sheet, paged
from connpredict.figures.style import BLUE, DASHED, ORANGE, key
from connpredict.figures.tables import facets, varied
from connpredict.figures.words import RUN_MEASURES, described

N_BARS = 24


def quality_sheets(runs: pd.DataFrame, qcfc: pd.DataFrame) -> Iterator[Sheet]:
    measures = [name for name in RUN_MEASURES if name in runs and runs[name].notna().any()]
    panels = [
        Panel(title * (name == measures[0]), _counts(own, name), partial(_bars, RUN_MEASURES[name]))
        for title, own in _cohorts(runs)
        for name in measures
    ]
    legend = [key("used", color=BLUE, linewidth=5), key("excluded", color=ORANGE, linewidth=5)]
    grid = Grid(len(measures), 1.1, left=0.48, right=0.02, below=0.6, title_span=len(measures))
    yield from paged(Sheet("runs", panels, grid, legend=legend))

    if "rss_motion_r" in runs:
        draw = partial(_bars, "r of RSS and framewise displacement", centred=True)
        tables = [(t, _counts(own, "rss_motion_r", 1)) for t, own in _cohorts(runs)]
        yield from _one_each("rss_motion", [Panel(*own, draw) for own in tables])
    if len(qcfc):
        yield from _one_each("qcfc", [Panel(*own, _qcfc) for own in _cohorts(qcfc)])


def _cohorts(table: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    by = varied(table, ["atlas", "denoise"])
    return [(described(values), own) for values, own in facets(table, by)]


def _one_each(kind: str, panels: list[Panel]) -> Iterator[Sheet]:
    return paged(Sheet(kind, panels, Grid(min(len(panels), 2), 1.3, left=0.6)))


def _counts(runs: pd.DataFrame, measure: str, limit: float | None = None) -> pd.DataFrame:
    known = runs[runs[measure].notna()]
    values, used = known[measure].to_numpy(float), (known["used"] == "true").to_numpy()
    if limit:
        bounds = np.linspace(-limit, limit, 81)
    elif len(values) and np.ptp(values) < N_BARS and (values % 1 == 0).all():
        bounds = np.arange(values.min() - 0.5, values.max() + 1)
    else:
        bounds = np.histogram_bin_edges(values, N_BARS)
    counts = {
        "used": np.histogram(values[used], bounds)[0],
        "excluded": np.histogram(values[~used], bounds)[0],
    }
    about = runs.iloc[0][["atlas", "denoise", "simulated"]].to_dict()
    return pd.DataFrame(
        {**about, "measure": measure, "from": bounds[:-1], "to": bounds[1:], **counts}
    )


def _bars(label: str, axes: Axes, table: pd.DataFrame, centred: bool = False) -> None:
    bounds = [*table["from"], table["to"].iloc[-1]]
    axes.stairs(table["used"] + table["excluded"], bounds, fill=True, color=ORANGE, linewidth=0)
    axes.stairs(table["used"], bounds, fill=True, color=BLUE, linewidth=0)
    axes.set(xlabel=label if centred else textwrap.fill(label, 18))
    if axes is axes.figure.axes[0] or centred:
        axes.set_ylabel("Runs")
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    if len(table) == 1:
        middle = float(np.mean(bounds))
        axes.set(xticks=[middle], xlim=(middle - 4, middle + 4))
    elif centred:
        axes.axvline(0, **DASHED)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(3, integer=table["measure"].iloc[0] != "motion"))


def _qcfc(axes: Axes, table: pd.DataFrame) -> None:
    axes.fill_between(table["r"], table["edges"], step="mid", color=BLUE, linewidth=0)
    axes.axvline(0, **DASHED)
    axes.set(xlabel="r of edge and mean motion", ylabel="Edges", ylim=(0, None))
