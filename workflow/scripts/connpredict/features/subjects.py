"""Connectomes of whole subjects: runs are averaged within sessions, then the sessions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from connpredict.cohort.store import Cohort, StoredRun
from connpredict.config.selections import parse_selection
from connpredict.features.connectomes import KINDS
from connpredict.features.frames import RankedRun
from connpredict.numerics import zscore
from connpredict.parallel import thread_map

Item = TypeVar("Item")
Recipe = tuple[str, str]  # frames, connectome kind

# The connectomes of all selections together can take tens of gigabytes.
BATCH_BYTES = 1.3e9


def subject_connectomes(
    cohort: Cohort,
    subjects: Sequence[Sequence[StoredRun]],
    recipes: Sequence[Recipe],
    seed: int,
    threads: int = 1,
    half: int | None = None,
) -> dict[Recipe, np.ndarray]:
    """Subjects × edges (or × k × k for tangent) for each recipe, in one pass over the runs.

    With `half` 0 or 1, that half of each run is treated as a run of its own.
    """
    totals = {
        (frames, kind): np.zeros((len(subjects), *KINDS[kind].shape(len(cohort.regions))), "f4")
        for frames, kind in recipes
    }

    def add_subject(row: int) -> None:
        runs_in_session = Counter(run.session for run in subjects[row])
        for run in subjects[row]:
            series = cohort.read(run)
            if half is not None:
                series = zscore(np.array_split(series, 2)[half])
            ranked = RankedRun(series, (seed, *run.key, half))
            weight = 1 / len(runs_in_session) / runs_in_session[run.session]
            for (frames, kind), total in totals.items():
                KINDS[kind].add(total[row], ranked, parse_selection(frames), weight)

    with threadpool_limits(1):
        thread_map(add_subject, range(len(subjects)), threads)
    return totals


def in_batches(items: Sequence[Item], bytes_each: float) -> Iterator[Sequence[Item]]:
    """Even batches of as many items as fit in the memory set aside for connectomes."""
    n_batches = -(-len(items) // max(1, int(BATCH_BYTES // bytes_each)))
    for batch in range(n_batches):
        yield items[len(items) * batch // n_batches : len(items) * (batch + 1) // n_batches]


def connectome_bytes(cohort: Cohort, n_subjects: int, kind: str) -> int:
    return 4 * n_subjects * int(np.prod(KINDS[kind].shape(len(cohort.regions))))
