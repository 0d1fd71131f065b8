"""matplotlib's font without its layout tables, which each PDF would spend half its time on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools.ttLib import TTFont
from matplotlib.font_manager import FontEntry, findfont, fontManager


@contextmanager
def light_font() -> Iterator[str]:
    """The name of a font family that exists for as long as the block lasts."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "light.ttf")
        with TTFont(str(findfont("DejaVu Sans")), lazy=True, recalcTimestamp=False) as font:
            for table in {"GDEF", "GPOS", "GSUB", "MATH"} & set(font.keys()):
                del font[table]
            font.save(path)
        entry = FontEntry(str(path), name=Path(folder).name, size="scalable")
        fontManager.ttflist.append(entry)
        try:
            yield entry.name
        finally:
            fontManager.ttflist.remove(entry)
