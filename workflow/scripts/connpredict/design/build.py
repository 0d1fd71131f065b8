"""Build the design of an analysis."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from connpredict.config.catalog import MODELS
from connpredict.config.columns import (
    check_columns,
    check_sizes,
    check_test_size,
    column_of,
    group_column,
)
from connpredict.design import splits as schemes
from connpredict.design.types import NO_SIDE, Design, Split, Target
from connpredict.design.variables import Variables
from connpredict.errors import InputError, some_of
from connpredict.inputs.identifiers import Identifiers
from connpredict.inputs.participants import Participants
from connpredict.inputs.splits import read_splits
from connpredict.records import Exclusion, Settings
from connpredict.seeds import named_seed
from connpredict.tsv import simulated_label

FEWEST_TRAINING = 10


def build_design(
    analysis: Settings,
    participants: Participants,
    imaged: Sequence[str],
    motion: Mapping[str, float],
    seed: int,
    simulated_cohort: bool = False,
) -> tuple[Design, list[Exclusion]]:
    check_columns(analysis, participants, imaged, has_images=bool(motion))
    subjects, exclusions = _one_per_group(participants, imaged, seed)
    builder = _Builder(analysis, participants, subjects, motion, seed)
    targets = [builder.target(settings) for settings in analysis["targets"]]
    splits: dict[tuple, Split] = {}
    for target in targets:
        for split in builder.splits(target):
            key = (split.name, split.n_train, split.n_test, tuple(split.train), tuple(split.test))
            splits.setdefault(key, split).targets.append(target.name)
    design = Design(
        subjects=subjects,
        variables=builder.variables.collected,
        targets={target.name: target for target in targets},
        splits=list(splits.values()),
        final_splits=[builder.final_split(target) for target in targets],
        site=builder.site,
        group=builder.group,
        family=builder.family,
        simulated=simulated_label(simulated_cohort, "simulate" in analysis["side_info"]),
    )
    return design, exclusions + builder.exclusions


def _one_per_group(
    participants: Participants, subjects: Sequence[str], seed: int
) -> tuple[list[str], list[Exclusion]]:
    if not (column := participants.one_per):
        return list(subjects), []
    groups = participants.labels(column)
    by_lot = sorted(subjects, key=lambda subject: named_seed(seed, "one_per", subject))
    chosen = set({groups[subject]: subject for subject in by_lot if subject in groups}.values())
    reasons = {True: f"one_per: another subject has the same {column}", False: f"no {column}"}
    return sorted(chosen), [Exclusion(reasons[s in groups], s) for s in subjects if s not in chosen]


class _Builder:
    def __init__(
        self,
        analysis: Settings,
        participants: Participants,
        subjects: list[str],
        motion: Mapping[str, float],
        seed: int,
    ) -> None:
        self.analysis, self.participants = analysis, participants
        self.subjects, self.seed = subjects, seed
        self.exclusions: list[Exclusion] = []
        self.variables = variables = Variables(participants, subjects, motion)
        self.names = [variables.target(t["column"], t["classes"]) for t in analysis["targets"]]
        self.site = participants.site and variables.covariate(participants.site)
        self.motion = variables.motion()
        group = group_column(participants, analysis["splits"])
        held_out = analysis["splits"].get("leave_out")
        held_out = held_out and column_of(participants, held_out)
        self.group, self.held_out = variables.grouping(group), variables.grouping(held_out)
        unrelated = group in (participants.site, held_out, None)
        self.family = variables.grouping(participants.family if unrelated else group)
        side = analysis["side_info"].get("column")
        self.sides = {variables.name_of(side): variables.side(side)} if side else {}

    def target(self, settings: Settings) -> Target:
        name = self.variables.name_of(settings["column"])
        kind = "class" if self.variables.collected[name].levels else "number"
        confounds = _others(name, [self.variables.covariate(c) for c in settings["confounds"]])
        sample = self._sample(name, confounds)
        check_sizes(self.analysis, name, len(sample))
        sides = self.sides
        if kind == "number" and (levels := self.analysis["side_info"].get("simulate")):
            simulate = self.variables.simulated_side
            sides = {str(level): simulate(name, sample, level, self.seed) for level in levels}
        models = [model for model in self.analysis["models"] if kind in MODELS[model].kinds]
        if not models:
            fitting = [model for model, entry in MODELS.items() if kind in entry.kinds]
            raise InputError(
                f"the target {name} is a {kind}, and none of the models predicts one. "
                f"Add one of {some_of(fitting, 20)}."
            )
        adjusted_for = _others(name, [*confounds, self.site, self.motion])
        if "confounds_only" in models and not adjusted_for:
            raise InputError("confounds_only needs confounds, a site or motion. Declare one.")
        return Target(
            name, confounds, adjusted_for, sides or {NO_SIDE: ""}, models, sample.tolist()
        )

    def splits(self, target: Target) -> Iterator[Split]:
        for scheme in self._schemes(target):
            sizes = np.array([(len(drawn.train), len(drawn.test)) for drawn in scheme])
            fewest_train, fewest_test = sizes.min(axis=0)
            if fewest_train < FEWEST_TRAINING or fewest_test == 0:
                raise InputError(
                    f"the splits for {target.name} have as few as {fewest_train} training and "
                    f"{fewest_test} test subjects with usable data. Each needs "
                    f"{FEWEST_TRAINING} and 1."
                )
            check_test_size(target.models, fewest_test)
            n_train, n_test = (round(size) for size in sizes.mean(axis=0))
            for name, train, test in scheme:
                yield Split(name, n_train, n_test, train.tolist(), test.tolist(), [])

    def final_split(self, target: Target) -> Split:
        is_new = ~self._known(target.name) & self._known(*self._inputs(target.confounds))
        new = np.flatnonzero(is_new).tolist()
        return Split("new", len(target.sample), len(new), target.sample, new, [target.name])

    def _schemes(self, target: Target) -> list[list[schemes.Drawn]]:
        settings, sample = self.analysis["splits"], np.array(target.sample)
        variables, repeats = self.variables.collected, settings["repeats"]
        groups = variables[self.group].values if self.group else None
        if "sizes" in settings:
            return [
                list(schemes.random_pairs(sample, groups, sizes, repeats, self.seed))
                for sizes in settings["sizes"]
            ]
        if "folds" in settings:
            classes = variables[target.name].values if variables[target.name].levels else None
            drawn = schemes.k_fold(sample, groups, classes, settings["folds"], repeats, self.seed)
        elif self.held_out:
            families = variables[self.family].values if self.family else None
            drawn = schemes.leave_out(sample, variables[self.held_out], families)
        else:
            drawn = schemes.from_table(sample, groups, self._table(settings["table"]))
        return [list(drawn)]

    def _table(self, path: str) -> dict[str, dict[str, list[int]]]:
        """Subjects who are excluded drop out of their splits. Strangers are an error."""
        table = read_splits(path)
        named = {name for roles in table.values() for names in roles.values() for name in names}
        left_out = (exclusion.subject for exclusion in self.participants.left_out)
        everyone = Identifiers([*self.participants.subjects, *left_out])
        if strangers := sorted(name for name in named if not everyone.find(name)):
            raise InputError(
                f"{path} names {some_of(strangers)}, who aren't in the participants table. "
                "Use the IDs of the column under participants.id."
            )
        rows = {subject: row for row, subject in enumerate(self.subjects)}
        found = {n: rows[s] for n, s in self.participants.match_all(named).items() if s in rows}
        return {
            split: {role: [found[n] for n in names if n in found] for role, names in roles.items()}
            for split, roles in table.items()
        }

    def _inputs(self, confounds: list[str]) -> list[str | None]:
        """What a prediction needs, besides the scan."""
        return [
            *confounds,
            *self.sides.values(),
            self.site if self.analysis["remove_site"] else None,
        ]

    def _sample(self, target: str, confounds: list[str]) -> np.ndarray:
        targets = self.names if self.analysis["complete_targets"] else []
        needed = _others(
            "", [target, *targets, *self._inputs(confounds), self.group, self.held_out]
        )
        complete = self._known(*needed)
        known = {name: self._known(name) for name in needed}
        for row in np.flatnonzero(~complete):
            lacking = some_of((name for name in needed if not known[name][row]), most=3)
            reason = f"not used for {target}: no value for {lacking}"
            self.exclusions.append(Exclusion(reason, self.subjects[row]))
        return np.flatnonzero(complete)

    def _known(self, *names: str | None) -> np.ndarray:
        masks = [self.variables.collected[name].known for name in names if name]
        return np.logical_and.reduce([np.ones(len(self.subjects), bool), *masks])


def _others(name: str, names: Sequence[str | None]) -> list[str]:
    """Each of `names` once, without `name`: a target is never its own confound."""
    return list(dict.fromkeys(other for other in names if other and other != name))
