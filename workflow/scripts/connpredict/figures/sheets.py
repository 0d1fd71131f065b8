"""Set panels on a page. Places are computed, since layout engines draw everything twice.

Lengths are inches at a font size of 8 points. The page grows with the font.
"""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from connpredict.figures.captions import CAPTIONS
from connpredict.figures.style import GREY
from connpredict.figures.words import adjustment_note, described, shared_setting, simulated_parts

WIDTH, EDGE = 7.2, 0.12  # two columns of a journal
LINE, LETTER = 0.135, 0.063
TALLEST = 10.5
_SUBTITLE = (
    *("target", "model", "side_info", "atlas", "denoise", "frames", "connectome"),
    *("remove_structure", "size", "between"),
)


class Panel(NamedTuple):
    title: str
    table: pd.DataFrame  # all that `draw` gets, so that the table is what the figure shows
    draw: Callable[[Axes, pd.DataFrame], None]


class Grid(NamedTuple):
    columns: int
    height: float | None = None  # of a panel; None for square ones
    left: float = 0.55
    right: float = 0.1
    below: float = 0.48
    slant: float = 0  # the part of `below` that slanted tick labels take
    indent: float = 0  # before the first column
    title_span: int = 1  # panels that a title may run across


@dataclass(frozen=True)
class Sheet:
    kind: str
    panels: Sequence[Panel]
    grid: Grid
    version: str = ""
    legend: Sequence[Line2D] = ()
    note: str = ""
    page: int = 1

    @property
    def name(self) -> str:
        page = f"page{self.page}" if self.page > 1 else ""
        return "-".join(filter(None, [self.kind, self.version, page]))


def paged(sheet: Sheet) -> Iterator[Sheet]:
    """The sheet's rows, spread evenly over as many pages as they need."""
    grid = sheet.grid
    rows = math.ceil(len(sheet.panels) / grid.columns)
    fit = max(1, int(TALLEST / (_panel_size(grid)[1] + grid.below + 2 * LINE)))
    step = grid.columns * math.ceil(rows / math.ceil(rows / fit)) if rows else 1
    for page, start in enumerate(range(0, len(sheet.panels), step), 1):
        yield replace(sheet, panels=sheet.panels[start : start + step], page=page)


def table_of(sheet: Sheet) -> pd.DataFrame:
    return pd.concat([panel.table for panel in sheet.panels]).drop_duplicates()


def draw(sheet: Sheet, table: pd.DataFrame) -> Figure:
    grid, inner = sheet.grid, WIDTH - 2 * EDGE
    width, height = _panel_size(grid)
    room = grid.title_span * (grid.left + width + grid.right) - grid.left
    titles = [_wrapped(panel.title, room) for panel in sheet.panels]
    subtitle = _wrapped(described(shared_setting(table, _SUBTITLE)), inner)
    note = _wrapped(_note(sheet, table), inner * 8 / 7)
    longest = max((len(str(entry.get_label())) for entry in sheet.legend), default=0)
    across = max(1, int(inner / (longest * LETTER + 0.5)))

    legend_top = EDGE + 0.25 + _height(subtitle)
    top = legend_top + math.ceil(len(sheet.legend) / across) * 0.17 + 0.06
    above = max(map(_height, titles)) + 0.08
    pitch = above + height + grid.below
    total = top + math.ceil(len(titles) / grid.columns) * pitch + _height(note) + EDGE
    scale = mpl.rcParams["font.size"] / 8
    figure = Figure(figsize=(WIDTH * scale, total * scale))

    def at(x: float, y: float) -> tuple[float, float]:
        return x / WIDTH, 1 - y / total

    figure.text(*at(EDGE, EDGE), CAPTIONS[sheet.kind].title, va="top", size=10.5 * scale)
    figure.text(*at(EDGE, EDGE + 0.21), subtitle, va="top", color=GREY)
    figure.text(*at(EDGE, total - EDGE), note, va="bottom", color=GREY, size=7 * scale)
    if parts := simulated_parts(table["simulated"]):
        box = {"boxstyle": "round,pad=0.3", "facecolor": "#fdf0d5", "edgecolor": "#e0b050"}
        mark = f"SIMULATED {' and '.join(parts)}"
        figure.text(*at(WIDTH - EDGE, EDGE), mark, ha="right", va="top", size=7 * scale, bbox=box)
    if sheet.legend:
        corner = at(EDGE, legend_top + 0.02)
        spacing = {"borderpad": 0, "borderaxespad": 0, "columnspacing": 1.4}
        figure.legend(
            handles=sheet.legend, loc="upper left", bbox_to_anchor=corner, ncols=across, **spacing
        )
    for place, (panel, title) in enumerate(zip(sheet.panels, titles, strict=True)):
        row, column = divmod(place, grid.columns)
        left = EDGE + grid.indent + column * (grid.left + width + grid.right) + grid.left
        corner = at(left, top + row * pitch + above + height)
        axes = figure.add_axes((*corner, width / WIDTH, height / total))
        axes.set_title(title)
        axes.xaxis.set_label_coords(0.5, -(0.21 + grid.slant) / height)
        axes.yaxis.set_label_coords(-min(grid.left - 0.16, 0.36) / width, 0.5)
        panel.draw(axes, panel.table)
        if "value" in panel.table and panel.table["value"].isna().all():
            axes.text(0.5, 0.5, "not defined", transform=axes.transAxes, ha="center", color=GREY)
    return figure


def _panel_size(grid: Grid) -> tuple[float, float]:
    width = (WIDTH - 2 * EDGE - grid.indent) / grid.columns - grid.left - grid.right
    return width, grid.height or width


def _note(sheet: Sheet, table: pd.DataFrame) -> str:
    shown = table[table["metric"] == "brain_r"] if "metric" in table else table[:0]
    return f"{sheet.note} {adjustment_note(shown) if len(shown) else ''}".strip()


def _wrapped(text: str, room: float) -> str:
    return "\n".join(textwrap.fill(line, int(room / LETTER)) for line in text.splitlines())


def _height(text: str) -> float:
    return len(text.splitlines()) * LINE
