"""A grid of numbers in a text file, with or without a header and an index column."""

import io
import re
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from connpredict.errors import InputError
from connpredict.inputs.numerals import decimal_marks, is_missing, readings
from connpredict.inputs.tables import HEAD, Table, fold
from connpredict.inputs.text import UnreadableFile, find_delimiter, split_cells

INDEX_NAME = re.compile(
    r"|unnamed:0|index|node|region|roi|label|parcel|(?:t|tr|time|timepoint|frame|volume)(?:s|\(s\))?"
)
COMMENT = re.compile(r'[ "]*#(?!N/A|##+[,;\t]|[A-Z/0]+[!?])')  # but not a spreadsheet's error
SPACED_DECIMAL_COMMAS = re.compile(r"-?\d+,\d+ +-?\d")
UNLIKELY_BY_CHANCE = 8  # so many rising values in a row are a count, and no measurement

Lines = dict[int, str]  # by line number


class Grid(NamedTuple):
    values: np.ndarray
    columns: tuple[str, ...] = ()  # labels, where the file has them
    rows: tuple[str, ...] = ()


def parse_grid(text: list[str], path: str) -> Grid:
    lines = {n: line for n, line in enumerate(text, 1) if line.strip(' \t,;"')}
    plain = [line for line in lines.values() if not COMMENT.match(line)]
    delimiter = delimiter_of(plain[-1] if plain else "")

    def cells(line: str) -> list[str]:
        rows = split_cells([line], delimiter, path).values()
        return [cell.strip() for row in rows for cell in row]

    above = list(
        takewhile(lambda line: not _is_data(line, cells(line)), islice(lines.values(), HEAD))
    )
    body = {n: line for n, line in islice(lines.items(), len(above), None) if line[:2] != "# "}
    if not body:
        raise UnreadableFile(f"{path} holds no rows of numbers. Write it again.")
    last = cells(body[max(body)])
    if len(body) > 1 and _is_numbered_header(cells(body[min(body)]), last, len(body)):
        above.append(body.pop(min(body)))
    top = cells(body[min(body)])
    heading = above[-1] if above else ""
    header = _fitted(cells(heading.removeprefix("# ")), heading, top, path)
    wanted = _number_columns(top, last, header, delimiter)
    values = _parse_quickly(body, top, delimiter, wanted)
    if values is None:
        values = _parse_cell_by_cell(body, len(top), delimiter, wanted, path)
    n_index = _count_indices(values, header[wanted.start :])
    has_labels = n_index or (wanted.start and top[0])
    rows = tuple(cells(line)[0] for line in body.values()) if has_labels else ()
    return Grid(values[:, n_index:], tuple(header[wanted.start + n_index : wanted.stop]), rows)


def delimiter_of(row: str) -> str:
    """The delimiter of one row of numbers."""
    start = row[:1000].strip()
    return " " if SPACED_DECIMAL_COMMAS.match(start) else find_delimiter([start])


def _is_text(cell: str) -> bool:
    return not (is_missing(cell) or readings(cell))


def _leading_text(cells: list[str]) -> int:
    return len(list(takewhile(_is_text, cells)))


def _is_data(line: str, cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell][:20]
    return not COMMENT.match(line) and 2 * sum(map(_is_text, filled)) < len(filled)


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


def _fitted(header: list[str], heading: str, top: list[str], path: str) -> list[str]:
    """The header with one name for each column, or none if it is a title or a comment."""
    n_names, width = sum(map(bool, header)), len(top)
    is_comment = heading.startswith("# ") and (":" in heading or len(header) != width)
    if is_comment or n_names <= max(1, width / 2):
        return []
    if len(header) >= width and not any(header[width:]):
        return header[:width]
    if len(header) == width - 1 and not top[-1]:
        return [*header, ""]
    if len(header) == width - 1 and (_is_text(top[0]) or top[0] in ("0", "1")):
        return ["", *header]  # R gives the column of row names no name
    raise UnreadableFile(
        f"{path}: the header has {n_names} names, and the first row has {width} values. "
        "Give each column one name, or remove the header."
    )


def _number_columns(top: list[str], last: list[str], header: list[str], delimiter: str) -> range:
    """Without the rows' names, and the void left by a delimiter that ends or indents each line."""

    def is_void(column: int) -> bool:
        return not (top[column] or last[column] or (header and header[column]))

    indented = delimiter == "\t" and is_void(0)
    return range(min(_leading_text(top), _leading_text(last)) or indented, len(top) - is_void(-1))


def _count_indices(values: np.ndarray, header: list[str]) -> int:
    """How many columns at the left count frames, seconds or regions."""
    n_rows, n_columns = values.shape

    def is_index(column: int) -> bool:
        if header and INDEX_NAME.fullmatch(fold(header[column])):
            return True
        steps = np.diff(values[:, column])
        if n_rows < UNLIKELY_BY_CHANCE or n_rows == n_columns - column or not (steps > 0).all():
            return False
        return not (steps % 1).any() or np.allclose(steps, steps[0], rtol=0.02)

    return next((column for column in range(n_columns) if not is_index(column)), 0)


def _parse_quickly(body: Lines, top: list[str], delimiter: str, wanted: range) -> np.ndarray | None:
    """None unless every cell is a plain number."""
    import pandas as pd  # binary files needn't wait for it

    text = "\n".join(body.values())
    if delimiter != "," and "," in text and "." not in text and decimal_marks(top) == {","}:
        text = text.replace(",", ".")
    elif delimiter == ";" and "." in text and decimal_marks(top) != {"."}:
        return None  # the points may separate thousands
    try:
        table = pd.read_csv(  # three times as fast as numpy on long runs
            io.StringIO(text),
            sep=r"\s+" if delimiter == " " else delimiter,
            header=None,
            keep_default_na=False,  # so that a short row isn't filled up
            na_values=["n/a", "NA", "nan", "NaN"],
            low_memory=False,
        ).iloc[:, wanted.start : wanted.stop]
    except ValueError:
        return None
    return table.to_numpy(float) if all(kind.kind in "fiu" for kind in table.dtypes) else None


def _parse_cell_by_cell(
    body: Lines, width: int, delimiter: str, wanted: range, path: str
) -> np.ndarray:
    text = [body.get(number, "") for number in range(1, max(body) + 1)]
    rows = split_cells(text, delimiter, path)
    table = Table(path, [str(n + 1) for n in range(width)], rows, delimiter)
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
