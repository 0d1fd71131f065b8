"""What a training job found, as one archive."""

from collections import defaultdict

import numpy as np

from connpredict.archives import write_archive
from connpredict.config.catalog import BRAIN_MODELS, MODELS
from connpredict.design.types import Split
from connpredict.files import PathLike
from connpredict.numerics import residuals, zscore
from connpredict.training.cases import Case
from connpredict.training.fitting import Fitted
from connpredict.training.keys import Key


def keys_of(split: Split, case: Case, fitted: Fitted) -> list[Key]:
    rest = *fitted.name, fitted.model, split.n_train, split.n_test
    return [Key(column.target, column.side, *rest) for column in case.columns]


class Results:
    """Scores and predictions by split. Null statistics and patterns are summed over splits."""

    def __init__(self, n_shuffles: int) -> None:
        self._keys: dict[Key, int] = {}
        self._parts: dict[str, list[np.ndarray]] = defaultdict(list)
        self._nulls: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(n_shuffles + 1))
        self._patterns: dict[tuple, np.ndarray] = {}

    def add_scores(self, number: int, split: Split, case: Case, fitted: Fitted) -> None:
        keys = self._numbers(split, case, fitted)
        self._parts["key"].append(np.array(keys))
        self._parts["split"].append(np.full(len(keys), number))
        self._parts["scores"].append(case.truth.score(fitted.prediction))
        self._parts["observed"].append(case.truth.observed.T.ravel())
        self._parts["predicted"].append(fitted.prediction.values.T.ravel())

    def add_statistics(self, split: Split, case: Case, fitted: Fitted) -> None:
        statistics = np.nan_to_num(case.truth.statistic(fitted.prediction.values))
        keys = self._numbers(split, case, fitted)
        for key, column, statistic in zip(keys, case.columns, statistics, strict=True):
            self._nulls[key][column.shuffle] += statistic

    def add_patterns(self, split: Split, case: Case, fitted: Fitted) -> None:
        """Haufe et al. 2014: each edge's covariance with the standardised prediction.

        It is taken over test subjects, since a model that interpolates its training targets would
        show only their own correlations there.
        """
        entry, values = MODELS[fitted.model], fitted.prediction.values.astype(np.float64)
        if fitted.model not in BRAIN_MODELS or case.truth.n_classes > 2:
            return
        if entry.side and case.truth.side is not None:
            values = residuals(case.truth.side.T[..., None], values.T[..., None])[..., 0].T
        weights = (zscore(values).T / len(values)).astype(np.float32)
        keys = self._numbers(split, case, fitted)
        for member, features in fitted.members.items():
            for key, pattern in zip(keys, weights @ features.test, strict=True):
                moments = np.stack(
                    [pattern, np.square(pattern, dtype=float), pattern > 0, pattern < 0]
                )
                self._patterns[key, *member] = self._patterns.get((key, *member), 0) + moments

    def save(self, path: PathLike) -> None:
        arrays = {name: np.concatenate(parts) for name, parts in self._parts.items()}
        arrays |= {f"null{key}": null for key, null in self._nulls.items()}
        arrays |= {f"pattern{i}": moments for i, moments in enumerate(self._patterns.values())}
        about = {"keys": [*self._keys], "nulls": [*self._nulls], "patterns": [*self._patterns]}
        write_archive(path, about, arrays)

    def _numbers(self, split: Split, case: Case, fitted: Fitted) -> list[int]:
        return [self._keys.setdefault(key, len(self._keys)) for key in keys_of(split, case, fitted)]
