"""From a file to its bytes, its text and its rows of cells."""

import csv
import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from charset_normalizer import from_bytes

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.limits import LIMITS, check_limit

# On a few accented names, an open choice mistakes Western Windows text for other code pages.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
DELIMITERS = "\t;,|"  # a tie goes to the earlier one, since commas also occur within numbers
QUOTED = re.compile(r'"[^"]*"')
MEGABYTE = 10**6


class UnreadableFile(InputError):
    """A fault of one file. In a cohort it excludes a run, and doesn't stop the others."""


def check_size(n_bytes: int, path: PathLike) -> None:
    check_limit(n_bytes / MEGABYTE, "megabytes", path, "Check the path, or split the file.")


def read_bytes(path: PathLike) -> bytes:
    """The content, unpacked if it is gzipped."""
    try:
        check_size(Path(path).stat().st_size, path)
        content = Path(path).read_bytes()
        if not content.startswith(b"\x1f\x8b"):
            return content
        pieces: list[bytes] = []
        with gzip.open(io.BytesIO(content)) as stream:
            while len(pieces) <= LIMITS["megabytes"] and (piece := stream.read(MEGABYTE)):
                pieces.append(piece)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UnreadableFile(f"{path} is cut short or damaged ({error}). Copy it again.") from error
    except OSError as error:
        raise UnreadableFile(f"{path} can't be read: {error.strerror}. Check the path.") from error
    check_size(sum(map(len, pieces)), f"{path}, unpacked in part")
    return b"".join(pieces)


def decode_lines(content: bytes, path: PathLike) -> list[str]:
    """The lines without their ends."""
    decoded = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()
    text = str(decoded)
    if decoded is None or "\0" in text:
        raise UnreadableFile(f"{path} isn't text that we can read. Save it as CSV in UTF-8.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a").split("\n")


def find_delimiter(lines: Sequence[str]) -> str:
    """The delimiter that cuts the most of these lines into equally many cells, else a space."""

    def agreeing_lines(delimiter: str) -> int:
        widths = Counter(QUOTED.sub("", line).count(delimiter) for line in lines)
        return max((count for width, count in widths.items() if width), default=0)

    best = max(DELIMITERS, key=agreeing_lines)
    return best if agreeing_lines(best) else " "


def split_cells(lines: Sequence[str], delimiter: str, path: PathLike) -> dict[int, list[str]]:
    """The rows that hold anything, by line number. Cells keep their trailing spaces."""
    ended = (f"{line.strip() if delimiter == ' ' else line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                rows[line] = row
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableFile(
            f"{path}, line {line}: a quotation mark is out of place ({error}). Remove or close it."
        ) from error
    return rows
