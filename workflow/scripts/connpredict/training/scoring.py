"""The only place that sees test targets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from connpredict.models.problem import Prediction
from connpredict.models.tuning import balanced_accuracy
from connpredict.numerics import correlate, divide, one_hot, residuals
from connpredict.training.keys import METRICS


@dataclass(frozen=True)
class Truth:
    """The test subjects of a Problem, with the same columns."""

    observed: np.ndarray
    n_classes: int
    covariates: np.ndarray  # columns × subjects × regressors, besides the side information
    side: np.ndarray | None = None
    training_side_r: np.ndarray | None = None
    sites: np.ndarray | None = None

    def score(self, prediction: Prediction) -> np.ndarray:
        """Columns × METRICS, NaN where one doesn't apply."""
        observed, predicted = self.observed, prediction.values.astype(np.float64)
        scores = dict(prediction.details)
        if self.n_classes:
            scores["accuracy"] = (observed == predicted).mean(axis=0)
            scores["balanced_accuracy"] = balanced_accuracy(observed, predicted, self.n_classes)
        else:
            scores["mae"] = np.abs(observed - predicted).mean(axis=0)
            scores["r2"], scores["r"] = r2_and_r(observed, predicted)
            if self.sites is not None:
                sites = one_hot(self.sites, self.sites.max() + 1)
                within = (_residual(sites, values) for values in (observed, predicted))
                scores["within_site_r2"], scores["within_site_r"] = r2_and_r(*within)
        if prediction.margins is not None:
            scores["coverage"] = (np.abs(observed - predicted) <= prediction.margins).mean(axis=0)
        if self.n_classes <= 2:
            scores["brain_r"] = self.brain_r(predicted)
            if self.side is not None:
                varies = np.ptp(self.side, axis=0) > 0
                scores["side_r"] = np.where(varies, correlate(predicted, self.side), np.nan)
                scores["side_r2"] = scores["side_r"] ** 2
                scores["bias"] = scores["side_r"] - self.training_side_r
        absent = np.full(observed.shape[1], np.nan)
        return np.column_stack([scores.get(metric, absent) for metric in METRICS])

    def statistic(self, predicted: np.ndarray) -> np.ndarray:
        """What the permutation test compares."""
        if self.n_classes > 2:
            return balanced_accuracy(self.observed, predicted, self.n_classes)
        return self.brain_r(predicted.astype(np.float64))

    def brain_r(self, predicted: np.ndarray) -> np.ndarray:
        """The partial correlation of prediction and target. NaN with too few test subjects."""
        both = _residual(self._given, np.stack([predicted.T, self.observed.T], axis=-1))
        partial = correlate(both[..., 0], both[..., 1], axis=1)
        return np.where(self._degrees_of_freedom >= 2, partial, np.nan)

    @cached_property
    def _given(self) -> np.ndarray:
        if self.side is None:
            return self.covariates
        return np.concatenate([self.covariates, self.side.T[..., None]], axis=-1)

    @cached_property
    def _degrees_of_freedom(self) -> np.ndarray:
        varying = (np.ptp(self._given, axis=1) > 0).sum(axis=-1)
        if varying.max() < len(self.observed) - 2:  # enough, whatever the rank
            return len(self.observed) - 1 - varying
        centred = self._given - self._given.mean(axis=1, keepdims=True)
        return len(self.observed) - 1 - np.linalg.matrix_rank(centred)


def r2_and_r(observed: np.ndarray, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """R² about the observed mean, and Pearson's r. NaN where the observed values don't vary."""
    varies = np.ptp(observed, axis=0) > 0
    r2 = 1 - divide(np.square(observed - predicted).mean(axis=0), observed.var(axis=0))
    return np.where(varies, r2, np.nan), np.where(varies, correlate(observed, predicted), np.nan)


def _residual(regressors: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Exactly 0 where the regressors explain all, so that rounding correlates with nothing."""
    left = residuals(regressors, values)
    noise = 1e-10 * np.abs(values).max(axis=-2, keepdims=True)
    return left * (np.abs(left).max(axis=-2, keepdims=True) > noise)
