"""Co-fluctuation and connectomes of a single run, for use from Python."""

import numpy as np
from numpy.typing import ArrayLike

from connpredict.cohort.screening import dead_in_series
from connpredict.config.selections import parse_selection
from connpredict.errors import InputError, some_of
from connpredict.features.connectomes import KINDS
from connpredict.features.frames import RankedRun, root_sum_square
from connpredict.numerics import zscore


def cofluctuation(series: ArrayLike) -> np.ndarray:
    """The root sum of squares of the edge time series, for each frame of frames × regions."""
    return root_sum_square(_zscored(series))


def connectome(
    series: ArrayLike,
    frames: str = "all",
    kind: str = "correlation",
    min_frames: int = 10,
    random_state: int = 0,
) -> np.ndarray:
    """The edges of one run of frames × regions, in `numpy.tril_indices(k, -1)` order.

    `frames` is all, or a selection such as bin7of20, bin1and5of20, high5, low5 or random5.
    `kind` is correlation (Pearson) or partial. `random_state` seeds the random selections.
    """
    if kind not in ("correlation", "partial"):
        raise InputError(f"kind '{kind}' isn't defined for one run. Use correlation or partial.")
    zscored, selection = _zscored(series), parse_selection(frames)
    if (size := selection.size(len(zscored))) < min_frames:
        raise InputError(
            f"{frames} holds {size} of {len(zscored)} frames, and min_frames is {min_frames}. "
            f"It needs a run of {selection.shortest_run(min_frames)} frames, or a lower min_frames."
        )
    edges = np.zeros(KINDS[kind].shape(zscored.shape[1]))
    KINDS[kind].add(edges, RankedRun(zscored, (random_state,)), selection, 1.0)
    return edges


def _zscored(series: ArrayLike) -> np.ndarray:
    values = np.ascontiguousarray(series, dtype=np.float64)
    if values.ndim != 2 or min(values.shape) < 2:
        raise InputError(f"series has the shape {values.shape}. Give frames × regions, 2 or more.")
    if (dead := np.flatnonzero(dead_in_series(values))).size:
        raise InputError(f"The columns {some_of(dead)} are constant or not finite. Remove them.")
    return zscore(values)
