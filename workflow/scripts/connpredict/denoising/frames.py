"""Decide which frames of a run take part, and with which confounds."""

from typing import NamedTuple

import numpy as np

from connpredict.denoising.regressors import Columns, over_threshold, regressors, unsteady_frames
from connpredict.errors import InputError
from connpredict.records import Settings


class Frames(NamedTuple):
    steady: slice  # what is left once leading and trailing frames are dropped
    span: slice  # the same without censored ends, which would have to be extrapolated
    # For each frame of the span:
    fitted: np.ndarray  # isn't censored before the regression
    spiked: np.ndarray  # has a regressor of its own, and is censored afterwards
    confounds: np.ndarray

    @property
    def total(self) -> int:
        return self.steady.stop - self.steady.start


def plan_frames(columns: Columns, strategy: Settings, length: int) -> Frames:
    start = max(strategy["drop_first"], unsteady_frames(columns))
    steady = slice(start, max(start, length - strategy["drop_last"]))
    fitted = ~over_threshold(columns, strategy["censor"], length)
    good = start + np.flatnonzero(fitted[steady])
    span = slice(good[0], good[-1] + 1) if len(good) else slice(0, 0)
    fitted = fitted[span]
    spiked = over_threshold(columns, strategy["spikes"], length)
    confounds = []
    for name, column in regressors(columns, strategy).items():
        if np.count_nonzero(column) == 1 and column.sum() == 1:  # such as motion_outlier00
            spiked |= column == 1
        elif not np.isfinite(column[span][fitted]).all():
            raise InputError(
                f"The confound '{name}' has missing values. Mend its table or its mask, or choose "
                "a strategy without it."
            )
        else:
            confounds.append(column[span])
    spiked = spiked[span] & fitted
    spikes = np.arange(len(spiked))[:, None] == np.flatnonzero(spiked)
    return Frames(steady, span, fitted, spiked, np.column_stack([*confounds, spikes]))
