"""Stack a cohort from time series or connectomes that are on disk."""

from collections.abc import Iterable, Iterator, Sequence

from connpredict.cohort.stacking import stack_cohort
from connpredict.files import PathLike
from connpredict.inputs.matrices import read_connectomes
from connpredict.inputs.participants import Participants
from connpredict.inputs.timeseries import read_timeseries
from connpredict.records import Exclusion, Region, RunData, Settings


def stack_files(
    found: Settings | None,
    block: Settings,
    participants: Settings,
    settings: Settings,
    index: PathLike,
) -> None:
    """`found` is None for one file with everyone's connectomes, which needs the `participants`."""
    atlas = settings["atlas"]
    regions = _regions(block["regions"].get(atlas))
    if found is None:
        known = Participants(participants)
        items = _with_absent(
            read_connectomes([], block, atlas, known.match, regions), known.subjects
        )
    elif settings["precomputed"]:
        items = read_connectomes(found["runs"], block, atlas, lambda name: name, regions)
    else:
        items = read_timeseries(found["runs"], block, regions, atlas)
    stack_cohort(items, found or {"runs": [], "exclusions": []}, regions, settings, index)


def _regions(path: str | None) -> list[Region] | None:
    if path is None:
        return None
    from connpredict.images.regions import describe_regions  # nibabel, which most jobs don't need

    return describe_regions(path)


def _with_absent(
    items: Iterable[RunData | Exclusion], subjects: Sequence[str]
) -> Iterator[RunData | Exclusion]:
    seen = set()
    for item in items:
        seen.add(item.subject)
        yield item
    yield from (Exclusion("not in the list of IDs", s) for s in subjects if s not in seen)
