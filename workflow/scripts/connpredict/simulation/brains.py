"""Simulated wiring and region time series, at any size."""

from typing import NamedTuple

import numpy as np

from connpredict.seeds import named_rng
from connpredict.simulation.people import People

N_NETWORKS = 4
PLANTED_SHARE = 0.06  # of all edges, for each trait
# Each source's spread in the mixing matrix, times the root of the number of regions.
SPREADS = {"planted": 0.42, "wiring": 0.4, "subject": 0.3, "family": 0.15, "site": 0.1}
SLOW_KERNEL = (1, 2, 2, 1)  # over frames: BOLD has little power at high frequencies


class PlantedEdges(NamedTuple):
    rows: np.ndarray  # regions, counted from 0
    columns: np.ndarray
    signs: np.ndarray  # 1 where the edge grows with the trait


def networks_of(n_regions: int) -> np.ndarray:
    """Regions 2i and 2i + 1 mirror each other, and networks are runs of such pairs."""
    return np.arange(n_regions) // 2 * N_NETWORKS // -(-n_regions // 2)


def slow_noise(n_frames: int, n_columns: int, rng: np.random.Generator) -> np.ndarray:
    """Independent float32 columns of unit variance."""
    white = rng.standard_normal((n_frames + len(SLOW_KERNEL), n_columns), np.float32)
    kernel = np.array(SLOW_KERNEL, np.float32) / np.float32(np.linalg.norm(SLOW_KERNEL))
    slow = kernel[0] * white[:n_frames]
    for lag in range(1, len(kernel)):
        slow += kernel[lag] * white[lag : lag + n_frames]
    return slow


class Brains:
    """A subject's series are noise times a symmetric mixing matrix, which all their runs share.

    To first order, an edge is twice its entry in that matrix. Subjects are counted from 0.
    """

    def __init__(self, people: People, n_regions: int, seed: int) -> None:
        self._people, self._n_regions, self._seed = people, n_regions, seed
        networks = networks_of(n_regions)
        self._same_network = np.equal.outer(networks, networks)
        rng = named_rng(seed, "planted")
        rows, columns = np.tril_indices(n_regions, -1)
        size = (len(people.traces), max(1, round(PLANTED_SHARE * len(rows))))
        self.planted = {
            trait: PlantedEdges(rows[edges], columns[edges], rng.choice([-1, 1], len(edges)))
            for trait, edges in zip(
                people.traces, np.sort(rng.choice(len(rows), size, replace=False)), strict=True
            )
        }

    def streamlines(self, subject: int) -> np.ndarray:
        """Symmetric counts with a heavy tail, and zeros between some regions."""
        counts = np.floor(20 * np.exp(1.5 * (self._wiring(subject) + self._same_network)))
        np.fill_diagonal(counts, 0)
        return counts.astype(int)

    def series(self, subject: int, n_frames: int, run: object = 0) -> np.ndarray:
        """Frames × regions in float32, each region with a variance near 1."""
        rng = named_rng(self._seed, "series", subject, run)
        return slow_noise(n_frames, self._n_regions, rng) @ self._mixing(subject)

    def _mixing(self, subject: int) -> np.ndarray:
        mixing = SPREADS["wiring"] * self._wiring(subject)
        mixing += SPREADS["subject"] * self._pattern("subject", subject)
        for group in ("family", "site"):
            mixing += SPREADS[group] * self._pattern(group, self._people.table[group][subject])
        for trait, (rows, columns, signs) in self.planted.items():
            shift = SPREADS["planted"] * self._people.traces[trait][subject] * signs
            mixing[rows, columns] += shift
            mixing[columns, rows] += shift
        mixing = mixing / np.sqrt(self._n_regions) + self._same_network * (4 / self._n_regions)
        np.fill_diagonal(mixing, 1.1)
        return (mixing / np.linalg.norm(mixing, axis=0)).astype(np.float32)

    def _wiring(self, subject: int) -> np.ndarray:
        return 0.95 * self._pattern("wiring") + 0.3 * self._pattern("wiring", subject)

    def _pattern(self, *names: object) -> np.ndarray:
        """Symmetric and standard normal, and the same whenever the names are."""
        draws = named_rng(self._seed, *names).standard_normal((self._n_regions,) * 2, np.float32)
        return (draws + draws.T) * np.float32(0.5**0.5)
