"""Edge patterns of each target's lead model, as a matrix and on the brain."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from connpredict.figures.brain import brain_sheets
from connpredict.figures.parts import colour_key
from connpredict.figures.sheets import Grid, Panel, Sheet, paged
from connpredict.figures.style import DIVERGING, GREY
from connpredict.figures.tables import READING, lead_rows, read_results
from connpredict.figures.words import described, shortened
from connpredict.files import PathLike
from connpredict.training.keys import Key

_KEYS = list(Key._fields)
_PATTERN = ["target", "model", "features"]


def pattern_sheets(edges_path: PathLike, regions_path: PathLike) -> Iterator[Sheet]:
    regions = read_results(regions_path)
    if regions.empty:
        return
    leads = lead_rows(regions)[[*_KEYS, "size"]]
    # The table has a row for each edge of each model, and needn't fit in memory.
    with pd.read_csv(edges_path, chunksize=200_000, **READING) as chunks:
        edges = pd.concat([chunk.merge(leads, on=_KEYS) for chunk in chunks])
    regions_of = regions.merge(leads[_KEYS]).groupby(_PATTERN)
    patterns = [
        (described(dict(zip(_PATTERN, names, strict=True))), own, regions_of.get_group(names))
        for names, own in edges.groupby(_PATTERN, sort=False)
    ]
    panels = [Panel(title, own, partial(_matrix, nodes)) for title, own, nodes in patterns]
    margin = 0.85 if regions["network"].notna().any() else 0.45
    grid = Grid(2, left=margin, right=0.5, below=margin)
    yield from paged(Sheet("pattern_matrix", panels, grid))
    yield from brain_sheets(patterns)


def _matrix(regions: pd.DataFrame, axes: Axes, edges: pd.DataFrame) -> None:
    networks = regions["network"].fillna("")
    order = np.argsort(pd.factorize(networks)[0], kind="stable")
    places = pd.Index(regions["region"].iloc[order])
    first, second = (places.get_indexer(edges[end]) for end in ("region_a", "region_b"))
    cells = np.full((len(places), len(places)), np.nan)
    cells[first, second] = cells[second, first] = edges["pattern"]
    limit = edges["pattern"].abs().max() or 1
    image = axes.imshow(cells, DIVERGING, vmin=-limit, vmax=limit, interpolation="none")
    colour_key(axes, image, "Pattern")
    axes.spines[:].set_visible(True)
    sizes = networks.groupby(networks, sort=False).size()
    if len(sizes) == 1:
        axes.set(xticks=[], yticks=[], xlabel=f"{len(places)} regions, in the atlas's order")
        return
    ends = sizes.cumsum() - 0.5
    for lines in (axes.hlines, axes.vlines):
        lines(ends.iloc[:-1], -0.5, len(places) - 0.5, color=GREY, linewidth=0.4)
    named = sizes >= len(places) / 40  # a narrower network has no room for its name
    centres, names = (ends - sizes / 2)[named], [shortened(n, 14) for n in sizes.index[named]]
    axes.set_xticks(centres, names, rotation=90, size="x-small")
    axes.set_yticks(centres, names, size="x-small")
