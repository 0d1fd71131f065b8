"""Scores, fingerprints and coupling by frame selection."""

from collections.abc import Iterator
from itertools import chain

import pandas as pd

from connpredict.config.catalog import BRAIN_MODELS
from connpredict.config.feature_sets import STACK
from connpredict.figures.parts import versions
from connpredict.figures.selections import KINDS, selection_keys, selection_panels
from connpredict.figures.sheets import Grid, Panel, Sheet, paged
from connpredict.figures.tables import SETTING, facets, few_facets, points, varied
from connpredict.figures.words import FINGERPRINT_METRICS, described, metric_name
from connpredict.training.keys import Key

MOST_FACETS = 50
_BANDS = "Bands: one standard deviation over splits."
_MARKS = "Marks: most probably below (<), within 0.05 of (=) or above (>) all frames."
_NOTES = {"thresholds": _BANDS, "bins": f"{_BANDS} {_MARKS}", "bin_pairs": _MARKS}


def frame_sheets(summary: pd.DataFrame, comparisons: pd.DataFrame) -> Iterator[Sheet]:
    rows = summary[summary["model"].isin(BRAIN_MODELS) & (summary["frames"] != STACK)]
    if not varied(rows, ["frames"]):
        return
    others = [field for field in varied(rows, ["model", *SETTING]) if field != "frames"]
    verdicts = comparisons[comparisons["differs_in"] == "frames"]
    for version, scored in versions(few_facets(rows, others, MOST_FACETS)):
        with_brain = version in ("r2", "balanced_accuracy") and scored["brain_r"].notna().any()
        tables = [_banded(scored, m, verdicts) for m in [version, *["brain_r"] * int(with_brain)]]
        by = ["target", *varied(scored, others)]
        shown = [
            (described(values), [table.loc[own.index] for table in tables])
            for values, own in facets(scored, by)
        ]
        for kind in KINDS:
            panels = [panel for own in shown for panel in _side_by_side(kind, *own)]
            grid = _grid(kind, len(panels), paired=with_brain)
            legend = selection_keys(panels, (kind,))
            yield from paged(Sheet(kind, panels, grid, version, legend, _NOTES[kind]))


def _side_by_side(kind: str, title: str, tables: list[pd.DataFrame]) -> Iterator[Panel]:
    """Each score's panel, then that of its brain_r, under one title."""
    by_metric = [
        selection_panels(kind, title * (place == 0), metric_name(table["metric"].iloc[0]), table)
        for place, table in enumerate(tables)
    ]
    return chain.from_iterable(zip(*by_metric, strict=True))


def _banded(rows: pd.DataFrame, metric: str, verdicts: pd.DataFrame) -> pd.DataFrame:
    mean, spread, keys = rows[metric], rows[f"{metric}_sd"], list(Key._fields)
    table = points(rows, metric).assign(low=mean - spread, high=mean + spread, band="sd")
    own = verdicts[verdicts["metric"] == metric].set_index(keys)["verdict"]
    return table.join(own, on=keys) if len(own) else table


def _grid(kind: str, n_panels: int, paired: bool) -> Grid:
    columns = 2 if n_panels <= 2 else 4 if paired or n_panels == 4 else 3
    if kind == "bin_pairs":
        return Grid(columns, left=0.24, right=0.34 if columns > 2 else 0.9, title_span=1 + paired)
    return Grid(columns, 1.15 if columns > 2 else 1.7, title_span=1 + paired)


def fingerprint_sheets(table: pd.DataFrame) -> Iterator[Sheet]:
    tables = {metric_name(metric): points(table, metric) for metric in FINGERPRINT_METRICS}
    return _measure_sheets("fingerprints", tables, "")


def coupling_sheets(table: pd.DataFrame) -> Iterator[Sheet]:
    ranged = points(table, "r").assign(low=table["r_min"], high=table["r_max"], band="range")
    note = "Bands: from the lowest subject to the highest."
    return _measure_sheets("coupling", {"Coupling (r)": ranged}, note)


def _measure_sheets(name: str, tables: dict[str, pd.DataFrame], note: str) -> Iterator[Sheet]:
    """A row for each feature set and measure, with a panel for each way to select frames."""
    first = next(iter(tables.values()))
    rows: list[list[Panel]] = [
        [
            panel
            for kind in KINDS
            for panel in selection_panels(kind, described(values), label, table.loc[own.index])
        ]
        for values, own in facets(first, varied(first, ["atlas", "denoise", "connectome"]))
        for label, table in tables.items()
    ]
    if panels := [panel for row in rows for panel in row]:
        grid = Grid(len(rows[0]) if len(rows[0]) in (2, 3) else 2, 1.4, right=0.36)
        yield from paged(Sheet(name, panels, grid, "", selection_keys(panels, KINDS), note))
