"""Which column of a file holds which region."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from connpredict.errors import InputError, some_of
from connpredict.inputs.text import UnreadableFile
from connpredict.limits import check_limit
from connpredict.records import Region

Labels = tuple[str, ...]


def by_position(count: int) -> Labels:
    return tuple(str(number) for number in range(1, count + 1))


@cache
def labels_of(header: Labels, count: int) -> Labels:
    """#1 is 1. A file without a header, or with the one that pandas makes up, counts from 1."""
    bare = (name.lstrip("#").strip() for name in header)
    labels = tuple(re.sub(r"^0*(\d+)(\.0*)?$", r"\1", name) for name in bare)
    return labels if labels and labels != ("0", *by_position(count - 1)) else by_position(count)


@cache
def only_counts(labels: Labels) -> bool:
    """Whether labels run 1, 2, 3 (or V1, V2, V3), and so can't show which region is lacking."""
    stem = labels[0].rstrip("0123456789")
    numbers = [label.removeprefix(stem).lstrip("0") for label in labels]
    from_zero = ["", *by_position(len(labels))]
    return numbers in (from_zero[:-1], from_zero[1:])


class CohortRegions:
    """The regions that every run is given, from the atlas or else from a sample of the files."""

    def __init__(
        self, sample: Sequence[Labels], atlas: Sequence[Region] | None, drop: Collection[str] = ()
    ) -> None:
        self._drop = drop
        usual = max(Counter(sample).items(), key=lambda item: (item[1], len(item[0])))[0]
        check_limit(len(usual), "regions", "The files", "Check `orientation` and the atlas.")
        self._usual = usual
        alike = [labels for labels in dict.fromkeys(sample) if self._is_alike(labels)]
        self.labels = tuple(name for name in _merged(usual, alike) if name not in drop)
        self._in_files = self.labels
        if atlas:
            self._in_files = self._as_the_files_name(atlas)
            self.labels = tuple(region["label"] for region in atlas)

    def columns(self, labels: Labels, path: str) -> list[int] | None:
        """For each region its column, or -1 if the file lacks it. None if all are in place."""
        if twice := [label for label, count in Counter(labels).items() if count > 1]:
            raise UnreadableFile(f"{path} names several regions '{twice[0]}'. Give each its own.")
        if labels == self._in_files:
            return None
        if not self._is_alike(labels):
            raise UnreadableFile(
                f"{path} has {len(labels)} regions ({some_of(labels, 3)}), which don't match the "
                f"cohort's {len(self._usual)} ({some_of(self._usual, 3)}). Write it like the rest."
            )
        position = {label: column for column, label in enumerate(labels)}
        return [position.get(label, -1) for label in self._in_files]

    def _is_alike(self, labels: Labels) -> bool:
        kept, usual = ({*names} - {*self._drop} for names in (labels, self._usual))
        if only_counts(labels):
            return kept == usual or (usual < kept and not only_counts(self._usual))
        return 2 * len(kept & usual) > max(len(kept), len(usual))

    def _as_the_files_name(self, atlas: Sequence[Region]) -> Labels:
        found = set(self.labels)
        names = tuple(region["name"] for region in atlas)
        keys = tuple(region["label"] for region in atlas)
        counted = only_counts(self._usual)
        for naming in (keys, names):
            if found <= set(naming) and (len(found) == len(atlas) or not counted):
                return naming
        unknown = [label for label in self.labels if label not in {*keys, *names}]
        if len(found) == len(atlas) and (counted or len(unknown) == len(found)):
            return self.labels  # nothing but the order ties them
        raise InputError(
            f"The files have {len(found)} regions, and the table under `regions` has {len(atlas)}"
            + (f", without {some_of(unknown, 5)}" if unknown else "")
            + ". Give the table of this atlas, or list stray columns under `drop`."
        )


def _merged(usual: Labels, others: Sequence[Labels]) -> list[str]:
    """All labels, each new one placed after its neighbour, so that the atlas's order holds."""
    merged = list(usual)
    for labels in others:
        for position, label in enumerate(labels):
            if label not in merged:
                merged.insert(merged.index(labels[position - 1]) + 1 if position else 0, label)
    return merged
