"""Numbers as the report writes them."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

Row = Mapping[str, Any]


def known(row: Row | None, column: str) -> bool:
    return row is not None and pd.notna(row.get(column))


def number(value: float, digits: int = 2) -> str:
    """A dash for what isn't defined, and never a negative zero."""
    return "–" if pd.isna(value) else f"{value:z,.{digits}f}".replace("-", "−")


def significant(value: float) -> str:
    """For what has the target's units, or may be very small."""
    return number(value, 0) if pd.isna(value) or value >= 1000 else f"{value:.3g}"


def percent(share: float) -> str:
    """What is nearly none or all isn't rounded to none or all."""
    if pd.isna(share):
        return "–"
    return "under 1%" if 0 < share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def interval(row: Row, metric: str) -> str:
    """Empty where there is none, as with one split."""
    if not known(row, f"{metric}_low"):
        return ""
    return f"{number(row[f'{metric}_low'])} to {number(row[f'{metric}_high'])}"


def estimate(row: Row, metric: str) -> str:
    ends = interval(row, metric)
    return number(row[metric]) + (f" (95% interval {ends})" if ends else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
