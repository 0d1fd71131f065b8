"""Rank a run's frames by co-fluctuation, and pick a selection's frames (Sasse et al. 2023)."""

from functools import cached_property

import numpy as np

from connpredict.config.selections import Selection
from connpredict.seeds import named_rng


def root_sum_square(zscored: np.ndarray) -> np.ndarray:
    """RSS over all edges at each frame, as ((Σz²)² − Σz⁴) / 2, without the edge time series."""
    squares = np.square(zscored, dtype=np.float64)
    sums = np.einsum("ij->i", squares)
    return np.sqrt(np.maximum(sums**2 - np.einsum("ij,ij->i", squares, squares), 0) / 2)


class RankedRun:
    """A z-scored run, frames × regions. `name` keys the draw of its random frames."""

    def __init__(self, zscored: np.ndarray, name: tuple[object, ...]) -> None:
        self.series = zscored
        self._name = name
        self._moments: dict[tuple[bool, int, int], tuple[np.ndarray, np.ndarray]] = {}

    def frames(self, selection: Selection) -> np.ndarray:
        spans = selection.spans(len(self.series))
        return np.concatenate([self._span(selection, *span) for span in spans])

    def moments(self, selection: Selection) -> tuple[np.ndarray, np.ndarray, int]:
        """Sums of products, sums, and the number of frames. Pairs of bins reuse each bin's."""
        spans = selection.spans(len(self.series))
        (products, sums), *others = (self._span_moments(selection, *span) for span in spans)
        for more_products, more_sums in others:
            products, sums = products + more_products, sums + more_sums
        return products, sums, sum(stop - start for start, stop in spans)

    def _span(self, selection: Selection, start: int, stop: int) -> np.ndarray:
        if selection.side == "all":
            return self.series
        order = self._shuffled if selection.side == "random" else self._ranked
        return self.series[order[start:stop]]

    def _span_moments(
        self, selection: Selection, start: int, stop: int
    ) -> tuple[np.ndarray, np.ndarray]:
        key = selection.side == "random", start, stop
        if key not in self._moments:
            frames = self._span(selection, start, stop)
            self._moments[key] = frames.T @ frames, np.ones(len(frames), frames.dtype) @ frames
        return self._moments[key]

    @cached_property
    def _ranked(self) -> np.ndarray:
        return np.argsort(-root_sum_square(self.series), kind="stable")

    @cached_property
    def _shuffled(self) -> np.ndarray:
        return named_rng("random frames", *self._name).permutation(len(self.series))
