"""All the stores that one analysis or measure reads, and the runs that they have in common."""

from collections.abc import Mapping, Sequence

import numpy as np

from connpredict.cohort.store import Cohort, RunKey, StoredRun, by_subject, mean_motion
from connpredict.cohort.structure import Structure
from connpredict.config.selections import parse_selection
from connpredict.errors import InputError
from connpredict.records import Exclusion, Settings


class Sources:
    """Feature sets that are compared must come from the same runs of the same subjects."""

    def __init__(
        self,
        cohorts: Mapping[tuple[str, str], Cohort],
        structures: Mapping[str, str],
        exclusions: Sequence[Exclusion] = (),
    ) -> None:
        """`cohorts` are by atlas and denoising strategy, the paths of `structures` by atlas."""
        self.cohorts = cohorts
        self._structures = {atlas: Structure(path) for atlas, path in structures.items()}
        self.exclusions = list(exclusions)
        usable = [{run.key for run in cohort.runs} for cohort in self.cohorts.values()]
        self._keys: set[RunKey] = set.intersection(*usable)
        reason = "unusable with another atlas or denoising strategy that is compared here"
        self.exclude([Exclusion(reason, *key) for key in sorted(set.union(*usable) - self._keys)])
        for structure in self._structures.values():
            self.exclude(structure.missing(self.subjects))

    @property
    def subjects(self) -> list[str]:
        return sorted({subject for subject, _, _ in self._keys})

    def runs(self, atlas: str, denoise: str) -> dict[str, list[StoredRun]]:
        return by_subject(run for run in self.cohorts[atlas, denoise].runs if run.key in self._keys)

    def structural_edges(self, atlas: str, denoise: str, subjects: Sequence[str]) -> np.ndarray:
        """Subjects × the edges between the regions that this store uses."""
        positions = self.cohorts[atlas, denoise].edge_positions()
        return self._structures[atlas].edges(subjects).take(positions, axis=1)

    def exclude(self, exclusions: Sequence[Exclusion]) -> None:
        """An exclusion that names no session and no run takes the whole subject."""
        gone = {(e.subject, e.session, e.run) for e in exclusions}
        self._keys = {k for k in self._keys if k not in gone and (k[0], "", "") not in gone}
        self.exclusions += exclusions

    def require_frames(self, selections: Sequence[str], min_frames: int, parts: int = 1) -> None:
        """Exclude the runs too short for any of the selections, once cut into `parts`."""
        lengths = {name: parse_selection(name).shortest_run(min_frames) for name in selections}
        hardest = max(lengths, key=lengths.__getitem__)
        needed = lengths[hardest] * parts
        for cohort in self.cohorts.values():
            self.exclude(
                [
                    run.excluded(
                        f"{run.frames} frames, and the selection {hardest} needs a run of {needed} "
                        f"to hold min_frames = {min_frames}"
                    )
                    for run in cohort.runs
                    if run.frames < needed and run.key in self._keys and not cohort.precomputed
                ]
            )
        if not self._keys:
            raise InputError(
                f"no run is left. The last to go: {self.exclusions[-1].reason}. "
                "If runs are too short, ask for fewer bins or lower min_frames."
            )

    def motion(self) -> dict[str, float]:
        return mean_motion(r for r in self.cohorts[min(self.cohorts)].runs if r.key in self._keys)


def open_cohorts(paths: Settings) -> dict[tuple[str, str], Cohort]:
    by_atlas = paths["cohorts"].items()
    return {(atlas, name): Cohort(path) for atlas, own in by_atlas for name, path in own.items()}


def open_sources(paths: Settings, settings: Settings) -> Sources:
    """The stores under `paths`, without the runs too short for the `frames` of `settings`."""
    sources = Sources(open_cohorts(paths), paths["structures"])
    sources.require_frames(settings["frames"], settings["min_frames"])
    return sources
