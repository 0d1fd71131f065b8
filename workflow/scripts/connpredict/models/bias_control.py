"""Find the α at which a semi-blind ensemble has no bias."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

TOLERANCE = 0.02
# The first learners alone, each time with the bias from which the next step's α is extrapolated.
PILOTS = {24: 0.06, 300: 0.04}
MOST_ALPHA = 100.0  # the sigmoid is a step by then
MOST_FITS = 6  # of each size
TYPICAL_ALPHA = 0.3
TYPICAL_SLOPE = 1.5  # of the bias against α / (1 + α), along which it is nearly straight


class Trial(NamedTuple):
    alpha: float
    bias: float
    values: np.ndarray


def control_bias(fit: Callable[[int, float], Trial], learners: int) -> Trial:
    """The first whole ensemble within TOLERANCE, or else the closest. Smaller ones aim it.

    `fit` takes a number of learners and an α.
    """
    alpha, slope = TYPICAL_ALPHA, TYPICAL_SLOPE
    for size, tolerance in PILOTS.items():
        if 2 * size < learners:
            trials = _search(partial(fit, size), alpha, slope, tolerance)
            alpha = _aim(trials, slope := _slope(trials, slope))
    return _closest(_search(partial(fit, learners), alpha, slope, TOLERANCE))


def _search(
    fit: Callable[[float], Trial], alpha: float, slope: float, tolerance: float
) -> list[Trial]:
    trials = [fit(alpha)]
    while abs(trials[-1].bias) > tolerance and len(trials) < MOST_FITS:
        alpha = _aim(trials, slope := _slope(trials, slope))
        if any(alpha == trial.alpha for trial in trials):  # the root lies past an end of the range
            break
        trials.append(fit(alpha))
    return trials


def _aim(trials: list[Trial], slope: float) -> float:
    """The next α: between the trials that bracket the root, or along the slope towards it."""
    under = [trial for trial in trials if trial.bias < 0]
    over = [trial for trial in trials if trial.bias >= 0]
    if under and over:
        low, high = _closest(under), _closest(over)
        position = float(np.interp(0, [low.bias, high.bias], [_position(low), _position(high)]))
    else:
        furthest = max(under, key=_position) if under else min(over, key=_position)
        position = _position(furthest) - furthest.bias / slope
    return float(np.clip(position / max(1 - position, 1e-9), 0, MOST_ALPHA))


def _slope(trials: list[Trial], fallback: float) -> float:
    if len(trials) < 2:
        return fallback
    first, last = trials[0], trials[-1]
    return max((last.bias - first.bias) / (_position(last) - _position(first)), 0.05)


def _position(trial: Trial) -> float:
    return trial.alpha / (1 + trial.alpha)


def _closest(trials: list[Trial]) -> Trial:
    return min(trials, key=lambda trial: abs(trial.bias))
