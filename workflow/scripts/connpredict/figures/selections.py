"""Panels of any measure over frame selections (Sasse et al., figures 1 to 8)."""

from collections.abc import Iterator
from functools import partial

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from connpredict.config.selections import parse_selection
from connpredict.figures.parts import colour_key, short_number
from connpredict.figures.sheets import Panel
from connpredict.figures.style import BLUE, DASHED, GREEN, GREY, INK, RED, SEQUENTIAL, key

KINDS = ("thresholds", "bins", "bin_pairs")
_SIDES = {
    "high": {"color": RED, "marker": "^"},
    "low": {"color": BLUE, "marker": "v"},
    "random": {"color": GREY, "marker": "o"},
}
_MARKS = {
    "<": Path([(1, 1), (-1, 0), (1, -1)]),
    "=": Path([(-1, 0.4), (1, 0.4), (-1, -0.4), (1, -0.4)], [Path.MOVETO, Path.LINETO] * 2),
    ">": Path([(-1, 1), (1, 0), (-1, -1)]),
}


def selection_panels(kind: str, title: str, label: str, table: pd.DataFrame) -> Iterator[Panel]:
    """A panel for each number of bins, or none if the table has no selection of this kind."""
    chosen = [parse_selection(name) for name in table["frames"]]
    whole = np.array([own.side == "all" for own in chosen])
    if kind == "thresholds":
        if any(shown := [own.side in _SIDES for own in chosen]):
            yield Panel(title, table[whole | shown], partial(_thresholds, label))
        return
    most = 1 if kind == "bins" else 2
    for of in sorted({own.of for own in chosen if len(own.bins) == most}):
        shown = [own.of == of and 0 < len(own.bins) <= most for own in chosen]
        if kind == "bins":
            yield Panel(title, table[whole | shown], partial(_bins, label, of))
        else:
            yield Panel(title, table[whole | shown], partial(_pairs, label, of))


def selection_keys(panels: list[Panel], kinds: tuple[str, ...]) -> list[Line2D]:
    sides = {parse_selection(name).side for panel in panels for name in panel.table["frames"]}
    keys = [key(f"{side} frames", **look) for side, look in _SIDES.items() if side in sides]
    return keys + [key("all frames", **DASHED)] * ("all" in sides and kinds != ("bin_pairs",))


def _parted(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series, pd.Series]:
    """The rows of the selections, the selections themselves, and the value of all frames if any."""
    whole = table["frames"] == "all"
    return table[~whole], table["frames"][~whole].map(parse_selection), table["value"][whole]


def _curve(axes: Axes, x: np.ndarray, rows: pd.DataFrame, color: str, marker: str) -> None:
    order = np.argsort(x)
    value, low, high = (rows[name].to_numpy(float)[order] for name in ("value", "low", "high"))
    axes.fill_between(x[order], low, high, color=color, alpha=0.14, linewidth=0)
    if len(x) == 1:  # a band needs two points
        axes.vlines(x, low, high, color=color, alpha=0.14, linewidth=8)
    size = mpl.rcParams["lines.markersize"] * 0.7
    axes.plot(x[order], value, color=color, marker=marker, markersize=size)


def _frame(axes: Axes, whole: pd.Series, xlabel: str, ylabel: str) -> None:
    for value in whole.dropna():
        axes.axhline(value, **DASHED)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.set(xlabel=xlabel, ylabel=ylabel)


def _thresholds(label: str, axes: Axes, table: pd.DataFrame) -> None:
    rows, chosen, whole = _parted(table)
    percent = np.array([own.percent for own in chosen])
    for side, look in _SIDES.items():
        if (here := np.array([own.side == side for own in chosen])).any():
            _curve(axes, percent[here], rows[here], **look)
    axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 2.5, 5, 10]))
    axes.set_xlim(0, percent.max() * 1.05)
    _frame(axes, whole, "Frames kept (%)", label)


def _bins(label: str, of: int, axes: Axes, table: pd.DataFrame) -> None:
    rows, chosen, whole = _parted(table)
    x = np.array([own.bins[0] for own in chosen])
    _curve(axes, x, rows, GREEN, "o")
    _frame(axes, whole, "Bin (high to low)", label)
    low, high = axes.get_ylim()
    span = high - low
    _marks(axes, rows, x, np.full(len(x), high + 0.05 * span), np.full(len(x), INK), of)
    axes.set(xticks=_ticks(of), xlim=(0.5, of + 0.5), ylim=(low, high + 0.12 * span))


def _pairs(label: str, of: int, axes: Axes, table: pd.DataFrame) -> None:
    rows, chosen, whole = _parted(table)
    x, y = np.array([(own.bins[0], own.bins[-1]) for own in chosen]).T
    cells = np.full((of, of), np.nan)
    cells[y - 1, x - 1] = rows["value"]
    for value in whole.dropna():
        cells[0, -1] = value
        text = f"all: {short_number(value)}"
        top = 1.5 + 0.03 * of if of > 2 else 0.9  # two bins leave no room below the corner
        box = {"color": "white", "pad": 0}
        axes.text(of + 0.5, top, text, ha="right", va="top", size="x-small", bbox=box)
    extent = (0.5, of + 0.5, of + 0.5, 0.5)
    image = axes.imshow(cells, SEQUENTIAL, extent=extent, aspect="auto", interpolation="none")
    if np.isfinite(cells).any():
        is_dark = np.asarray(image.norm(rows["value"].to_numpy())) < 0.55
        _marks(axes, rows, x, y, np.where(is_dark, "white", INK), of)
        colour_key(axes, image, label)
    axes.set(xticks=_ticks(of), yticks=_ticks(of), xlabel="Bin (high to low)")


def _marks(
    axes: Axes, rows: pd.DataFrame, x: np.ndarray, y: np.ndarray, inks: np.ndarray, of: int
) -> None:
    """One collection for each verdict, where a text for each cell would take seconds."""
    if "verdict" not in rows:
        return
    size = min(4.5, 54 / of) * mpl.rcParams["font.size"] / 8
    for verdict, mark in _MARKS.items():
        if (here := (rows["verdict"] == verdict).to_numpy()).any():
            look = {"facecolors": "none", "edgecolors": inks[here], "linewidths": size / 6}
            axes.scatter(x[here], y[here], size**2, marker=mark, **look)


def _ticks(of: int) -> list[int]:
    step = 1 if of <= 6 else 5 * -(-of // 20)
    return sorted({1, *range(step, of + 1, step)})
