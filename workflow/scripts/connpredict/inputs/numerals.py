"""Numbers and missing values as people type them."""

import re
import unicodedata
from collections.abc import Iterable

MISSING = frozenset({"", "n/a", "na", "nan", "-nan", "null", "#n/a", "<na>", "#null!", "."})


def _numeral(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:e[+-]?\d+)?"
    return re.compile(rf"[+-]?(?:{digits}|inf|infinity)", re.IGNORECASE)


NUMERALS = {".": _numeral(".", ","), ",": _numeral(",", ".")}
TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number: 1,200 has two."""
    plain = unicodedata.normalize("NFKC", cell).replace("−", "-").strip()
    return {
        mark: float(plain.translate(TO_PYTHON[mark]))
        for mark, numeral in NUMERALS.items()
        if numeral.fullmatch(plain)
    }


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove to be in use."""
    marked = (readings(cell) for cell in set(cells) if "," in cell or "." in cell)
    return {mark for values in marked if len(values) == 1 for mark in values}


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING
