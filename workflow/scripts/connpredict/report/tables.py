"""Result tables, cut down to what a page can show."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from connpredict.figures.tables import SETTING, few_facets, hold, varied
from connpredict.figures.words import adjustment_note, described, metric_name, shared_setting
from connpredict.report.numbers import interval, number, significant

MOST_ROWS = 150
_SCORES = ("r2", "balanced_accuracy", "brain_r", "r", "accuracy", "bias")
_HEADINGS = {
    "side_info": "Side info.",
    "denoise": "Denoising",
    "remove_structure": "Structure removed",
    "size": "Train/test",
}


class Table(NamedTuple):
    columns: list[str]
    rows: list[list]  # a cell is a text, or a text and a smaller one to go below it
    n_names: int  # leading columns that hold names, not numbers
    note: str = ""


def score_table(summary: pd.DataFrame) -> Table:
    shown = hold(summary, ["frames"])
    shown = few_facets(shown, varied(shown, SETTING), MOST_ROWS // shown["model"].nunique())
    names = ["target", *varied(shown, SETTING), "model"]
    scores = [metric for metric in _SCORES if shown[metric].notna().any()]
    tested = shown["p_permutation"].notna().any()
    rows = [
        [row[name] for name in names]
        + [(number(row[metric]), interval(row, metric)) for metric in scores]
        + [significant(row["p_permutation"])] * int(tested)
        for row in shown.to_dict("records")
    ]
    note = (
        f"Means over splits, above their corrected 95% intervals. {adjustment_note(shown)} "
        f"{'p is that of the permutation test. ' * int(tested)}"
        f"{_extent(shown, summary, 'summary.tsv')}"
    )
    columns = [*_headings(names), *map(metric_name, scores), *["p"] * int(tested)]
    return Table(columns, rows, len(names), note)


def measure_table(table: pd.DataFrame, metrics: Sequence[str], file: str) -> Table:
    """Fingerprints or coupling. The figures have the frame selections."""
    whole = table[table["frames"] == "all"]
    shown = whole if len(whole) else table[:MOST_ROWS]
    names = ["atlas", "denoise", "frames", "connectome"]
    rows = [
        [*(row[n] for n in names), f"{row['n_subjects']:,}", *(number(row[m]) for m in metrics)]
        for row in shown.to_dict("records")
    ]
    columns = [*_headings(names), "Subjects", *map(metric_name, metrics)]
    return Table(columns, rows, len(names), _extent(shown, table, file))


def _headings(names: list[str]) -> list[str]:
    return [_HEADINGS.get(name, name.capitalize()) for name in names]


def _extent(shown: pd.DataFrame, table: pd.DataFrame, file: str) -> str:
    setting = described(shared_setting(shown, [*SETTING, "between"]), ", ")
    rest = f"Shown: {len(shown):,} of the {len(table):,} rows of {file}."
    return f"Setting: {setting}. " * bool(setting) + rest * (len(shown) < len(table))
