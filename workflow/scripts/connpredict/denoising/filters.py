"""Zero-phase Butterworth filtering of many signals at once."""

from functools import lru_cache

import numpy as np
from scipy import signal

ORDER = 5
BLOCK = 32  # frames


class Butterworth:
    """What scipy.signal.sosfiltfilt gives, by matrix products that serve all signals together.

    A block of frames and the filter's state map linearly to the block's output and the next
    state. That map is found once, by filtering unit impulses.
    """

    def __init__(self, tr: float, high_pass: float | None, low_pass: float | None) -> None:
        edges = [edge for edge in (high_pass, low_pass) if edge]
        kind = "bandpass" if len(edges) == 2 else "highpass" if high_pass else "lowpass"
        sections = signal.butter(ORDER, np.squeeze(edges), kind, output="sos", fs=1 / tr)
        first_order = min((sections[:, 2] == 0).sum(), (sections[:, 5] == 0).sum())
        self.padding = int(3 * (2 * len(sections) + 1 - first_order))
        self._rest = signal.sosfilt_zi(sections).reshape(-1, 1)
        impulses = np.eye(BLOCK + len(self._rest))
        states = impulses[BLOCK:].reshape(len(sections), 2, -1)
        output, states = signal.sosfilt(sections, impulses[:BLOCK], axis=0, zi=states)
        self._step = np.vstack([output, states.reshape(len(self._rest), -1)])

    def __call__(self, series: np.ndarray) -> np.ndarray:
        """Filter frames × signals, which must be longer than `padding`."""
        pad = self.padding
        before = 2 * series[0] - series[pad:0:-1]
        after = 2 * series[-1] - series[-2 : -pad - 2 : -1]
        padded = np.vstack([before, series, after])
        self._run(padded)
        self._run(padded[::-1])
        return padded[pad:-pad]

    def _run(self, series: np.ndarray) -> None:
        work = np.zeros((len(self._step), series.shape[1]))
        work[BLOCK:] = self._rest * series[0]
        for start in range(0, len(series), BLOCK):
            block = series[start : start + BLOCK]
            work[: len(block)] = block
            work = self._step @ work
            block[:] = work[: len(block)]


butterworth = lru_cache(Butterworth)
