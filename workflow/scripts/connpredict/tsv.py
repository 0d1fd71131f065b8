"""Result tables."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

from isal import igzip

from connpredict.files import PathLike, atomic


def cell(value: Any) -> str:
    """Numbers to 8 digits, nothing for NaN, and true or false in lower case."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.8g}"
    return "" if value is None else str(value)


@contextmanager
def open_table(path: PathLike) -> Iterator[TextIO]:
    """Compressed if the name ends in .gz, with no date inside, so equal tables are equal files."""
    with atomic(path) as draft, draft.open("wb") as raw:
        packed: Any = igzip.IGzipFile("", "wb", 1, raw, mtime=0) if draft.suffix == ".gz" else raw
        with io.TextIOWrapper(packed, encoding="utf-8", newline="") as stream:
            yield stream


def write_tsv(path: PathLike, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    with open_table(path) as stream:
        writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(map(cell, row) for row in rows)


def write_records(
    path: PathLike, records: Sequence[Mapping[str, Any]], first: Sequence[str] = ()
) -> None:
    """The columns `first` are there even if no record is, and the records' others follow."""
    columns = list(dict.fromkeys([*first, *(name for record in records for name in record)]))
    write_tsv(path, columns, ([record.get(name) for name in columns] for record in records))


def simulated_label(cohort: bool, side: bool = False) -> str:
    """For the column `simulated`, which every result table has."""
    return ", ".join(["cohort"] * cohort + ["side information"] * side) or "no"
