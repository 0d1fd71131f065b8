"""The cohort in counts. No subject is named."""

import re

import pandas as pd

from connpredict.figures.words import RUN_MEASURES
from connpredict.report.numbers import number, percent
from connpredict.report.tables import Table

MOST_REASONS = 30
_STORE = ["atlas", "denoise"]
_NUMBER = re.compile(r"((?<![\w.])\d+(?:[.,]\d+)*(?!\w))")


def cohort_table(runs: pd.DataFrame, regions: pd.DataFrame) -> Table:
    n_regions = regions[regions["used"] == "true"].groupby(_STORE).size()
    rows = [
        [*store, f"{own['subject'].nunique():,}", f"{len(own):,}", f"{n_regions[store]:,}"]
        for store, own in runs[runs["used"] == "true"].groupby(_STORE, sort=False)
    ]
    return Table(["Atlas", "Denoising", "Subjects", "Runs", "Regions"], rows, n_names=2)


def exclusion_table(exclusions: pd.DataFrame) -> Table:
    """Reasons that differ only in their numbers, subjects or regions are counted together."""
    pairs = zip(exclusions["reason"], exclusions["subject"].fillna(""), strict=True)
    pieces = pd.Series([_NUMBER.split(_impersonal(*pair)) for pair in pairs], dtype=object)
    table = exclusions.assign(pieces=pieces, pattern=["#".join(own[::2]) for own in pieces])
    groups = [own for _, own in table.groupby(["scope", "level", "pattern"], sort=False)]
    groups.sort(key=len, reverse=True)
    rows = [
        [own["scope"].iloc[0], _common(own["pieces"]), own["level"].iloc[0], f"{len(own):,}"]
        for own in groups[:MOST_REASONS]
    ]
    if rest := sum(map(len, groups[MOST_REASONS:])):
        rows.append(["", "other reasons", "", f"{rest:,}"])
    return Table(["Where", "Reason", "Left out", "Count"], rows, n_names=3)


def _impersonal(reason: str, subject: str) -> str:
    if subject:
        reason = re.sub(rf"(?<![^\W_]){re.escape(subject)}(?![^\W_])", "…", reason)
    return re.sub(r": region .*", ": some regions", reason)


def _common(pieces: pd.Series) -> str:
    return "".join(own[0] if len(set(own)) == 1 else "…" for own in zip(*pieces, strict=True))


def run_table(runs: pd.DataFrame) -> Table:
    """Medians and ranges over the runs that were used."""
    names = RUN_MEASURES | {"rss_motion_r": "r of RSS and motion"}
    used = runs[runs["used"] == "true"].dropna(axis=1, how="all")
    shown = [name for name in names if name in used and name != "dead_regions"]
    rows = [
        [*store, *(_spread(own[name]) for name in shown)]
        for store, own in used.groupby(_STORE, sort=False)
    ]
    return Table(["Atlas", "Denoising", *map(names.__getitem__, shown)], rows * bool(shown), 2)


def _spread(values: pd.Series) -> tuple[str, str]:
    digits = 0 if (values.dropna() % 1 == 0).all() else 2
    low, middle, high = (number(value, digits) for value in values.quantile([0, 0.5, 1]))
    return middle, f"{low} to {high}"


def qcfc_table(qcfc: pd.DataFrame) -> Table:
    columns = ["Subjects", "Median |r|", "Edges with p < 0.05", "r with distance"]
    rows = [
        [
            *(row["atlas"], row["denoise"], f"{row['n_subjects']:,}"),
            *(number(row["median_abs_r"], 3), percent(row["share_significant"])),
            number(row["distance_r"]),
        ]
        for row in qcfc.to_dict("records")
    ]
    return Table(["Atlas", "Denoising", *columns], rows, n_names=2)
