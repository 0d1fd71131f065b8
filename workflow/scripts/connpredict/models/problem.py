"""What a model is given, and what it returns. Neither has a place for test targets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np


class EnsembleSize(NamedTuple):
    learners: int = 1000
    features: int = 1000
    components: int = 10


@dataclass(frozen=True)
class Problem:
    """Several targets to predict in one split. Arrays have one column for each.

    Side information is signed so that it correlates positively with the training target.
    """

    targets: np.ndarray  # training subjects × columns; classes are coded 0, 1, ...
    side: np.ndarray | None = None  # training subjects, then test subjects, × columns
    covariates: np.ndarray | None = None  # columns × training and test subjects × regressors
    n_classes: int = 0
    groups: np.ndarray | None = None  # of the training subjects, for inner loops
    seeds: Sequence[int] = (0,)  # one for each column
    fold_seed: int = 0
    ensemble: EnsembleSize = field(default_factory=EnsembleSize)
    threads: int = 1
    in_permutation_test: bool = False

    @property
    def n_train(self) -> int:
        return len(self.targets)

    @property
    def known_side(self) -> np.ndarray:
        assert self.side is not None, "the config lets no semi-blind model run without it"
        return self.side


class Prediction(NamedTuple):
    values: np.ndarray  # test subjects × columns
    details: dict[str, np.ndarray] = {}  # noqa: RUF012 (never changed). One value for each column
    margins: np.ndarray | None = None  # half-widths of 90% intervals, one for each column
