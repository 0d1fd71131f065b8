import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression

from connpredict.models.problem import Prediction
from connpredict.training.keys import METRICS
from connpredict.training.scoring import Truth


def r(first, second):
    return np.corrcoef(first, second)[0, 1]


def residual(values, regressors):
    return values - LinearRegression().fit(regressors, values).predict(regressors)


def test_every_metric_follows_its_definition(study):
    table = study.table
    table["fd"] = np.random.default_rng(0).uniform(0.1, 0.3, len(table))
    table["errors"] = -table.education.map({"low": 0, "medium": 1, "high": 2})  # to be flipped
    study.save_table()
    done = study.analyse(
        {"participants": {"tables": ["participants.tsv"], "motion": "fd"}},
        targets=["iq", "sex"],
        confounds=["age", "sex"],
        side_info={"column": "errors"},
        models=["side_only", "confounds_only", "bml_el", "average", "ridge_classifier"],
        splits={"sizes": [[60, 35]], "repeats": 1},
    )
    (split,) = done.design.splits
    table = pd.get_dummies(table, columns=["sex", "site"], dtype=float)
    train, test = table.iloc[split.train], table.iloc[split.test]
    confounds = ["age", "sex_male"]
    removal = LinearRegression().fit(train[confounds], train.iq)
    trained_on, observed = (part.iq - removal.predict(part[confounds]) for part in (train, test))
    results = {(key.target, key.model): series for key, series in done.results.items()}

    def scores(*key):
        return dict(zip(METRICS, results[key].scores[0], strict=True)), results[key].predicted[0]

    ours, predicted = scores("iq", "bml_el")
    np.testing.assert_allclose(results["iq", "bml_el"].observed[0], observed)
    given, site = test[[*confounds, "errors", "site_north", "fd"]], test[["site_north"]]
    expected = {
        "r2": metrics.r2_score(observed, predicted),
        "r": r(observed, predicted),
        "mae": metrics.mean_absolute_error(observed, predicted),
        "side_r": r(predicted, -test.errors),
        "side_r2": r(predicted, test.errors) ** 2,
        "bias": r(predicted, -test.errors) - r(trained_on, -train.errors),
        "brain_r": r(residual(observed, given), residual(predicted, given)),
        "within_site_r2": metrics.r2_score(residual(observed, site), residual(predicted, site)),
    }
    assert {name: ours[name] for name in expected} == pytest.approx(expected)

    baseline, from_side = scores("iq", "side_only")
    line = LinearRegression().fit(train[["errors"]], trained_on)
    np.testing.assert_allclose(from_side, line.predict(test[["errors"]]))
    np.testing.assert_allclose(scores("iq", "average")[1], (from_side + predicted) / 2)
    known = [*confounds, "site_north", "fd"]
    plane = LinearRegression().fit(train[known], trained_on)
    np.testing.assert_allclose(scores("iq", "confounds_only")[1], plane.predict(test[known]))
    assert baseline["brain_r"] == scores("iq", "confounds_only")[0]["brain_r"] == 0

    ours, guessed = scores("sex", "ridge_classifier")
    assert ours["accuracy"] == metrics.accuracy_score(test.sex_male, guessed)
    assert ours["balanced_accuracy"] == pytest.approx(
        metrics.balanced_accuracy_score(test.sex_male, guessed)
    )
    assert set(done.summary.brain_r_adjusted_for) == {
        "side information, age, sex, site, fd",
        "side information, age, site, fd",
    }


def test_a_constant_prediction_has_correlations_of_zero():
    observed, side = np.random.default_rng(0).standard_normal((2, 40, 1))
    truth = Truth(observed, 0, np.empty((1, 40, 0)), side, np.array([0.5]))
    scores = dict(zip(METRICS, truth.score(Prediction(np.full((40, 1), 0.1)))[0], strict=True))
    assert [scores[name] for name in ("r", "side_r", "brain_r", "bias")] == [0, 0, 0, -0.5]


def test_brain_r_is_blank_where_the_covariates_use_up_the_test_set():
    values = np.random.default_rng(0).standard_normal((6, 6))
    assert np.isnan(Truth(values[:, :1], 0, values[None, :, 2:]).brain_r(values[:, 1:2]))


def test_shuffled_connectomes_keep_the_side_information_and_lose_the_brain(study):
    summary = study.analyse(
        targets=["age"], side_info={"simulate": [0.5]}, splits={"sizes": [[60, 35]], "repeats": 15}
    ).summary.set_index("model")
    assert summary.brain_r["sml_el"] > 0.4
    assert abs(summary.brain_r["sml_el_shuffled"]) < 0.15
    assert summary.side_r["sml_el_shuffled"] > 0.3


def test_removing_sites_takes_away_what_they_alone_predict(study):
    study.table["offset"] = (study.table.site == "north") * 5 + study.table.iq.to_numpy()[::-1] / 15
    for row, subject in enumerate(study.table.participant_id):
        series = np.load(study.series(subject))
        series[:, :4] += series[:, [5]] * (study.table.site[row] == "north")
        np.save(study.series(subject), series)
    study.save_table()
    kept, removed = (
        study.analyse(targets=["offset"], splits={"folds": 4}, remove_site=choice).summary.iloc[0]
        for choice in (False, True)
    )
    assert kept.r > 0.8
    assert abs(kept.within_site_r) < 0.3
    assert removed.r2 < 0.1


def test_one_test_subject_has_an_error_but_no_correlation():
    truth = Truth(np.ones((1, 1)), 0, np.empty((1, 1, 0)), np.ones((1, 1)), np.array([0.5]))
    scores = dict(zip(METRICS, truth.score(Prediction(np.zeros((1, 1))))[0], strict=True))
    assert {name: value for name, value in scores.items() if not np.isnan(value)} == {"mae": 1}
