"""One training job: some feature sets on some splits."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from connpredict.cohort.sources import Sources
from connpredict.config.blocks import Block
from connpredict.config.feature_sets import FeatureSet
from connpredict.design.permutations import Shuffler
from connpredict.design.types import Design, Split
from connpredict.features.provider import Bundle, load_bundles
from connpredict.jobs import progress
from connpredict.records import Settings
from connpredict.training.cases import Case, Pairing, Poser
from connpredict.training.fitting import Members, fit_models, split_features
from connpredict.training.results import Results

SHUFFLES_AT_ONCE = 256


def train_block(
    design: Design, sources: Sources, analysis: Settings, block: Block, seed: int, threads: int
) -> Results:
    trainer = _Trainer(design, analysis, seed, threads)
    numbers = range(len(design.splits))[block["share"] :: block["shares"]]
    wanted = [[FeatureSet(*member) for member in bundle] for bundle in block["bundles"]]
    shared = analysis["tangent_reference"] == "cohort"
    if numbers:
        bundles = load_bundles(sources, design.subjects, wanted, shared, seed, threads)
        work = ((bundle, number) for bundle in bundles for number in numbers)
        total = len(numbers) * len({bundle[0][:4] for bundle in wanted})
        for bundle, number in progress(work, total, "Splits"):
            trainer.train(bundle, number)
    return trainer.results


class _Trainer:
    def __init__(self, design: Design, analysis: Settings, seed: int, threads: int) -> None:
        self.design, self.analysis, self.seed = design, analysis, seed
        self.results = Results(analysis["permutations"]["count"])
        self._poser = Poser(design, analysis, seed, threads)
        self._cases = cache(lambda number: list(self._poser.cases(design.splits[number])))
        self._donors = cache(self._draw_donors)

    def train(self, bundle: Bundle, number: int) -> None:
        split = self.design.splits[number]
        embeddings = bundle.embed(split.train, split.test)
        by_nuisance: dict[tuple[str, ...], Members] = {}
        for case in self._cases(number):
            if (key := tuple(case.nuisance)) not in by_nuisance:
                by_nuisance[key] = split_features(self.design, split, case, embeddings)
            members = by_nuisance[key]
            tested = [m for m in case.models if m in self.analysis["permutations"]["models"]]
            for fitted in fit_models(case.models, case, members, self.analysis):
                self.results.add_scores(number, split, case, fitted)
                if self.analysis["patterns"]:
                    self.results.add_patterns(split, case, fitted)
            for shuffled in self._shuffled_cases(split, case) if tested else ():
                for fitted in fit_models(tested, shuffled, members, self.analysis):
                    self.results.add_statistics(split, shuffled, fitted)
                for features in members.values():
                    features.fits.clear()

    def _shuffled_cases(self, split: Split, case: Case) -> Iterator[Case]:
        """The connectomes keep their splits and the phenotypes move, so one kernel serves all."""
        for name in dict.fromkeys(column.target for column in case.columns):
            target = self.design.targets[name]
            pairings = [Pairing(target, *numbered) for numbered in enumerate(self._donors(name))]
            for start in range(0, len(pairings), SHUFFLES_AT_ONCE):
                yield self._poser.case(
                    split, pairings[start : start + SHUFFLES_AT_ONCE], testing=True
                )

    def _draw_donors(self, target: str) -> list[np.ndarray]:
        """The true pairing, then the shuffles."""
        shuffler = Shuffler(self.design, self.design.targets[target], self.seed)
        shuffles = range(1, self.analysis["permutations"]["count"] + 1)
        return [np.arange(len(self.design.subjects)), *map(shuffler.donors, shuffles)]
