"""Stack the runs of a cohort into one store, in a single pass."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import numpy as np

from connpredict.archives import write_archive
from connpredict.cohort import screening
from connpredict.cohort.store import StoredRun, values_path
from connpredict.errors import InputError
from connpredict.files import PathLike, atomic
from connpredict.jobs import progress
from connpredict.limits import check_limit
from connpredict.numerics import zscore
from connpredict.records import Exclusion, Region, RunData, Settings

FEWEST_REGIONS = 3


class _Stack:
    """Appends runs to the flat file, and keeps what the index needs of each."""

    def __init__(self, stream: BinaryIO, precomputed: bool) -> None:
        self.stream, self.precomputed = stream, precomputed
        self.labels: tuple[str, ...] = ()
        self.runs: list[StoredRun] = []
        self.digests: list[bytes] = []
        self.displacements: list[np.ndarray] = []
        self.exclusions: list[Exclusion] = []

    def add(self, item: RunData) -> None:
        key = item.subject, item.session, item.run
        check_limit(len(item.regions), "regions", item.subject, "Use a coarser atlas.")
        self.labels = item.regions
        if self.precomputed:
            dead = screening.dead_in_edges(item.values[0], len(item.regions))
            values = np.nan_to_num(item.values.astype(np.float32), posinf=0, neginf=0)
        else:
            dead = screening.dead_in_series(item.values)
            values = _standardised(item.values, dead)
        # Left in, a few empty scans would take every region down with them.
        if dead.mean() > 0.5:
            reason = f"{dead.sum()} of {len(dead)} regions are constant, not finite or not covered"
            self.exclusions.append(Exclusion(reason, *key))
            return
        start = self.runs[-1].start + self.runs[-1].frames if self.runs else 0
        dead_positions = np.flatnonzero(dead).tolist()
        self.runs.append(StoredRun(*key, start, len(values), dead_positions, item.quality))
        self.digests.append(hashlib.sha1(values.data, usedforsecurity=False).digest())
        known = item.displacement
        self.displacements.append(np.full(len(values), np.nan) if known is None else known)
        self.stream.write(values.data)


def stack_cohort(
    items: Iterable[RunData | Exclusion],
    found: Settings,
    regions: Sequence[Region] | None,
    settings: Settings,
    index: PathLike,
) -> None:
    """`items` are read from the runs in `found`. `settings` are from `store_settings`."""
    with atomic(values_path(index)) as draft, draft.open("wb") as stream:
        stack = _Stack(stream, settings["precomputed"])
        stack.exclusions += [Exclusion(*row) for row in found["exclusions"]]
        for item in progress(items, len(found["runs"]), "Runs"):
            if isinstance(item, Exclusion):
                stack.exclusions.append(item)
            else:
                stack.add(item)
        runs, copies = screening.drop_duplicates(stack.runs, stack.digests)
        described = _describe(stack.labels, regions or [])
        kept, dead = screening.drop_dead_regions(runs, described, settings["dead_region_share"])
        exclusions = stack.exclusions + copies + dead
        wanted = set(kept)
        _check_enough([r for r in runs if wanted.isdisjoint(r.dead)], exclusions, kept, settings)
    about = {
        "precomputed": settings["precomputed"],
        "origin": settings["origin"],
        "regions": described,
        "kept_regions": kept,
        "runs": runs,
        "exclusions": exclusions,
    }
    write_archive(index, about, {"displacement": np.concatenate(stack.displacements, dtype="f4")})


def _standardised(series: np.ndarray, dead: np.ndarray) -> np.ndarray:
    alive = series.astype(np.float64, order="C")  # raw intensities dwarf their fluctuations
    alive[:, dead] = 0
    return zscore(alive).astype(np.float32)


def _describe(labels: Sequence[str], known: Sequence[Region]) -> list[Region]:
    by_label = {region["label"]: region for region in known}
    return [
        by_label.get(label) or Region(label=label, name=label, network="", position=None)
        for label in labels
    ]


def _check_enough(
    usable: Sequence[StoredRun],
    exclusions: Sequence[Exclusion],
    regions: Sequence[int],
    settings: Settings,
) -> None:
    subjects = {run.subject for run in usable}
    lost = {e.subject: e.reason for e in exclusions if e.subject and e.subject not in subjects}
    if not subjects or (len(lost) > len(subjects) and not settings["allow_missing"]):
        commonest = Counter(lost.values()).most_common(3)
        examples = {reason: subject for subject, reason in lost.items()}
        raise InputError(
            f"atlas {settings['atlas']}: {len(lost)} of {len(lost) + len(subjects)} subjects "
            "have no usable data. For example:\n"
            + "".join(f"  {examples[reason]}: {reason}\n" for reason, _ in commonest)
            + "Mend the files or the settings, or set allow_missing: true to go on with the rest."
        )
    if len(regions) < FEWEST_REGIONS:
        raise InputError(
            f"atlas {settings['atlas']}: only {len(regions)} regions are alive in enough subjects. "
            "Check the atlas and the data, or raise dead_region_share."
        )
