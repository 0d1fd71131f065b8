"""A grid of numbers in a text file, with or without a header and an index column."""

import re
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

import numpy as np

from connpredict.errors import InputError
from connpredict.inputs.numerals import decimal_marks, is_missing, readings
from connpredict.inputs.tables import HEAD, Table, fold
from connpredict.inputs.text import UnreadableFile, find_delimiter, split_cells

INDEX_NAME = re.compile(
    r"|unnamed:0|index|node|region|roi|label|parcel|(?:t|tr|time|timepoint|frame|volume)(?:s|\(s\))?"
)
UNLIKELY_BY_CHANCE = 8  # so many rising values in a row are a count, and no measurement

Lines = dict[int, str]  # by line number


class Grid(NamedTuple):
    values: np.ndarray
    columns: tuple[str, ...] = ()  # labels, where the file has them
    rows: tuple[str, ...] = ()


def parse_grid(text: list[str], path: str) -> Grid:
    lines = {n: line for n, line in enumerate(text, 1) if line.strip(' \t,;"')}
    plain = [line for line in lines.values() if not _is_comment(line)]
    delimiter = find_delimiter([line[:1000].strip() for line in plain[-4:]])

    def cells(line: str) -> list[str]:
        rows = split_cells([line], delimiter, path).values()
        return [cell.strip() for row in rows for cell in row]

    above = list(takewhile(lambda n: not _is_data(lines[n], cells(lines[n])), list(lines)[:HEAD]))
    body = {n: line for n, line in list(lines.items())[len(above) :] if not _is_comment(line)}
    if not body:
        raise UnreadableFile(f"{path} holds no rows of numbers. Write it again.")
    first, *others = body
    last = cells(body[next(reversed(body))])
    if others and _is_numbered_header(cells(body[first]), last, len(body)):
        above.append(first)
        del body[first]
    top = cells(body[next(iter(body))])
    n_text = min(_leading_text(top), _leading_text(last))
    heading = lines[above[-1]].strip() if above else ""
    header = cells(re.sub(r"^#\s+", "", lines[above[-1]])) if above else []
    if len(header) == len(top) - 1 and not top[-1] and not last[-1]:
        header.append("")
    header = _fitted(header, heading, len(top), path)
    # A delimiter that ends each line leaves a column with neither a name nor values.
    stop = len(top) - (not top[-1] and not last[-1] and not "".join(header[-1:]))
    values = _parse_quickly(body, top, delimiter, range(n_text, stop))
    if values is None:
        values = _parse_cell_by_cell(body, len(top), delimiter, range(n_text, stop), path)
    start, rows = n_text, tuple(cells(line)[0] for line in body.values()) if n_text else ()
    if not n_text and _has_index(values, header):
        start, rows = 1, tuple(f"{value:.15g}" for value in values[:, 0])
        values = values[:, 1:]
    return Grid(values, tuple(header[start:stop]), rows)


def _is_comment(line: str) -> bool:
    return line.lstrip(' "').startswith("#") and not line.startswith("#N/A")


def _is_text(cell: str) -> bool:
    return not (is_missing(cell) or readings(cell))


def _leading_text(cells: list[str]) -> int:
    return len(list(takewhile(_is_text, cells)))


def _is_data(line: str, cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell][:20]
    return not _is_comment(line) and 2 * sum(map(_is_text, filled)) < len(filled)


def _is_numbered_header(cells: list[str], last: list[str], n_rows: int) -> bool:
    """Whole numbers that are all different, above rows that are unlike them."""
    numbers = []
    for cell in filter(None, cells[_leading_text(cells) :]):
        if not re.fullmatch(r"\d+(\.0*(e\+0+)?)?|\d\.\d+e\+\d+", cell) or float(cell) % 1:
            return False
        numbers.append(float(cell))
    if len(set(numbers)) < max(len(numbers), 3):
        return False
    if not cells[0] or any(v % 1 > 0 for cell in last for v in readings(cell).values()):
        return True
    rising = all(a < b for a, b in pairwise(numbers)) and len(numbers) >= UNLIKELY_BY_CHANCE
    return n_rows != len(numbers) and (rising or np.diff(numbers).tolist() == [1] * len(cells[1:]))


def _fitted(header: list[str], heading: str, width: int, path: str) -> list[str]:
    """The header with one name for each column, or none if it is a title or a comment."""
    n_names = sum(map(bool, header))
    if heading.startswith("# ") and (":" in heading or len(header) != width):
        return []
    if n_names <= max(1, width / 2):
        return []
    if len(header) >= width and not any(header[width:]):
        return header[:width]
    if len(header) == width - 1:  # R gives the column of row names no name
        return ["", *header]
    raise UnreadableFile(
        f"{path}: the header has {n_names} names, and the first row has {width} values. "
        "Give each column one name, or remove the header."
    )


def _has_index(values: np.ndarray, header: list[str]) -> bool:
    if header and INDEX_NAME.fullmatch(fold(header[0])):
        return True
    n_rows, n_columns = values.shape
    rising = n_rows >= UNLIKELY_BY_CHANCE and bool((np.diff(values[:, 0]) > 0).all())
    return rising and n_rows != n_columns


def _parse_quickly(body: Lines, top: list[str], delimiter: str, wanted: range) -> np.ndarray | None:
    """None unless every cell is a plain number."""
    text = "\n".join(body.values())
    if delimiter != "," and "," in text and "." not in text and decimal_marks(top) == {","}:
        text = text.replace(",", ".")
    skipped: dict[Any, Any] = {column: len for column in range(len(top)) if column not in wanted}
    try:
        values = np.loadtxt(
            text.replace("n/a", "nan").replace("NA", "nan").split("\n"),
            delimiter=None if delimiter == " " else delimiter,
            converters=skipped,
            comments=None,
            quotechar='"',
            ndmin=2,
        )
    except ValueError:
        return None
    return values[:, wanted.start : wanted.stop]


def _parse_cell_by_cell(
    body: Lines, width: int, delimiter: str, wanted: range, path: str
) -> np.ndarray:
    text = [body.get(number, "") for number in range(1, max(body) + 1)]
    table = Table(path, [str(n + 1) for n in range(width)], split_cells(text, delimiter, path))
    for line, row in table.rows.items():
        if len(row) != width:
            raise UnreadableFile(
                f"{path}, line {line} has {len(row)} values, and the first row has {width}. "
                "The file may be cut short: copy or write it again."
            )
    try:
        return np.array([table.numbers(str(n + 1), blank=np.nan) for n in wanted]).T
    except InputError as error:
        raise UnreadableFile(str(error)) from error
