"""Write each figure as PNG and PDF, with its numbers."""

from collections.abc import Iterable
from pathlib import Path

from matplotlib import style as matplotlib_style

from connpredict.figures import style
from connpredict.figures.font import light_font
from connpredict.figures.sheets import Sheet, draw, table_of
from connpredict.files import PathLike, atomic
from connpredict.records import Settings
from connpredict.tsv import write_tsv


def write_figures(folder: PathLike, sheets: Iterable[Sheet], settings: Settings) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    # From the defaults, so that a user's matplotlibrc can't undo the layout.
    with (
        light_font() as font,
        matplotlib_style.context(["default", style.settings(font, **settings)]),
    ):
        for sheet in sheets:
            table, stem = table_of(sheet), Path(folder, sheet.name)
            figure = draw(sheet, table)
            with atomic(stem.with_suffix(".png")) as draft:
                figure.savefig(draft, pil_kwargs={"compress_level": 3})
            with atomic(stem.with_suffix(".pdf")) as draft:
                figure.savefig(draft, metadata={"CreationDate": None})
            table = table.drop(columns="size", errors="ignore")
            write_tsv(stem.with_suffix(".tsv"), list(table), table.itertuples(index=False))
