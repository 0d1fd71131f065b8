"""The cells of an xlsx workbook, as text."""

import io
import warnings
import zipfile

import openpyxl

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.inputs.text import UnreadableFile, check_size


def read_sheets(content: bytes, path: PathLike) -> dict[str, dict[int, list[str]]]:
    """For each visible sheet that holds anything, its filled rows by row number."""
    try:
        check_size(sum(m.file_size for m in zipfile.ZipFile(io.BytesIO(content)).infolist()), path)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: rows for sheet in visible if (rows := _filled_rows(sheet))}
    except InputError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, XML and its own checks through
        raise UnreadableFile(
            f"{path} is damaged, or isn't an xlsx workbook ({error}). Save it as xlsx or CSV."
        ) from error


def _filled_rows(sheet: "openpyxl.worksheet._read_only.ReadOnlyWorksheet") -> dict[int, list[str]]:
    sheet.reset_dimensions()  # some writers state too small a size, which would cut the table
    rows = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else str(value).strip() for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows[number] = cells
    width = max(map(len, rows.values()), default=0)
    return {number: cells + [""] * (width - len(cells)) for number, cells in rows.items()}
