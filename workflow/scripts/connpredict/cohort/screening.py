"""Which regions and runs a cohort can use."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from connpredict.cohort.store import StoredRun, by_subject
from connpredict.errors import some_of
from connpredict.records import Exclusion, Region


def dead_in_series(series: np.ndarray) -> np.ndarray:
    """Regions that are constant or not finite."""
    with np.errstate(invalid="ignore"):
        extent = np.ptp(series, axis=0)
    return ~np.isfinite(extent) | (extent == 0)


def dead_in_edges(edges: np.ndarray, n_regions: int) -> np.ndarray:
    """Regions with no usable edge, and both ends of any other edge that isn't finite."""
    matrix = np.zeros((n_regions, n_regions))
    matrix[np.tril_indices(n_regions, -1)] = edges
    matrix += matrix.T
    finite = np.isfinite(matrix)
    dead = ~(finite & (matrix != 0)).any(axis=0)
    return dead | ~finite[~dead].all(axis=0)


def drop_duplicates(
    runs: Sequence[StoredRun], digests: Sequence[bytes]
) -> tuple[list[StoredRun], list[Exclusion]]:
    """One scan under two IDs is nobody's for sure. Under one ID, it counts once."""
    copies: dict[bytes, list[StoredRun]] = {}
    for run, digest in zip(runs, digests, strict=True):
        copies.setdefault(digest, []).append(run)
    kept, exclusions = [], []
    for same in copies.values():
        first, *others = sorted(same, key=lambda run: run.key)
        owners = sorted({run.subject for run in same})
        if len(owners) > 1:
            reason = f"identical data are filed under {some_of(owners)}"
            exclusions += [run.excluded(reason) for run in same]
        else:
            kept.append(first)
            exclusions += [run.excluded("identical to another of its runs") for run in others]
    return sorted(kept, key=lambda run: run.key), exclusions


def drop_dead_regions(
    runs: Sequence[StoredRun], regions: Sequence[Region], most_share: float
) -> tuple[list[int], list[Exclusion]]:
    """The positions of the regions to keep, and the exclusions of regions and runs."""
    subjects = by_subject(runs)
    dead_in = Counter(
        position for own in subjects.values() for position in {p for r in own for p in r.dead}
    )
    kept, exclusions = [], []
    for position, region in enumerate(regions):
        if dead_in[position] > most_share * len(subjects):
            reason = f"{_named(region)} is dead in {dead_in[position]} of {len(subjects)} subjects"
            exclusions.append(Exclusion(reason, region=region["label"]))
        else:
            kept.append(position)
    return kept, exclusions + runs_with_dead_regions(runs, regions, kept)


def runs_with_dead_regions(
    runs: Sequence[StoredRun], regions: Sequence[Region], needed: Sequence[int]
) -> list[Exclusion]:
    wanted = set(needed)
    return [
        run.excluded(f"dead (constant, not finite or not covered): {some_of(names)}")
        for run in runs
        if (names := [_named(regions[position]) for position in run.dead if position in wanted])
    ]


def _named(region: Region) -> str:
    name = "" if region["name"] == region["label"] else f" ({region['name']})"
    return f"region {region['label']}{name}"
