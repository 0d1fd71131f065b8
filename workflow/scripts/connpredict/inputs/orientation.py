"""Whether a cohort's time series have their regions in columns or in rows."""

import re
from collections import Counter
from collections.abc import Sequence

from connpredict.errors import InputError, some_of
from connpredict.inputs.grids import Grid

# What programs call rows and columns that have no names, and what people call frames.
NO_REGION = re.compile(
    r"(?:v|x|var|col|column|t|tr|tp|time|timepoint|frame|vol|volume)[ _-]?\d+|[\d.,:]+", re.I
)


def regions_are_rows(sample: Sequence[Grid], orientation: str, counts: Sequence[int]) -> bool:
    """`counts` are the numbers of regions that the atlas allows. One answer holds for all files."""
    if orientation != "auto":
        return orientation == "regions_by_frames"
    heights, widths = zip(*(grid.values.shape for grid in sample), strict=True)
    for in_rows, in_columns in (
        ([_names_regions(g.rows) for g in sample], [_heads_regions(g) for g in sample]),
        ([height in counts for height in heights], [width in counts for width in widths]),
        ([_are_regions(heights, widths)], [_are_regions(widths, heights)]),
    ):
        rows_win, columns_win = (2 * sum(votes) > len(votes) for votes in (in_rows, in_columns))
        if rows_win != columns_win:
            return rows_win
    shapes = dict.fromkeys(f"{h} × {w}" for h, w in zip(heights, widths, strict=True))
    raise InputError(
        f"The time series are {some_of(shapes, 3)}, and nothing shows which side is the regions. "
        "Under `timeseries`, set orientation: frames_by_regions (a column for each region) or "
        "orientation: regions_by_frames."
    )


def _names_regions(labels: Sequence[str]) -> bool:
    return not all(NO_REGION.fullmatch(label) for label in labels)


def _heads_regions(grid: Grid) -> bool:
    """Numbers in a header are an atlas's, unless they start at 0 or the rows have names."""
    numbered = bool(grid.columns) and all(label.isdecimal() for label in grid.columns)
    if numbered and not _names_regions(grid.rows):
        return int(grid.columns[0]) > 0
    return _names_regions(grid.columns)


def _are_regions(steady: Sequence[int], varying: Sequence[int]) -> bool:
    """Runs differ in length often and by much. A few lost regions or cut files don't."""
    usual, agreeing = Counter(steady).most_common(1)[0]
    lengths = [length for count, length in zip(steady, varying, strict=True) if count == usual]
    n_unusual = len(lengths) - Counter(lengths).most_common(1)[0][1]
    return (
        agreeing >= 0.75 * len(steady)
        and n_unusual >= max(2, 0.2 * len(lengths))
        and min(lengths) < 0.9 * max(lengths)
    )
