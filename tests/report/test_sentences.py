import numpy as np
import pandas as pd
import pytest

from connpredict.figures.tables import read_results
from connpredict.report.answers import answers
from connpredict.report.cohort import exclusion_table
from connpredict.report.evidence import evidence_by_target
from connpredict.report.headline import headline
from figures.synthetic import against_all_frames, comparison, result, write_analysis

GOOD = {"r2": 0.3, "r": 0.6, "mae": 9.0, "brain_r": 0.5}
SIDE = {"side_info": "education", "brain_r_adjusted_for": "side information, site"}


@pytest.fixture
def said(tmp_path):
    def sentences(rows, comparisons=(), **about):
        write_analysis(tmp_path, rows, comparisons, **about)
        names = "targets", "summary", "comparisons"
        (found,) = evidence_by_target(*(read_results(tmp_path / f"{name}.tsv") for name in names))
        texts = answers(found) | {"headline": headline(found)}
        assert not any("nan" in text or " – " in text for text in texts.values())
        return texts

    return sentences


def test_a_clear_result(said):
    texts = said([result(**GOOD, p_permutation=0.005, brain_r_adjusted_for="site, motion")])
    assert texts["headline"] == (
        "krr reaches R² 0.30 on iq. The scan contributes beyond site and motion."
    )
    assert "R² 0.30 (95% interval 0.20 to 0.40)" in texts["How well?"]
    assert "p = 0.005" in texts["How sure?"]
    assert texts["How biased?"] == "This target has no side information, so bias wasn't measured."


def test_a_null_result_claims_nothing(said):
    assert said([result(r2=-0.04, r=-0.001, mae=9.0, brain_r=0.02)])["headline"] == (
        "krr reaches R² −0.04 on iq. That is no better than guessing the mean. "
        "These splits don't show that the scan contributes."
    )


def test_tests_that_disagree_claim_nothing(said):
    assert "disagree" in said([result(**GOOD, p_permutation=0.2)])["headline"]


def test_the_best_score_does_not_lead(said):
    best = GOOD | {"r2": 0.9}
    others = [{"model": "cpm"}, {"frames": "high10"}, {"n_train": 200}]
    rows = [*(result(**best, **key) for key in others), result(**GOOD), result(**best, atlas="b")]
    texts = said(rows)
    assert texts["headline"].startswith("krr reaches R² 0.30")
    assert "all 5 results that use the scan, R² runs from 0.30 to 0.90" in texts["How well?"]


@pytest.mark.parametrize("lead_first", [True, False])
def test_side_information_that_does_better_is_named(said, lead_first):
    lead = result(**GOOD, **SIDE, model="sml_el")
    side = result(**GOOD | {"r2": 0.45}, **SIDE, model="side_only")
    numbers = {"difference": -0.15, "difference_low": -0.25, "difference_high": -0.05}
    paired = comparison(lead, side, "r2", **numbers, p_less=0.9, p_greater=0.02)
    if not lead_first:
        numbers = {"difference": 0.15, "difference_low": 0.05, "difference_high": 0.25}
        paired = comparison(side, lead, "r2", **numbers, p_less=0.02, p_greater=0.9)
    texts = said([side, lead], [paired])
    assert "Side information alone does better (0.45)." in texts["headline"]
    assert (
        "Against side_only, R² differs by −0.15 (95% interval −0.25 to −0.05): the probability is "
        "2% that sml_el is better by more than 0.05, and 90% that it is that much worse."
    ) in texts["How sure?"]


def test_bias_convergence_and_the_shuffled_control(said):
    biased = {"side_r": 0.7, "bias": 0.2, "converged": 0.85, "not_converged": 3}
    shuffled = GOOD | {"r": 0.25, "brain_r": -0.03}
    texts = said(
        [
            result(**GOOD, **SIDE, **biased, model="sml_el"),
            result(**shuffled, **SIDE, model="sml_el_shuffled"),
        ]
    )
    assert "at 0.70, and the training targets at 0.50" in texts["How biased?"]
    assert "more closely" in texts["How biased?"]
    assert "3 of 20 for sml_el" in texts["How biased?"]
    assert "Adjusted for side information and site" in texts["How much is the brain?"]
    assert "shuffled connectomes r 0.25 and brain_r −0.03" in texts["How much is the brain?"]


def test_one_split_has_no_intervals(said):
    texts = said([result(np.nan, **GOOD, n_splits=1)])
    assert texts["headline"].endswith("Whether the scan contributes wasn't tested.")
    assert "95%" not in " ".join(texts.values())


def test_classes_are_set_against_chance(said):
    scores = {"accuracy": 0.7, "balanced_accuracy": 0.4, "p_permutation": 0.3}
    texts = said([result(**scores, model="svc_rbf")], n_classes=3)
    assert "balanced accuracy 0.40 on iq, where chance is 0.33" in texts["headline"]
    assert "largest class would have an accuracy of 0.70" in texts["How well?"]
    assert "permutation test of balanced accuracy" in texts["How sure?"]


def test_test_sets_of_one_subject(said):
    texts = said([result(mae=9.0, n_test=1)])
    assert "isn't defined" in texts["headline"]
    assert "has a mean absolute error of 9." in texts["How well?"]


def test_a_baseline_alone_credits_no_scan(said):
    texts = said([result(**GOOD, **SIDE, model="side_only")])
    assert texts["headline"].endswith("No model that reads the scan was run.")


def test_sites_confounds_and_frames(said):
    rows = [result(**GOOD, within_site_r=0.3, within_site_r2=0.05)]
    rows += [result(**GOOD | {"r2": 0.1}, frames=name) for name in ("high10", "low10")]
    texts = said(rows, against_all_frames(rows), site_r2=0.536, confounds="age")
    assert "on iq, with confounds removed." in texts["headline"]
    assert "54% of the variance of iq before confounds" in texts["How much is the site?"]
    assert "R² is 0.05 and r is 0.30" in texts["How much is the site?"]
    assert "equivalent (within 0.05) for 0, and worse for 2." in texts["Which frames?"]


def test_exclusions_are_counted_by_reason():
    reasons = {
        "s1": "s1.nii: motion is 0.9 mm, over 0.55 mm",
        "s2": "s2.nii: motion is 1 mm, over 0.55 mm",
        "s3": "no value for iq1",
        "s4": "no value for iq2",
    }
    table = pd.DataFrame({"subject": list(reasons), "reason": list(reasons.values())})
    rows = exclusion_table(table.assign(scope="all", level="run")).rows
    assert [(row[1], row[3]) for row in rows] == [
        ("….nii: motion is … mm, over 0.55 mm", "2"),
        ("no value for iq1", "1"),
        ("no value for iq2", "1"),
    ]


def test_no_adjustment_is_claimed_without_brain_r(said):
    scores = {"accuracy": 0.7, "balanced_accuracy": 0.6, "p_permutation": 0.01}
    texts = said([result(**scores, model="svc_rbf", brain_r_adjusted_for="site")], n_classes=3)
    assert texts["headline"].endswith("The scan contributes.")
