"""A stacked cohort on disk: one flat file of float32 rows, and an index of its runs."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from connpredict.archives import read_archive
from connpredict.files import PathLike
from connpredict.records import Exclusion, Region, Settings

RunKey = tuple[str, str, str]


class StoredRun(NamedTuple):
    subject: str
    session: str
    run: str
    start: int  # row in the flat file
    frames: int
    dead: list[int]  # positions of regions
    quality: dict[str, float]

    @property
    def key(self) -> RunKey:
        return self.subject, self.session, self.run

    def excluded(self, reason: str) -> Exclusion:
        return Exclusion(reason, *self.key)


def values_path(index: PathLike) -> Path:
    return Path(index).with_suffix(".f32")


class Cohort:
    """The usable runs and regions of one atlas and denoising strategy."""

    def __init__(self, index: PathLike) -> None:
        about, arrays = read_archive(index)
        self._path = values_path(index)
        self._displacement = arrays["displacement"]
        self.precomputed: bool = about["precomputed"]
        self.origin: Settings = about["origin"]  # the atlas and the preprocessing
        self.all_regions: list[Region] = about["regions"]
        self.all_runs = [StoredRun(*run) for run in about["runs"]]
        self.exclusions = [Exclusion(*exclusion) for exclusion in about["exclusions"]]
        self.use_regions(about["kept_regions"])

    def use_regions(self, positions: Sequence[int]) -> None:
        """Work with these regions only, and with the runs in which all of them are alive."""
        self.positions = np.array(positions, dtype=int)
        self.regions = [self.all_regions[position] for position in positions]
        wanted = set(positions)
        self.runs = [run for run in self.all_runs if wanted.isdisjoint(run.dead)]
        n_regions = len(self.all_regions)
        self._width = n_regions * (n_regions - 1) // 2 if self.precomputed else n_regions
        self._columns = self.edge_positions() if self.precomputed else self.positions

    def edge_positions(self) -> np.ndarray:
        """Where the edges between the regions in use stand among the edges of all regions."""
        rows, columns = (self.positions[i] for i in np.tril_indices(len(self.positions), -1))
        return rows * (rows - 1) // 2 + columns

    def read(self, run: StoredRun) -> np.ndarray:
        """Frames × regions, z-scored; or one row of edges if the connectomes are precomputed."""
        # Read, not mapped: a mapped file would count towards every job's memory.
        values = np.fromfile(
            self._path, np.float32, run.frames * self._width, offset=4 * run.start * self._width
        ).reshape(run.frames, self._width)
        return values if len(self._columns) == self._width else values.take(self._columns, axis=1)

    def displacement(self, run: StoredRun) -> np.ndarray:
        """Framewise displacement, NaN where it isn't known."""
        return self._displacement[run.start : run.start + run.frames]


def by_subject(runs: Iterable[StoredRun]) -> dict[str, list[StoredRun]]:
    grouped: dict[str, list[StoredRun]] = {}
    for run in sorted(runs, key=lambda run: run.key):
        grouped.setdefault(run.subject, []).append(run)
    return grouped


def mean_motion(runs: Iterable[StoredRun]) -> dict[str, float]:
    """Each subject's mean framewise displacement, where it was measured."""
    measured = by_subject(run for run in runs if "motion" in run.quality)
    return {s: float(np.mean([r.quality["motion"] for r in own])) for s, own in measured.items()}
