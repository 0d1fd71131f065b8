"""The structural connectomes of a cohort."""

from collections.abc import Iterable, Sequence

import numpy as np

from connpredict.archives import read_archive, write_archive
from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.records import Exclusion, RunData


def stack_structure(items: Iterable[RunData | Exclusion], path: PathLike) -> None:
    """Keep each subject's edges, averaged if there are several matrices."""
    found: dict[str, list[np.ndarray]] = {}
    faults: dict[str, str] = {}
    for item in items:
        if isinstance(item, Exclusion):
            faults[item.subject] = item.reason
        else:
            found.setdefault(item.subject, []).append(item.values[0].astype(np.float32))
    if len(faults) > len(found) or not found:
        example = next(iter(faults.values()), "none belongs to a participant")
        raise InputError(
            f"Most structural matrices can't be used. For example: {example}. "
            "Check that structure.files names matrices of the same atlas."
        )
    subjects = sorted(found)
    edges = np.stack([np.mean(found[subject], axis=0) for subject in subjects])
    write_archive(path, {"subjects": subjects, "faults": faults}, {"edges": edges})


class Structure:
    def __init__(self, path: PathLike) -> None:
        about, arrays = read_archive(path)
        self._rows = {subject: row for row, subject in enumerate(about["subjects"])}
        self._faults: dict[str, str] = about["faults"]
        self._edges = arrays["edges"]

    def missing(self, subjects: Iterable[str]) -> list[Exclusion]:
        return [
            Exclusion(self._faults.get(subject, "no structural matrix"), subject)
            for subject in subjects
            if subject not in self._rows
        ]

    def edges(self, subjects: Sequence[str]) -> np.ndarray:
        return self._edges[[self._rows[subject] for subject in subjects]]
