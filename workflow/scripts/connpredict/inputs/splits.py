"""A user's own splits: a table with the columns split, subject and role."""

from collections import defaultdict

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.inputs.identifiers import without_prefix
from connpredict.inputs.tables import read_table

ROLES = {"train": "train", "training": "train", "test": "test", "testing": "test"}


def read_splits(path: PathLike) -> dict[str, dict[str, list[str]]]:
    """For each split, the sorted IDs under "train" and "test". Row order doesn't matter."""
    table = read_table(path, key="subject")
    splits: dict[str, dict[str, list[str]]] = defaultdict(lambda: {"train": [], "test": []})
    seen: dict[tuple[str, str], str] = {}
    columns = (table.text(name) for name in ("split", "subject", "role"))
    for line, split, subject, word in zip(table.rows, *columns, strict=True):
        where = f"{path}, line {line}"
        if not (split and subject):
            raise InputError(f"{where}: the split or the subject is blank. Fill in every row.")
        if not (role := ROLES.get(word.casefold())):
            raise InputError(f"{where}: the role is '{word}'. Write train or test.")
        entry = (split, without_prefix(subject))
        if entry not in seen:
            seen[entry] = role
            splits[split][role].append(subject)
        elif seen[entry] != role:
            raise InputError(
                f"{where}: {subject} is in both train and test of split {split}. Remove one row."
            )
    for split, sides in splits.items():
        for role, subjects in sides.items():
            if not subjects:
                raise InputError(f"{path}: split {split} has no {role} subject. Add or remove it.")
            subjects.sort()
    return {split: splits[split] for split in sorted(splits, key=lambda name: (len(name), name))}
