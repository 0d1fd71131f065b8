"""Detrend, filter, regress and censor: pure functions on frames × signals."""

import numpy as np
from scipy import linalg
from scipy.interpolate import make_interp_spline

from connpredict.denoising.filters import Butterworth

# Relative to a signal's size, what is left below these is rounding, not signal.
REGION_NOISE = 1e-7  # regions are stored as float32
CONFOUND_NOISE = 1e-11


def clean(
    series: np.ndarray,
    confounds: np.ndarray,
    kept: np.ndarray,
    detrend: bool,
    band: Butterworth | None,
) -> np.ndarray:
    """The kept frames, centred, with NaN for a signal of which nothing is left.

    Confounds pass through the same steps as the signals, so regression brings nothing back.
    Frames that aren't `kept` are bridged for the filter and take no other part. With a filter,
    the first and the last frame must be kept.
    """
    regions = series.shape[1]
    both = np.hstack([series, confounds], dtype=float)
    times = np.flatnonzero(kept)
    if not kept.all():
        both = both[kept]
    size = np.maximum(both.max(axis=0), -both.min(axis=0))
    both -= both.mean(axis=0)
    if band and not kept.all():
        both, times = _bridged(both, kept), np.arange(len(kept))
    if detrend:
        both = without_trend(both, times)
    if band:
        both = band(both) if kept.all() else band(both)[kept]
        both -= both.mean(axis=0)
    values, basis = both[:, :regions], _basis(both[:, regions:], size[regions:])
    values = values - basis @ (basis.T @ values)
    values[:, _spread(values) <= REGION_NOISE * size[:regions]] = np.nan
    return values


def without_trend(series: np.ndarray, times: np.ndarray) -> np.ndarray:
    line = np.linalg.qr(np.column_stack([np.ones(len(times)), times]))[0].astype(series.dtype)
    return series - line @ (line.T @ series)


def _bridged(known: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """All frames, with a cubic spline through the gaps."""
    spline = make_interp_spline(np.flatnonzero(kept), known, check_finite=False)
    whole = np.empty((len(kept), known.shape[1]))
    whole[kept], whole[~kept] = known, spline(np.flatnonzero(~kept))
    return whole


def _basis(confounds: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Orthonormal columns that span the confounds, without the empty and the repeated ones."""
    spread = _spread(confounds)
    alive = spread > CONFOUND_NOISE * size
    if not alive.any():
        return confounds[:, :0]
    scaled = confounds[:, alive] / (spread[alive] * np.sqrt(len(confounds)))
    basis, triangle, _ = linalg.qr(scaled, mode="economic", pivoting=True, check_finite=False)
    return basis[:, np.abs(np.diag(triangle)) > CONFOUND_NOISE]


def _spread(centred: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(centred))
