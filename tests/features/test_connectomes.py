import numpy as np
import pytest
from nilearn.connectome import ConnectivityMeasure
from scipy.stats import zscore
from sklearn.covariance import LedoitWolf

from connpredict import connectome
from connpredict.cohort.sources import open_sources
from connpredict.config.feature_sets import FeatureSet
from connpredict.features.connectomes import ledoit_wolf
from connpredict.features.provider import compute_connectomes
from connpredict.features.tangent import TangentSpace, project
from connpredict.numerics import lower_triangle
from studies import Study, plan_of, stack


def covariances(runs):
    return np.stack([ledoit_wolf(run.astype(np.float32)) for run in runs])


def short_runs(count, seed=0):
    """Fewer frames than regions."""
    rng = np.random.default_rng(seed)
    mixing = rng.standard_normal((30, 30))
    return [rng.standard_normal((rng.integers(12, 28), 30)) @ mixing for _ in range(count)]


@pytest.mark.parametrize("seed", range(5))
def test_shrinkage_and_partial_correlation_match_nilearn(seed):
    (run,) = short_runs(1, seed)
    np.testing.assert_allclose(
        ledoit_wolf(run), LedoitWolf().fit(zscore(run)).covariance_, atol=1e-10
    )
    (expected,) = ConnectivityMeasure(kind="partial correlation").fit_transform([zscore(run)])
    np.testing.assert_allclose(connectome(run, kind="partial"), lower_triangle(expected), atol=1e-9)


def assert_tangent_matches_nilearn(runs, n_train):
    scaled = [zscore(run) for run in runs]
    expected = ConnectivityMeasure(kind="tangent").fit(scaled[:n_train]).transform(scaled)
    rows = np.arange(len(runs))
    edges, _ = TangentSpace(covariances(runs), threads=2).embed(rows[:n_train], rows[n_train:])
    np.testing.assert_allclose(edges, [lower_triangle(matrix) for matrix in expected], atol=1e-3)


def test_tangent_matches_nilearn_on_real_runs(abide_series):
    assert_tangent_matches_nilearn(abide_series[::2], 20)


def test_tangent_matches_nilearn_with_fewer_frames_than_regions():
    assert_tangent_matches_nilearn(short_runs(40), 25)


def test_other_subjects_leave_no_trace_in_the_reference():
    matrices, train = covariances(short_runs(30) + short_runs(30, seed=1)), np.arange(30)
    among_others, whitening = TangentSpace(matrices).embed(train, np.array([45]))
    alone, _ = TangentSpace(matrices[:30]).embed(train, train[:0])
    np.testing.assert_allclose(among_others[:30], alone, atol=3e-4)
    np.testing.assert_array_equal(project(matrices[[45]], whitening), among_others[30:])


def test_runs_are_averaged_within_sessions_and_then_the_sessions(tmp_path):
    study = Study(tmp_path, subjects=6)
    rng = np.random.default_rng(0)
    runs = {name: rng.standard_normal((90, 16)) for name in ("1_a", "1_b", "2_a")}
    for name, run in runs.items():
        np.save(tmp_path / f"series/sub-001_{name}.npy", run)
    dataset = study.dataset(allow_missing=True)
    dataset["timeseries"]["files"]["atlas"] = "series/{subject}_{session}_{run}.npy"
    paths = stack(plan_of(dataset, tmp_path), tmp_path)
    sources = open_sources(paths, {"frames": ["bin2of3"], "min_frames": 10})
    member = FeatureSet("atlas", "none", "bin2of3", "correlation")
    (edges,) = compute_connectomes(sources, ["sub-001"], [member], 0, 1)[member]
    first, second, third = (connectome(run, "bin2of3") for run in runs.values())
    np.testing.assert_allclose(edges, ((first + second) / 2 + third) / 2, atol=1e-6)
