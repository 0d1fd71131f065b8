"""Small tables with a header, as people save them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from connpredict.errors import InputError, some_of, suggest
from connpredict.files import PathLike
from connpredict.inputs.numerals import decimal_marks, is_missing, readings
from connpredict.inputs.text import (
    DELIMITERS,
    decode_lines,
    find_delimiter,
    read_bytes,
    split_cells,
)
from connpredict.limits import check_limit

HEAD = 50  # lines in which to look for the delimiter and the header
SUMMARIES = {"total", "totals", "sum", "mean", "average"}
Rows = dict[int, list[str]]


def fold(name: str) -> str:
    """What is left of a column's name when letter case and word breaks don't count."""
    return re.sub(r"[\s_#-]+", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True)
class Table:
    path: str
    columns: list[str]
    rows: Rows  # by line number, each as long as `columns`
    delimiter: str = ""

    def find(self, name: str) -> str | None:
        """The column that `name` means, if there is one."""
        hits = [column for column in self.columns if column == name]
        hits = hits or [column for column in self.columns if fold(column) == fold(name)]
        if len(hits) > 1:
            raise InputError(
                f"{self.path}: {len(hits)} columns could be '{name}': {some_of(hits)}. Rename one."
            )
        return hits[0] if hits else None

    def text(self, name: str) -> list[str]:
        """A column's cells, without the spaces around them."""
        column = self.find(name)
        if column is None:
            known = filter(None, self.columns)
            raise InputError(f"{self.path} has no column '{name}'. {suggest(name, known)}")
        position = self.columns.index(column)
        return [row[position].strip() for row in self.rows.values()]

    def values(self, name: str) -> list[float | str | None]:
        """A column's cells, each as a number if it is one, and None if it is missing."""
        cells = self.text(name)
        marks = decimal_marks(cells)
        read = {cell: self._value(cell, marks, name) for cell in dict.fromkeys(cells)}
        return [read[cell] for cell in cells]

    def numbers(self, name: str, blank: float | None = None) -> list[float]:
        """A column that must hold a number in every row, unless `blank` stands in for it."""
        numbers = []
        for line, value in zip(self.rows, self.values(name), strict=True):
            value = blank if value is None else value
            if not isinstance(value, float):
                raise InputError(
                    f"{self.path}, line {line}: '{value or ''}' in column '{name}' isn't a "
                    "number. Mend that cell."
                )
            numbers.append(value)
        return numbers

    def _value(self, cell: str, column_marks: set[str], name: str) -> float | str | None:
        if is_missing(cell):
            return None
        values = readings(cell)
        if len(set(values.values())) < 2:
            return next(iter(values.values()), cell)
        if len(column_marks) == 1:
            return values[min(column_marks)]
        if self._decimal_mark in cell:
            return values[self._decimal_mark]
        line = list(self.rows)[self.text(name).index(cell)]
        raise InputError(
            f"{self.path}, line {line}: '{cell}' in column '{name}' could be {values['.']:g} or "
            f"{values[',']:g}. Save the table with one decimal mark and no thousands separators."
        )

    @cached_property
    def _decimal_mark(self) -> str:
        """Where no cell proves one, semicolons do: spreadsheets use them to spare the comma."""
        marks = decimal_marks(chain.from_iterable(islice(self.rows.values(), 200)))
        return "," if marks == {","} or (not marks and self.delimiter == ";") else "."


def read_table(path: PathLike, key: str = "", of_subjects: bool = False) -> Table:
    """Read CSV, TSV or xlsx. `key` names a column that tells the header, and the sheet, apart."""
    content, delimiter = read_bytes(path), ""
    if content.startswith(b"PK\x03\x04"):
        rows = _sheet_rows(content, path, key)
    else:
        lines = decode_lines(content, path)
        if of_subjects:  # before the slow part
            n_rows = sum(1 for line in lines if line.strip(DELIMITERS + " ")) - 1
            check_limit(n_rows, "subjects", path, "Split the cohort.")
        delimiter = find_delimiter([line for line in lines[:HEAD] if not line.startswith("# ")])
        rows = split_cells(lines, delimiter, path)
    if not rows:
        raise InputError(f"{path} is empty. Export the table again.")
    start = _line_with(key, rows) or _first_full_line(rows)
    header = rows[start]
    body = {line: row for line, row in rows.items() if line > start and row != header}
    while body and body[last := next(reversed(body))][0].strip(" :").casefold() in SUMMARIES:
        del body[last]
    if not body:
        raise InputError(f"{path} has a header but no rows. Export the table again.")
    columns = [name.strip() for name in header]
    return Table(str(path), columns, _aligned(body, header, path), delimiter)


def _sheet_rows(content: bytes, path: PathLike, key: str) -> Rows:
    from connpredict.inputs.workbooks import read_sheets  # openpyxl is slow to import

    sheets = read_sheets(content, path)
    names = [name for name, rows in sheets.items() if _line_with(key, rows)] or list(sheets)
    if len(names) > 1:
        raise InputError(
            f"{path}: the table could be in any of the sheets {some_of(names)}. "
            "Save the right one as a file of its own."
        )
    return sheets[names[0]] if names else {}


def _line_with(key: str, rows: Rows) -> int | None:
    head = islice(rows.items(), HEAD if key else 0)
    return next((line for line, row in head if fold(key) in map(fold, row)), None)


def _first_full_line(rows: Rows) -> int:
    """Titles and notes fill few cells. A header fills all, or all but that of an index."""
    head = dict(islice(rows.items(), HEAD))
    head = {line: row for line, row in head.items() if not row[0].startswith("# ")} or head
    filled = {line: sum(bool(cell.strip()) for cell in row) for line, row in head.items()}
    most = max(filled.values())
    return next(line for line, count in filled.items() if count >= max(most - 1, min(most, 2)))


def _aligned(body: Rows, header: list[str], path: PathLike) -> Rows:
    """Refuse a row whose cells may have slipped into other columns."""
    width = len(header)
    named = max(position for position, name in enumerate(header, 1) if name.strip())
    usual = len(next(iter(body.values())))
    for line, row in body.items():
        if len(row) == width == usual:
            continue
        only_ends_differ = named <= len(row) == usual and not "".join(row[named:]).strip()
        if len(row) not in (1, width) and not only_ends_differ:
            raise InputError(
                f"{path}, line {line} has {len(row)} cells, and the header has {width}. Give "
                "every row one cell for each column, and quote cells that hold the delimiter."
            )
        body[line] = (row + [""] * width)[:width]
    return body
