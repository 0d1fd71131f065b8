"""What the layouts share."""

from collections.abc import Callable, Collection, Iterable

from connpredict.errors import InputError, some_of


def same_label(one: object, other: object) -> bool:
    """YAML reads the label 01 as the number 1."""
    return str(one).lstrip("0") == str(other).lstrip("0")


def present(folder: str, names: Collection[str], **choices: Iterable[str]) -> dict[str, str]:
    """For each role, the path of the first of its choices that is among a folder's names."""
    found = {role: [name for name in each if name in names] for role, each in choices.items()}
    return {role: f"{folder}/{each[0]}" for role, each in found.items() if each}


def in_cohort(subjects: Collection[str], wanted: Callable[[str], bool], where: str) -> list[str]:
    kept = list(filter(wanted, subjects))
    if not kept:
        raise InputError(
            f"None of the subjects in {where} ({some_of(subjects, 3)}) is among the participants. "
            "Check `id` and `keep` under participants."
        )
    return kept
