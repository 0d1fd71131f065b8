"""Outer splits. Each draw is keyed by its name, so targets with the same subjects share splits."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from connpredict.design.folds import assign_folds
from connpredict.design.types import Variable
from connpredict.errors import InputError
from connpredict.seeds import named_rng

ATTEMPTS = 20


class Drawn(NamedTuple):
    name: str
    train: np.ndarray
    test: np.ndarray


def random_pairs(
    sample: np.ndarray, groups: np.ndarray | None, sizes: list[int], repeats: int, seed: int
) -> Iterator[Drawn]:
    """Exactly the sizes asked for. Where a group has to be cut, the rest of it sits out."""
    n_train, n_test = sizes
    group_of = np.unique(sample if groups is None else groups[sample], return_inverse=True)[1]
    members = np.split(sample[np.argsort(group_of)], np.cumsum(np.bincount(group_of))[:-1])
    for repeat in range(repeats):
        rng = named_rng(seed, "sizes", n_train, n_test, repeat)
        for _ in range(ATTEMPTS):
            shuffled = [np.sort(members[group]) for group in rng.permutation(len(members))]
            test, rest = _fill(shuffled, n_test, rng)
            train, _ = _fill(rest, n_train, rng)
            if len(train) == n_train:
                break
        else:
            raise InputError(
                f"{n_train} training and {n_test} test subjects can't be drawn from "
                f"{len(members)} groups without sharing one. Ask for smaller splits."
            )
        yield Drawn(str(repeat), train, test)


def _fill(
    groups: list[np.ndarray], size: int, rng: np.random.Generator
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Take groups in turn, and return their members and the groups that are left."""
    taken: list[int] = []
    left = []
    for group in groups:
        if len(taken) + len(group) <= size:
            taken += group.tolist()
        else:
            left.append(group)
    if len(taken) < size and left:
        taken += rng.choice(left.pop(0), size - len(taken), replace=False).tolist()
    return np.sort(taken), left


def k_fold(
    sample: np.ndarray,
    groups: np.ndarray | None,
    classes: np.ndarray | None,
    n_folds: int,
    repeats: int,
    seed: int,
) -> Iterator[Drawn]:
    own_groups, own_classes = (None if a is None else a[sample] for a in (groups, classes))
    if own_groups is not None and (n_groups := len(np.unique(own_groups))) < n_folds:
        raise InputError(
            f"{n_folds} folds need as many groups, and there are {n_groups}. Ask for fewer folds."
        )
    for repeat in range(repeats):
        rng = named_rng(seed, "folds", n_folds, repeat)
        folds = assign_folds(len(sample), n_folds, rng, own_groups, own_classes)
        for fold in range(n_folds):
            yield Drawn(str(repeat * n_folds + fold), sample[folds != fold], sample[folds == fold])


def leave_out(sample: np.ndarray, column: Variable, families: np.ndarray | None) -> Iterator[Drawn]:
    """Each value in turn. Relatives of those who are held out don't train either."""
    codes = column.values[sample]
    for code in np.unique(codes):
        train, test = sample[codes != code], sample[codes == code]
        if families is not None:
            train = train[~np.isin(families[train], families[test])]
        yield Drawn(column.levels[int(code)], train, test)


def from_table(
    sample: np.ndarray, groups: np.ndarray | None, table: Mapping[str, Mapping[str, list[int]]]
) -> Iterator[Drawn]:
    for name, roles in table.items():
        train, test = (np.intersect1d(sample, roles[r]).astype(int) for r in ("train", "test"))
        if np.isin(train, test).any():
            raise InputError(f"split {name} of the table has a subject on both sides. Remove one.")
        if groups is not None and np.isin(groups[train], groups[test]).any():
            raise InputError(
                f"split {name} of the table has members of one group on both sides. Mend the "
                "table, or set splits.group to false if that is meant."
            )
        yield Drawn(name, train, test)
