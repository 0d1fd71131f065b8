"""Read result tables, and cut them into what one panel shows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pandas as pd

from connpredict.config.catalog import BRAIN_MODELS, MODELS
from connpredict.config.feature_sets import STACK, FeatureSet
from connpredict.files import PathLike
from connpredict.training.keys import Key

SETTING = ("side_info", *FeatureSet._fields, "size")
# Fixed in advance, since the best of many test scores is too good to be true.
LEAD_MODELS = list(
    dict.fromkeys(["sml_stack", "sml_el", "bml_stack", "krr", "bml_el", *BRAIN_MODELS, *MODELS])
)

_NAMES = (*Key._fields[:-2], "subject", "session", "run", "site", "region", "name", "network")
_TEXT = (*_NAMES, *(f"versus_{name}" for name in _NAMES), "region_a", "region_b", "used")
# A target named NA or 007 stays what it is.
READING: dict[str, Any] = {
    "sep": "\t",
    "dtype": dict.fromkeys([*_TEXT, "confounds", "brain_r_adjusted_for"], str),
    "keep_default_na": False,
    "na_values": [""],
}


def read_results(path: PathLike) -> pd.DataFrame:
    """With one more column, `size`, where there are numbers of training and test subjects."""
    table = pd.read_csv(path, low_memory=False, **READING)
    if "n_train" not in table:
        return table
    return table.assign(size=table["n_train"].astype(str) + "/" + table["n_test"].astype(str))


def varied(table: pd.DataFrame, fields: Iterable[str]) -> list[str]:
    """Those fields that take several values for some target. A stack isn't a value."""
    present = [field for field in fields if field in table]
    values = table[present].mask(table[present] == STACK)
    counts = (
        values.groupby(table["target"]).nunique().max() if "target" in table else values.nunique()
    )
    return [field for field in present if counts[field] > 1]


def hold(table: pd.DataFrame, fields: Iterable[str]) -> pd.DataFrame:
    """Keep each target's reference: all frames, the most training subjects, else the first."""
    for field in varied(table, fields):
        ranked = table[table[field] != STACK]
        if field == "size":
            ranked = ranked.sort_values("n_train", ascending=False, kind="stable")
        if field == "frames":
            ranked = ranked.sort_values(field, key=lambda name: name != "all", kind="stable")
        reference = table["target"].map(ranked.groupby("target")[field].first())
        table = table[(table[field] == reference) | (table[field] == STACK)]
    return table


def lead_rows(table: pd.DataFrame) -> pd.DataFrame:
    """One row for each target, chosen without a look at any score."""
    held = hold(table, SETTING)
    ranked = held.sort_values("model", key=lambda m: m.map(LEAD_MODELS.index), kind="stable")
    return ranked.drop_duplicates("target").sort_index()


def facets(table: pd.DataFrame, fields: Sequence[str]) -> Iterator[tuple[dict, pd.DataFrame]]:
    """The rows of each combination of values. A stack goes with each of its members."""
    if not fields:
        yield {}, table
        return
    field, stacked = fields[0], (table[fields[0]] == STACK) & (fields[0] in FeatureSet._fields)
    for value in table[field][~stacked].unique() if not stacked.all() else [STACK]:
        for values, rows in facets(table[(table[field] == value) | stacked], fields[1:]):
            yield {field: value, **values}, rows


def few_facets(table: pd.DataFrame, fields: Sequence[str], most: int) -> pd.DataFrame:
    """Hold fields at their reference, the last first, until at most `most` facets are left."""
    for field in reversed(fields):
        if len(table[["target", *fields]].drop_duplicates()) <= most:
            break
        table = hold(table, [field])
    return table


def points(rows: pd.DataFrame, metric: str) -> pd.DataFrame:
    """One metric as `value`, `low` and `high`, beside the columns that say what it is of."""
    about = (*Key._fields, "size", "site", "between", "brain_r_adjusted_for", "simulated")
    ends = {end: rows.get(f"{metric}_{end}", float("nan")) for end in ("low", "high")}
    named = rows[[column for column in about if column in rows]]
    return named.assign(metric=metric, value=rows[metric], **ends)
