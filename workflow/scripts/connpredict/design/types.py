"""A design: the subjects of an analysis, what is known of them, and their splits."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from connpredict.files import PathLike, read_json, write_json
from connpredict.numerics import one_hot

NO_SIDE = "none"
SPLIT_COLUMNS = ("targets", "n_train", "n_test", "split", "subject", "role", "simulated")


@dataclass(frozen=True)
class Variable:
    """A value for each subject, NaN where it is missing. With `levels`, the values are codes."""

    values: np.ndarray
    levels: list[str]

    @property
    def known(self) -> np.ndarray:
        return ~np.isnan(self.values)

    @property
    def codes(self) -> np.ndarray:
        """Of categories: as whole numbers, with -1 for missing."""
        return np.nan_to_num(self.values, nan=-1).astype(int)

    def regressors(self) -> np.ndarray:
        """Categories are one-hot. Those who lack the value form a category of their own."""
        if self.levels:
            return one_hot(self.values, len(self.levels))
        if self.known.all():
            return self.values[:, None]
        return np.column_stack([np.nan_to_num(self.values), ~self.known])


@dataclass(frozen=True)
class Target:
    name: str
    confounds: list[str]
    adjusted_for: list[str]  # in brain_r, besides the side information
    sides: dict[str, str]  # variables, by their label in the tables
    models: list[str]
    sample: list[int]  # the subjects who have all that it needs


@dataclass(frozen=True)
class Split:
    name: str
    n_train: int  # nominal: the same for all splits of a scheme
    n_test: int
    train: list[int]
    test: list[int]
    targets: list[str]


@dataclass(frozen=True)
class Design:
    """Subjects are sorted by ID, and known elsewhere by their position."""

    subjects: list[str]
    variables: dict[str, Variable]
    targets: dict[str, Target]
    splits: list[Split]
    final_splits: list[Split]  # everyone with the target, against those without
    site: str | None
    group: str | None
    family: str | None
    simulated: str  # what is, for the column of that name

    def regressors(self, names: list[str]) -> np.ndarray:
        nothing = np.empty((len(self.subjects), 0))
        return np.hstack([nothing, *(self.variables[name].regressors() for name in names)])

    def codes(self, name: str | None) -> np.ndarray | None:
        return self.variables[name].codes if name else None

    def split_rows(self) -> Iterator[list]:
        for split in self.splits:
            scheme = ", ".join(split.targets), split.n_train, split.n_test, split.name
            for role, rows in (("train", split.train), ("test", split.test)):
                yield from ([*scheme, self.subjects[row], role, self.simulated] for row in rows)

    def save(self, path: PathLike) -> None:
        content = {
            "variables": {k: [v.values.tolist(), v.levels] for k, v in self.variables.items()},
            "targets": {name: asdict(target) for name, target in self.targets.items()},
            "splits": [vars(split) for split in self.splits],
            "final_splits": [vars(split) for split in self.final_splits],
        }
        write_json(path, vars(self) | content)

    @classmethod
    def load(cls, path: PathLike) -> "Design":
        stored: dict[str, Any] = read_json(path)
        content: dict[str, Any] = {
            "variables": {k: Variable(np.array(v), n) for k, (v, n) in stored["variables"].items()},
            "targets": {name: Target(**target) for name, target in stored["targets"].items()},
            "splits": [Split(**split) for split in stored["splits"]],
            "final_splits": [Split(**split) for split in stored["final_splits"]],
        }
        return cls(**stored | content)
