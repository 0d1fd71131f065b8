"""Stacked kernel ridge, blind or semi-blind. All of it is fitted on training subjects."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from connpredict.features.edges import SplitFeatures
from connpredict.models.held_out import held_out_ridge
from connpredict.models.problem import Prediction, Problem
from connpredict.numerics import correlate, divide, fit_linear

COVERAGE = 0.9
# The pull towards equal weights, in subjects' worth of evidence.
SHRINKAGE = 30


@dataclass(frozen=True)
class StackFit:
    """prediction = Σ kernel @ dual + side_slope · side + intercept, for each column."""

    duals: np.ndarray  # members × training subjects × columns
    side_slope: np.ndarray
    intercept: np.ndarray
    margin: np.ndarray  # the half-width of the prediction interval
    converged: np.ndarray  # false where no feature set got any weight

    def predict(self, members: Sequence[SplitFeatures], problem: Problem) -> Prediction:
        pairs = zip(members, self.duals, strict=True)
        values = self.intercept + sum(member.kernel.test @ dual for member, dual in pairs)
        if self.side_slope.any():
            values += self.side_slope * problem.known_side[problem.n_train :]
        return Prediction(values, {"converged": self.converged}, self.margin)

    def edge_weights(self, members: Sequence[SplitFeatures]) -> list[np.ndarray]:
        """For each member, edges × columns, to apply to its centred edges."""
        return [
            # Not `@`, which would copy all edges to float64.
            np.einsum("ij,ik->jk", member.train, dual) / member.train.shape[1]
            for member, dual in zip(members, self.duals, strict=True)
        ]


def fit_stack(members: Sequence[SplitFeatures], problem: Problem, semi_blind: bool) -> StackFit:
    targets = problem.targets
    ridges = [held_out_ridge(member.kernel, targets, problem.groups) for member in members]
    held_out = np.stack([ridge.held_out for ridge in ridges])
    columns = range(targets.shape[1])
    weights = np.column_stack([_weights(held_out[..., c].T, targets[:, c]) for c in columns])
    if problem.in_permutation_test:
        # Shuffled fits would often give up and score 0, which would make the null too narrow.
        weights = np.where(weights.any(axis=0), weights, divide(1.0, held_out.std(axis=1)))
    converged = weights.sum(axis=0) > 0
    brain = (held_out * weights[:, None]).sum(axis=0)

    side = problem.known_side[: problem.n_train] if semi_blind else np.zeros_like(targets)
    gain, slope = _unbiased_mix(brain, side, targets) if semi_blind else (1.0, np.zeros(1))
    slope = slope * converged
    fitted = gain * brain + slope * side
    intercept = (targets - fitted).mean(axis=0)
    errors = np.sort(np.abs(targets - fitted - intercept), axis=0)
    margin = errors[min(math.ceil(COVERAGE * (len(errors) + 1)), len(errors)) - 1]
    duals = np.stack([ridge.dual for ridge in ridges]) * (weights * gain)[:, None]
    return StackFit(duals, slope, intercept, margin, converged)


def bml_stack(members: Sequence[SplitFeatures], problem: Problem) -> Prediction:
    return fit_stack(members, problem, semi_blind=False).predict(members, problem)


def sml_stack(members: Sequence[SplitFeatures], problem: Problem) -> Prediction:
    return fit_stack(members, problem, semi_blind=True).predict(members, problem)


def _weights(held_out: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Non-negative least squares on subjects × members, shrunk towards equal contributions."""
    n_members = held_out.shape[1]
    scale = divide(1.0, held_out.std(axis=0))
    unequal = math.sqrt(SHRINKAGE) * (np.eye(n_members) - 1 / n_members)
    regressors = np.concatenate([(held_out - held_out.mean(axis=0)) * scale, unequal])
    return nnls(regressors, np.append(target - target.mean(), np.zeros(n_members)))[0] * scale


def _unbiased_mix(
    brain: np.ndarray, side: np.ndarray, targets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """c · (ρ · z + √(1 − ρ²) · u), written as gain · brain + slope · side.

    u is the standardised part of `brain` that the side information doesn't explain, so the mix
    correlates with the side information exactly as the target does.
    """
    rho = correlate(targets, side)
    explained = fit_linear(side.T[..., None], brain.T[..., None])[0][:, 0, 0]
    gain = divide(np.sqrt(np.maximum(1 - rho**2, 0)), (brain - explained * side).std(axis=0))
    slope = divide(rho, side.std(axis=0)) - gain * explained
    scale = correlate(gain * brain + slope * side, targets) * targets.std(axis=0)
    return scale * gain, scale * slope
