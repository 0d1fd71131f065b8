"""Pose a split's targets as problems for the models, and keep the truth apart for scoring."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from connpredict.design.types import Design, Split, Target
from connpredict.models.problem import EnsembleSize, Problem
from connpredict.numerics import correlate, predict_linear, side_signs
from connpredict.records import Settings
from connpredict.seeds import named_seed
from connpredict.training.scoring import Truth


class Pairing(NamedTuple):
    """A target, and whose phenotypes go with each connectome. Shuffle 0 is the true pairing."""

    target: Target
    shuffle: int
    donors: np.ndarray


class Column(NamedTuple):
    target: str
    side: str
    shuffle: int


@dataclass(frozen=True)
class Case:
    """Targets that the models can take at once, with a column for each kind of side information."""

    columns: list[Column]
    models: list[str]
    problem: Problem
    blind: Problem  # one column for each target, since side information doesn't matter to it
    from_blind: np.ndarray
    nuisance: list[str]  # variables to remove from the features
    confound_part: np.ndarray  # what was removed from the test subjects' targets
    truth: Truth


class Poser:
    def __init__(self, design: Design, analysis: Settings, seed: int, threads: int) -> None:
        self.design, self.analysis, self.seed, self.threads = design, analysis, seed, threads

    def cases(self, split: Split) -> Iterator[Case]:
        alike: dict[object, list[Pairing]] = {}
        for name in split.targets:
            target = self.design.targets[name]
            is_class = bool(self.design.variables[name].levels)
            key = name if is_class else (tuple(target.confounds), tuple(target.adjusted_for))
            themselves = np.arange(len(self.design.subjects))
            alike.setdefault(key, []).append(Pairing(target, 0, themselves))
        return (self.case(split, pairings) for pairings in alike.values())

    def case(self, split: Split, pairings: Sequence[Pairing], testing: bool = False) -> Case:
        design, first, n_train = self.design, pairings[0].target, len(split.train)
        n_classes = len(design.variables[first.name].levels)
        rows = np.stack([pairing.donors[split.train + split.test] for pairing in pairings])
        values = np.stack(
            [
                design.variables[p.target.name].values[own]
                for p, own in zip(pairings, rows, strict=True)
            ]
        )
        confound_part = np.zeros_like(values)
        if first.confounds and not n_classes:
            confounds = design.regressors(first.confounds)[rows]
            fitted = predict_linear(confounds[:, :n_train], values[:, :n_train, None], confounds)
            confound_part = fitted[..., 0]
        training, observed = np.split((values - confound_part).T, [n_train])

        name = self.seed, split.n_train, split.n_test, split.name
        groups = design.codes(design.group)
        if groups is not None and np.ptp(groups[split.train]) == 0:  # one site against another
            groups = design.codes(design.family)
        blind = Problem(
            targets=training,
            covariates=design.regressors(first.adjusted_for)[rows],
            n_classes=n_classes,
            groups=None if groups is None else groups[split.train],
            seeds=[named_seed(*name, pairing.target.name, pairing.shuffle) for pairing in pairings],
            fold_seed=named_seed(*name),
            ensemble=EnsembleSize(**self.analysis["ensemble"]),
            threads=self.threads,
            in_permutation_test=testing,
        )
        crossed = [(i, *side) for i, p in enumerate(pairings) for side in p.target.sides.items()]
        from_blind = np.array([i for i, _, _ in crossed])
        problem = replace(
            blind,
            targets=training[:, from_blind],
            covariates=None,
            seeds=[blind.seeds[i] for i in from_blind],
        )
        assert blind.covariates is not None
        truth = Truth(observed[:, from_blind], n_classes, blind.covariates[from_blind, n_train:])
        if (sites := design.codes(design.site)) is not None:
            truth = replace(truth, sites=sites[split.test])
        if all(first.sides.values()):
            side = np.column_stack([design.variables[v].values[rows[i]] for i, _, v in crossed])
            side *= side_signs(problem.targets, side)
            side_r = correlate(problem.targets, side[:n_train])
            problem = replace(problem, side=side)
            truth = replace(truth, side=side[n_train:], training_side_r=side_r)
        return Case(
            columns=[
                Column(pairings[i].target.name, s, pairings[i].shuffle) for i, s, _ in crossed
            ],
            models=first.models,
            problem=problem,
            blind=blind,
            from_blind=from_blind,
            nuisance=self._nuisance(first, n_classes),
            confound_part=confound_part.T[n_train:, from_blind],
            truth=truth,
        )

    def _nuisance(self, target: Target, n_classes: int) -> list[str]:
        site = [self.design.site] if self.analysis["remove_site"] and self.design.site else []
        return list(dict.fromkeys([*(target.confounds if n_classes else []), *site]))
