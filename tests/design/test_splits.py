import numpy as np
import pandas as pd
import pytest

from connpredict.design.folds import assign_folds
from connpredict.design.permutations import Shuffler
from connpredict.design.splits import random_pairs
from connpredict.errors import InputError
from connpredict.models.problem import Problem
from connpredict.models.tuning import inner_folds
from connpredict.training.cases import Poser

QUICK = {"connectomes": ["correlation"], "models": ["cpm", "ridge_classifier"]}


@pytest.mark.parametrize("seed", range(15))
def test_random_pairs_have_their_sizes_and_share_no_group(seed):
    rng = np.random.default_rng(seed)
    groups = rng.integers(rng.integers(8, 150), size=300)
    sample = np.sort(rng.choice(300, 250, replace=False))
    sizes = [int(rng.integers(20, 140)), int(rng.integers(5, 60))]
    for _, train, test in random_pairs(sample, groups, sizes, 3, seed):
        assert [len(set(train)), len(set(test))] == sizes
        assert {*train, *test} <= set(sample)
        assert not set(groups[train]) & set(groups[test])


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("grouped", [False, True])
def test_folds_are_even_stratified_and_keep_groups_whole(seed, grouped):
    rng = np.random.default_rng(seed)
    classes = (rng.random(200) < 0.2).astype(int)
    groups = rng.integers(150, size=200) if grouped else None
    folds = assign_folds(200, 5, rng, groups, classes)
    assert np.ptp(pd.crosstab(folds, classes).to_numpy(), axis=0).max() <= (3 if grouped else 1)
    problem = Problem(classes[:, None], n_classes=2, groups=groups, fold_seed=seed)
    assert sorted(np.concatenate([held for _, held in inner_folds(problem, 5)])) == list(range(200))
    if grouped:
        assert pd.Series(folds).groupby(groups).nunique().max() == 1


def test_a_family_column_keeps_relatives_together_in_both_loops_unasked(study):
    done = study.analyse(targets=["iq", "sex"], splits={"folds": 4, "repeats": 2}, **QUICK)
    family = study.table.family.to_numpy()
    assert len(done.design.splits) == 16
    for split in done.design.splits:
        assert not set(family[split.train]) & set(family[split.test])
        (case,) = Poser(done.design, done.analysis, 0, 1).cases(split)
        for fit, held in inner_folds(case.blind, 5):
            assert not set(family[split.train][fit]) & set(family[split.train][held])


def test_targets_with_the_same_subjects_share_splits(study):
    study.table["partial"] = study.table.iq.where(study.table.index > 9) + study.table.age
    study.save_table()
    splits = {"sizes": [[50, 20]], "repeats": 2}
    done = study.analyse(targets=["iq", "age", "partial"], splits=splits, **QUICK)
    assert [split.targets for split in done.design.splits] == [["iq", "age"]] * 2 + [
        ["partial"]
    ] * 2
    assert [e.reason for e in done.exclusions] == [
        "not used for partial: no value for partial"
    ] * 10
    done = study.analyse(targets=["iq", "partial"], splits=splits, complete_targets=True, **QUICK)
    assert [split.targets for split in done.design.splits] == [["iq", "partial"]] * 2


def test_each_site_is_left_out_in_turn(study):
    done = study.analyse(targets=["age"], splits={"leave_out": "site"}, **QUICK)
    for split, site in zip(done.design.splits, ["north", "south"], strict=True):
        assert split.name == site
        assert split.test == study.table.index[study.table.site == site].tolist()


def test_one_per_family_leaves_unrelated_subjects(study):
    participants = {"tables": ["participants.tsv"], "one_per": "family"}
    done = study.analyse({"participants": participants}, targets=["age"], **QUICK)
    families = study.table.set_index("participant_id").family
    assert sorted(families[done.design.subjects]) == sorted(set(families))


def test_simulated_side_information_has_exactly_its_correlation(study):
    design = study.analyse(targets=["iq"], side_info={"simulate": [0.3, 0.6]}, **QUICK).design
    for level, name in design.targets["iq"].sides.items():
        r = np.corrcoef(design.variables[name].values, study.table.iq)[0, 1]
        assert r == pytest.approx(float(level), abs=1e-12)
    assert design.simulated == "side information"


def test_shuffles_keep_sites_and_families(study):
    design = study.analyse(targets=["iq"], **QUICK).design
    family, site = study.table.family.to_numpy(), study.table.site.to_numpy()
    for number in range(1, 6):
        donors = Shuffler(design, design.targets["iq"], 0).donors(number)
        assert sorted(donors) == list(range(100))
        assert (donors != np.arange(100)).mean() > 0.7
        assert (site[donors] == site).all()
        assert (
            np.equal.outer(family[donors], family[donors]) == np.equal.outer(family, family)
        ).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table, "members of one group on both sides"),
        (
            lambda table: table.replace("sub-001", "nobody"),
            "nobody, who aren't in the participants",
        ),
    ],
)
def test_a_faulty_table_of_splits_is_refused(study, change, message):
    table = pd.DataFrame(
        {"split": 0, "subject": study.table.participant_id, "role": ["train", "test"] * 50}
    )
    change(table).to_csv(study.folder / "splits.csv", index=False)
    with pytest.raises(InputError, match=message):
        study.analyse(targets=["iq"], splits={"table": "splits.csv"}, **QUICK)
