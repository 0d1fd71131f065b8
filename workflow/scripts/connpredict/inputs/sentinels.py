"""Numbers such as -9999 that stand for "missing", and would wreck a fit if taken as scores."""

import re
from collections import Counter
from collections.abc import Iterable

# 9, 99, 999, 99.9, 888, 997 and the like, of either sign.
CODE = re.compile(r"-?(?:9*[789]|77+|88+|666+|99+\.9+)")
ENOUGH_TO_DOUBT_ZERO = 10  # distinct values; below that, 0 is as likely a level of a scale


def find_sentinels(values: Iterable[float]) -> list[float]:
    """The usual codes for "missing" that lie far outside the other values."""
    counts = Counter(values)
    distinct = sorted(counts)
    start, stop = 0, len(distinct)  # the values between have no codes at their ends
    while start < stop and distinct[start] <= 0 and _is_code(distinct[start]):
        start += 1
    while start < stop and distinct[stop - 1] > 0 and _is_code(distinct[stop - 1]):
        stop -= 1
    top = next(
        (i for i in range(stop, len(distinct)) if _far_above(distinct[i], distinct[start:i])),
        len(distinct),
    )
    bottom = next(
        (i for i in range(start, 0, -1) if _far_below(distinct[i - 1], distinct[i:top])), 0
    )
    # A zero or two are low scores, however far out.
    return [code for code in distinct[:bottom] + distinct[top:] if code or counts[code] > 2]


def _is_code(value: float) -> bool:
    return value in (0, -1) or bool(CODE.fullmatch(f"{value:.12g}"))


def _far_above(code: float, others: list[float]) -> bool:
    if len(others) < (1 if code > 100 else 2):
        return False
    low, high = others[0], others[-1]
    return code - high > max(high - low, abs(high) / 2)


def _far_below(code: float, others: list[float]) -> bool:
    if len(others) < {0: ENOUGH_TO_DOUBT_ZERO, -1: 2}.get(int(code), 1):
        return False
    low, high = others[0], others[-1]
    if low < 0:
        return low - code > max(high - low, -low / 2)
    return code <= -9 or low - code > max((high - low) / 2, 1)
