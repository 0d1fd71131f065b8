import baycomp
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from connpredict.evaluation.comparisons import COMPARISON_COLUMNS, comparison_rows
from connpredict.evaluation.patterns import EDGE_COLUMNS, collect_patterns, edge_rows, region_rows
from connpredict.evaluation.predictions import SITE_COLUMNS, site_rows
from connpredict.training.keys import METRICS, Key
from studies import Study


def comparisons(done):
    return pd.DataFrame(comparison_rows(done.results, done.design), columns=COMPARISON_COLUMNS)


def test_selections_are_compared_with_all_frames_as_baycomp_does(study):
    done = study.analyse(
        targets=["age"],
        connectomes=["correlation"],
        frames=["bins3", "all"],
        splits={"folds": 5, "repeats": 3},
    )
    r = {key.frames: series.scores[:, METRICS.index("r")] for key, series in done.results.items()}
    table = comparisons(done).query("metric == 'r'")
    assert table.frames.tolist() == ["bin1of3", "bin2of3", "bin3of3"]
    for row in table.itertuples():
        expected = baycomp.two_on_single(r[row.versus_frames], r[row.frames], rope=0.05, runs=3)
        assert (row.p_less, row.p_equivalent, row.p_greater) == pytest.approx(expected)
        assert row.verdict == "<=>"[np.argmax(expected)]


def test_intervals_on_random_splits_are_corrected_for_their_overlap(study):
    done = study.analyse(targets=["age"], splits={"sizes": [[60, 20]], "repeats": 12})
    (series,), row = done.results.values(), done.summary.iloc[0]
    r2 = series.scores[:, METRICS.index("r2")]
    error = np.sqrt(r2.var(ddof=1) * (1 / 12 + 20 / 60))
    assert (row.r2_low, row.r2_high) == pytest.approx(stats.t.interval(0.95, 11, r2.mean(), error))
    assert (row.r2, row.r2_sd) == pytest.approx((r2.mean(), r2.std(ddof=1)))


def test_every_pair_of_models_is_compared_once(study):
    done = study.analyse(
        targets=["age"],
        connectomes=["correlation", "partial"],
        models=["krr", "cpm", "bml_stack"],
        splits={"folds": 3},
    )
    table = comparisons(done).query("metric == 'r2' and differs_in == 'model'")
    assert sorted(table.model + " " + table.versus_model + " " + table.versus_connectome) == [
        f"{pair} {kind}"
        for pair in ("bml_stack cpm", "bml_stack krr", "cpm krr")
        for kind in ("correlation", "partial")
    ]


def test_a_planted_effect_is_significant_and_noise_is_not(study):
    study.table["noise"] = np.random.default_rng(0).standard_normal(100)
    study.save_table()
    summary = study.analyse(
        targets=["age", "noise", "sex"],
        connectomes=["correlation"],
        splits={"folds": 4},
        permutations=299,
    ).summary.set_index("target")
    assert summary.p_permutation["age"] == pytest.approx(1 / 300)
    assert summary.p_permutation["sex"] < 0.05
    assert summary.p_permutation["noise"] > 0.05


def test_each_site_has_its_own_scores(study):
    done = study.analyse(targets=["age"], splits={"leave_out": "site"})
    table = pd.DataFrame(site_rows(done.results, done.design), columns=SITE_COLUMNS)
    (series,) = done.results.values()
    np.testing.assert_allclose(table.r2, series.scores[:, METRICS.index("r2")])
    assert table.n_subjects.tolist() == study.table.site.value_counts().sort_index().tolist()


def test_patterns_find_the_planted_edges_with_their_signs(tmp_path):
    study = Study(tmp_path, subjects=150, frames=300)
    done = study.analyse(targets=["age"], splits={"folds": 5}, patterns=True, splits_per_job=2)
    (pattern,) = collect_patterns(done.blocks, done.design, done.analysis, done.sources.cohorts)
    edges = pd.DataFrame(edge_rows(pattern), columns=EDGE_COLUMNS[:-1])
    planted = study.brains.planted["age"]
    top = edges.loc[edges.pattern.abs().nlargest(len(planted.signs)).index]
    found = {
        (int(e.region_b) - 1, int(e.region_a) - 1, np.sign(e.pattern)) for e in top.itertuples()
    }
    assert found == set(zip(*planted, strict=True))
    assert (top.stability == 1).all()
    positive = sum(row[len(Key._fields) + 8] for row in region_rows(pattern))
    assert positive == pytest.approx(2 * edges.pattern.clip(lower=0).sum())
