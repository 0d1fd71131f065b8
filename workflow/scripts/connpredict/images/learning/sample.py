"""Choose the subjects that an atlas is learnt from. Standard library only."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from connpredict.errors import InputError, some_of
from connpredict.files import read_json, write_json
from connpredict.inputs.identifiers import without_prefix


def learning_sample(asked: int | list[str], cohort: Collection[str], record: Path) -> list[str]:
    """The named subjects, or as many as asked.

    A new atlas means reading every image again. So a choice that `record` holds stands when the
    cohort grows, and only loses those who have left it.
    """
    if isinstance(asked, list):
        named = {without_prefix(subject) for subject in asked}
        sample = [subject for subject in cohort if without_prefix(subject) in named]
        if absent := named - {without_prefix(subject) for subject in sample}:
            raise InputError(
                f"bold: atlases: the cohort has no images of {some_of(sorted(absent))} to learn "
                "from. Remove them from `subjects`."
            )
        return sorted(sample)
    earlier = read_json(record) if record.exists() else {}
    if earlier.get("asked") == asked and (remaining := set(earlier["subjects"]) & set(cohort)):
        return sorted(remaining)
    # By hash, because the first IDs often come from one site.
    return sorted(sorted(cohort, key=lambda name: hashlib.sha256(name.encode()).digest())[:asked])


def record_sample(asked: int | list[str], sample: list[str], record: Path) -> None:
    write_json(record, {"asked": asked, "subjects": sample})
