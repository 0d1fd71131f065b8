import numpy as np
import pytest
from scipy.stats import pearsonr

from connpredict import connectome
from connpredict.cohort.sources import open_sources
from connpredict.features.measures import MEASURES
from connpredict.features.quality import qc_fc
from connpredict.features.structure import remove_structure
from connpredict.numerics import lower_triangle
from studies import Study, plan_of, stack


def measure(dataset, folder, name):
    plan = plan_of(dataset, folder)
    sources = open_sources(stack(plan, folder), plan.settings[name])
    return MEASURES[name](sources, plan.settings[name], 0, 2), sources.exclusions


def assert_is_the_fingerprint(row, first, second):
    r = np.corrcoef(first, second)[: len(first), len(first) :]
    own = np.eye(len(r), dtype=bool)
    hits = (
        (r.argmax(axis=0) == np.arange(len(r))).mean(),
        (r.argmax(axis=1) == np.arange(len(r))).mean(),
    )
    assert row["identification_accuracy"] == pytest.approx(np.mean(hits))
    assert row["iself"] == pytest.approx(r[own].mean(), abs=1e-5)
    assert row["iother"] == pytest.approx(r[~own].mean(), abs=1e-5)
    assert row["idiff"] == pytest.approx(100 * (r[own].mean() - r[~own].mean()), abs=1e-3)


def test_fingerprints_between_sessions_leave_out_who_has_one(tmp_path):
    study = Study(tmp_path, subjects=30, sessions=2)
    study.series("sub-030", 2).unlink()
    dataset = study.dataset(fingerprints={"frames": ["bin2of3"]})
    (row,), (left_out,) = measure(dataset, tmp_path, "fingerprints")
    subjects = study.table.participant_id[:29]
    edges = ([connectome(np.load(study.series(s, i)), "bin2of3") for s in subjects] for i in (1, 2))
    assert_is_the_fingerprint(row, *edges)
    assert row["between"] == "sessions 1 and 2"
    assert left_out.subject == "sub-030"
    assert "sessions 1 and 2" in left_out.reason


def test_one_session_is_cut_in_halves_and_labelled(tmp_path):
    study = Study(tmp_path, subjects=20)
    fingerprints = {"frames": ["high50"], "connectomes": ["correlation", "tangent"]}
    (row, tangent), _ = measure(study.dataset(fingerprints=fingerprints), tmp_path, "fingerprints")
    runs = [np.load(study.series(subject)) for subject in study.table.participant_id]
    halves = ([connectome(np.split(run, 2)[i], "high50") for run in runs] for i in (0, 1))
    assert_is_the_fingerprint(row, *halves)
    assert row["between"] == "run halves"
    assert tangent["iself"] > tangent["iother"]


def test_structure_removal_is_least_squares_on_real_connectomes(hcp_sample):
    functional = np.array([connectome(run) for run, _ in hcp_sample.values()])
    structural = np.array([lower_triangle(counts) for _, counts in hcp_sample.values()])
    removed = remove_structure(functional.astype("f4"), structural.astype("f4"))
    for edges, weights, ours in zip(functional, structural, removed, strict=True):
        regressors = np.column_stack([np.ones(len(edges)), weights])
        expected = edges - regressors @ np.linalg.lstsq(regressors, edges)[0]
        np.testing.assert_allclose(ours, expected, atol=2e-6)


def test_coupling_skips_matrices_that_are_missing_or_of_the_wrong_size(tmp_path):
    study = Study(tmp_path, subjects=12)
    (tmp_path / "structure/sub-011.npy").unlink()
    np.save(tmp_path / "structure/sub-012.npy", np.arange(81.0).reshape(9, 9))
    dataset = study.dataset(structure_function={"frames": ["low50"]})
    (row,), left_out = measure(dataset, tmp_path, "structure_function")
    r = [
        pearsonr(
            connectome(np.load(study.series(s)), "low50"),
            lower_triangle(study.brains.streamlines(i)),
        )[0]
        for i, s in enumerate(study.table.participant_id[:10])
    ]
    assert [row["r"], row["r_min"], row["r_max"]] == pytest.approx(
        [np.mean(r), min(r), max(r)], abs=1e-5
    )
    reasons = {exclusion.subject: exclusion.reason for exclusion in left_out}
    assert reasons["sub-011"] == "no structural matrix"
    assert "has 9 regions, and the atlas has 16" in reasons["sub-012"]


def test_qc_fc_is_the_correlation_of_edges_with_motion(tmp_path):
    study = Study(tmp_path, subjects=40)
    paths = stack(plan_of(study.dataset(), tmp_path), tmp_path)
    (cohort,) = open_sources(paths, {"frames": ["all"], "min_frames": 10}).cohorts.values()
    edges = np.array([connectome(np.load(study.series(s))) for s in study.table.participant_id])
    (summary,), histogram = qc_fc(
        cohort, dict(zip(study.table.participant_id, study.table.age, strict=True))
    )
    r, p = pearsonr(edges, study.table.age.to_numpy()[:, None])
    assert summary["median_abs_r"] == pytest.approx(np.median(np.abs(r)), abs=1e-5)
    assert summary["share_significant"] == pytest.approx(np.mean(p < 0.05))
    assert sum(row["edges"] for row in histogram) == len(r)
