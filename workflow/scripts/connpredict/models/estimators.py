"""The ensembles and the stacked models, in scikit-learn's conventions."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.metrics import r2_score
from sklearn.utils import check_array, check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import threadpool_limits

from connpredict.config.catalog import BATCH
from connpredict.errors import InputError
from connpredict.features.edges import EdgeTable, SplitFeatures, standardise_rows
from connpredict.models.ensembles import blind_coefficients, semi_blind
from connpredict.models.problem import EnsembleSize, Problem
from connpredict.models.stack import fit_stack
from connpredict.numerics import correlate, side_signs

_FLOATS = [np.float32, np.float64]


def _checked_side(side: ArrayLike | None, n_subjects: int) -> np.ndarray:
    if side is None:
        raise InputError("A semi-blind model needs side=, with a number for each subject.")
    values = check_array(side, ensure_2d=False, dtype=np.float64, input_name="side")
    if values.shape not in ((n_subjects,), (n_subjects, 1)):
        raise InputError(f"side has the shape {values.shape}. Give {n_subjects} numbers.")
    return values.reshape(-1, 1)


class _Regressor(RegressorMixin, BaseEstimator):
    standardize: bool

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        edges, target = validate_data(
            self, X, y, dtype=_FLOATS, y_numeric=True, ensure_min_samples=3,
            ensure_min_features=3 if self.standardize else 1,
        )  # fmt: skip
        return edges, target.astype(np.float64)[:, None]

    def _new_data(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=_FLOATS, reset=False)

    def _features(self, edges: np.ndarray, n_train: int) -> SplitFeatures:
        table = EdgeTable(edges.astype(np.float32, order="C"), self.standardize)
        return SplitFeatures(table, np.arange(len(edges)), n_train)

    def _weighted(self, edges: np.ndarray, weights: np.ndarray) -> np.ndarray:
        edges = edges.astype(np.float64)
        return (standardise_rows(edges) if self.standardize else edges) @ weights


class _NeedsSide:
    def score(
        self: Any, X: Any, y: ArrayLike, sample_weight: Any = None, *, side: Any = None
    ) -> float:
        """R² of the predictions."""
        return r2_score(y, self.predict(X, side=side), sample_weight=sample_weight)


class _Ensemble(_Regressor):
    def __init__(
        self,
        n_learners: int = 1000,
        n_features: int = 1000,
        n_components: int = 10,
        *,
        standardize: bool = True,
        random_state: Any = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.n_learners, self.n_features, self.n_components = n_learners, n_features, n_components
        self.standardize, self.random_state, self.n_jobs = standardize, random_state, n_jobs

    def _problem(self, target: np.ndarray, side: np.ndarray | None = None) -> Problem:
        names = "n_learners", "n_features", "n_components"
        size = [check_scalar(getattr(self, name), name, Integral, min_val=1) for name in names]
        return Problem(
            target,
            side,
            seeds=[self.seed_],
            ensemble=EnsembleSize(*map(int, size)),
            threads=effective_n_jobs(self.n_jobs),
        )

    def _draw_seed(self) -> None:
        self.seed_ = int(check_random_state(self.random_state).randint(2**31 - 1))


class BlindEnsemble(_Ensemble):
    """The mean of many PLS regressions, each on edges drawn uniformly with replacement (bml_el).

    X is subjects × edges. With `standardize`, each subject's edges are z-scored first, and `coef_`
    and `intercept_` apply to those. Results don't depend on `n_jobs`.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        edges, target = self._training_data(X, y)
        self._draw_seed()
        features = self._features(edges, len(edges))
        self.coef_ = blind_coefficients(features, self._problem(target), 0).astype(np.float64)
        self.intercept_ = float(target.mean() - features.table.shift @ self.coef_)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self._weighted(self._new_data(X), self.coef_) + self.intercept_


class SemiBlindEnsemble(_NeedsSide, _Ensemble):
    """A BlindEnsemble whose edges are chosen with the help of side information (sml_el).

    The choice depends on the batch to predict, so the learners are fitted in `predict`, which needs
    30 subjects or more. It sets `alpha_`, `bias_` and `converged_`. A number for `alpha` turns the
    bias control off.
    """

    def __init__(
        self,
        n_learners: int = 1000,
        n_features: int = 1000,
        n_components: int = 10,
        *,
        alpha: float | None = None,
        standardize: bool = True,
        random_state: Any = None,
        n_jobs: int | None = -1,
    ) -> None:
        size = n_learners, n_features, n_components
        super().__init__(*size, standardize=standardize, random_state=random_state, n_jobs=n_jobs)
        self.alpha = alpha

    def fit(self, X: ArrayLike, y: ArrayLike, side: ArrayLike | None = None) -> Self:
        edges, self.y_ = self._training_data(X, y)
        self.X_, self.side_ = edges.astype(np.float32), _checked_side(side, len(edges)).copy()
        self._draw_seed()
        self._problem(self.y_)  # checks the sizes now, not at the first prediction
        return self

    def predict(self, X: ArrayLike, side: ArrayLike | None = None) -> np.ndarray:
        edges = self._new_data(X)
        if len(edges) < BATCH:
            raise InputError(
                f"sml_el needs {BATCH} or more subjects at once, and got {len(edges)}. "
                "SemiBlindStack (sml_stack) predicts one subject at a time."
            )
        both = np.concatenate([self.side_, _checked_side(side, len(edges))])
        both *= side_signs(self.y_, both)
        features = self._features(np.concatenate([self.X_, edges], dtype="f4"), len(self.X_))
        with threadpool_limits(1):  # between products, BLAS's idle threads spin and slow the fits
            prediction = semi_blind(features, self._problem(self.y_, both), self.alpha)
        train_side, test_side = np.split(both, [len(self.X_)])
        bias = correlate(prediction.values, test_side) - correlate(self.y_, train_side)
        self.alpha_, self.bias_ = float(prediction.details["alpha"][0]), float(bias[0])
        self.converged_ = bool(prediction.details.get("converged", [False])[0])
        return prediction.values[:, 0]


class _Stack(_Regressor):
    def __init__(self, blocks: int | Sequence[int] = 1, *, standardize: bool = True) -> None:
        self.blocks, self.standardize = blocks, standardize

    def _fit(self, X: Any, y: ArrayLike, side: Any, groups: Any, semi_blind: bool) -> Self:
        edges, target = self._training_data(self._joined(X), y)
        self.widths_ = [np.shape(part)[1] for part in X] if _is_list(X) else self._widths()
        if groups is not None and np.shape(groups) != (len(edges),):
            raise InputError(f"groups has the shape {np.shape(groups)}. Give {len(edges)} labels.")
        members = [self._features(part, len(edges)) for part in self._parts(edges)]
        problem = Problem(
            target,
            _checked_side(side, len(edges)) if semi_blind else None,
            groups=None if groups is None else np.asarray(groups),
        )
        fit = fit_stack(members, problem, semi_blind)
        self.coef_ = np.concatenate(fit.edge_weights(members))[:, 0]
        shift = np.concatenate([member.table.shift for member in members])
        self.intercept_ = float(fit.intercept[0] - shift @ self.coef_)
        self.side_coef_, self.margin_ = float(fit.side_slope[0]), float(fit.margin[0])
        self.converged_ = bool(fit.converged[0])
        return self

    def _blind_part(self, X: Any) -> np.ndarray:
        edges = self._new_data(self._joined(X))
        if _is_list(X) and (widths := [np.shape(part)[1] for part in X]) != self.widths_:
            raise InputError(
                f"The feature sets have {widths} edges, and had {self.widths_} in fit."
            )
        pairs = zip(self._parts(edges), self._parts(self.coef_), strict=True)
        return sum((self._weighted(*pair) for pair in pairs), np.full(len(edges), self.intercept_))

    def _interval(self, predicted: np.ndarray) -> np.ndarray:
        return np.column_stack([predicted - self.margin_, predicted + self.margin_])

    def _widths(self) -> list[int]:
        blocks, total = self.blocks, self.n_features_in_
        widths = list(blocks) if isinstance(blocks, Sequence) else [total // blocks] * blocks
        if sum(widths) != total:
            raise InputError(f"blocks={blocks} doesn't fit the {total} columns of X.")
        return widths

    def _parts(self, values: np.ndarray) -> list[np.ndarray]:
        return np.split(values, np.cumsum(self.widths_)[:-1], axis=-1)

    @staticmethod
    def _joined(X: Any) -> Any:
        return np.hstack(X) if _is_list(X) else X


def _is_list(X: Any) -> bool:
    return isinstance(X, list | tuple) and len(X) > 0 and np.ndim(X[0]) == 2


class BlindStack(_Stack):
    """Kernel ridge on each of several feature sets, weighted by held-out error (bml_stack).

    X is a list of subjects × edges arrays, or one array whose columns `blocks` divides: a number of
    equal parts, or their widths. `groups` are left out whole in the inner validation.
    """

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        return self._fit(X, y, None, groups, semi_blind=False)

    def predict(self, X: Any) -> np.ndarray:
        return self._blind_part(X)

    def predict_interval(self, X: Any) -> np.ndarray:
        """Subjects × 2: the ends of 90% prediction intervals."""
        return self._interval(self.predict(X))


class SemiBlindStack(_NeedsSide, _Stack):
    """A BlindStack mixed with side information so that it has no bias on average (sml_stack)."""

    def fit(
        self, X: Any, y: ArrayLike, side: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Self:
        return self._fit(X, y, side, groups, semi_blind=True)

    def predict(self, X: Any, side: ArrayLike | None = None) -> np.ndarray:
        blind = self._blind_part(X)
        return blind + self.side_coef_ * _checked_side(side, len(blind))[:, 0]

    def predict_interval(self, X: Any, side: ArrayLike | None = None) -> np.ndarray:
        """Subjects × 2: the ends of 90% prediction intervals."""
        return self._interval(self.predict(X, side))
