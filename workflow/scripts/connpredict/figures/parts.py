"""Parts that several kinds of panel share."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.ticker import MaxNLocator

from connpredict.figures.style import DASHED, GREY

REACH = 0.3  # of an axis past the means, so that one vast interval doesn't flatten the rest
NARROWEST = 0.1  # so that a trifling difference looks like one
_FROM_ZERO = ("r2", "r", "brain_r", "side_r2", "bias")


def score_axis(axes: Axes, along: str, table: pd.DataFrame) -> None:
    """Limits, ticks, a grid and the line of zero, for the scores along "x" or "y"."""
    metric = table["metric"].iloc[0]
    axis = axes.xaxis if along == "x" else axes.yaxis
    axis.set_major_locator(MaxNLocator(6 if along == "y" else 5, steps=[1, 2, 5, 10]))
    axis.grid(True)
    if table["value"].isna().all():
        axis.set_ticks([])
        return
    numbers = table.filter(["value", "low", "high", "observed", "pooled"]).to_numpy(float)
    means = table.filter(["value", "observed", "pooled"]).to_numpy(float)
    low = max(np.nanmin(numbers), np.nanmin(means) - REACH)
    high = min(np.nanmax(numbers), np.nanmax(means) + REACH)
    if metric in _FROM_ZERO:
        low, high = min(low, 0), max(high, 0)
        line = DASHED if metric == "bias" else {"color": GREY, "linewidth": 0.6}
        (axes.axvline if along == "x" else axes.axhline)(0, zorder=1, **line)
    margin = max(0.06 * (high - low), (NARROWEST - (high - low)) / 2)
    axes.set(**{f"{along}lim": (low - margin, high + margin)})


def short_number(value: float) -> str:
    return (f"{value:.2f}" if abs(value) >= 0.1 else f"{value:.2g}").replace("-", "−")


def colour_key(axes: Axes, image: AxesImage, label: str) -> None:
    """A colour bar within the panel's own axes, which costs a tenth of matplotlib's."""
    limits = {"xlim": axes.get_xlim(), "ylim": axes.get_ylim()}
    axes.imshow(
        np.linspace(1, 0, 64)[:, None],
        cmap=image.get_cmap(),
        extent=(1.04, 1.09, 0.1, 0.9),
        transform=axes.transAxes,
        clip_on=False,
        aspect="auto",
        interpolation="none",
    )
    axes.set(**limits)
    axes.text(1.12, 0.5, label, transform=axes.transAxes, rotation=90, va="center", size="small")
    for value, y, side in zip(image.get_clim(), (0.08, 0.92), ("top", "bottom"), strict=True):
        axes.text(1.03, y, short_number(value), transform=axes.transAxes, va=side, size="small")


def versions(table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each metric that a figure comes in, with the rows of the targets that it applies to."""
    for metric in ("r2", "r", "balanced_accuracy", "accuracy"):
        scored = table["target"][table[metric].notna()]
        if len(scored):
            yield metric, table[table["target"].isin(scored)]


def in_chunks(items: Sequence, most: int) -> list[Sequence]:
    """As few and as even as can be."""
    size = -(-len(items) // -(-len(items) // most))
    return [items[start : start + size] for start in range(0, len(items), size)]
