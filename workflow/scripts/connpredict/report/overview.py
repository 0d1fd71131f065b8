"""One table of the summaries of all datasets and analyses."""

import csv
from collections.abc import Iterable
from pathlib import Path

from connpredict.files import PathLike
from connpredict.training.keys import Key
from connpredict.tsv import write_records


def write_overview(path: PathLike, summaries: Iterable[PathLike]) -> None:
    """From files at DATASET/ANALYSIS/summary.tsv, whose cells are copied as they are."""
    records = []
    for summary in map(Path, summaries):
        place = {"dataset": summary.parts[-3], "analysis": summary.parts[-2]}
        with summary.open(encoding="utf-8", newline="") as stream:
            records += [place | row for row in csv.DictReader(stream, delimiter="\t")]
    write_records(path, records, first=["dataset", "analysis", *Key._fields])
