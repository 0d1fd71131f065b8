import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare, zscore
from sklearn.cross_decomposition import PLSRegression

from connpredict.models.bias_control import MOST_ALPHA, Trial, control_bias
from connpredict.models.pls import draw_edges, fit_learner
from connpredict.models.relevance import relevance
from connpredict.seeds import named_rng
from problems import features_of, random_edges
from studies import Analysed


def learner_predictions(edges, target, chosen, n_train, components):
    features = features_of(edges, n_train)
    padded = np.zeros(features.by_edge.shape[1], np.float32)
    padded[:n_train] = target[:n_train] - target[:n_train].mean()
    coefficients = np.zeros(len(chosen), np.float32)
    fit_learner(features.by_edge, chosen.astype(np.uint32), padded, components, coefficients)
    return features.test[:, chosen] @ coefficients + target[:n_train].mean()


@pytest.mark.parametrize(
    ("n_train", "n_features", "components"),
    [(300, 1000, 10), (705, 1000, 10), (41, 203, 10), (90, 7, 5), (64, 50, 1)],
)
def test_one_learner_matches_scikit_learn(n_train, n_features, components):
    edges, target, _ = random_edges(n_train + 50, 3000, seed=n_train)
    target, chosen = zscore(target), np.random.default_rng(0).integers(3000, size=n_features)
    train, test = np.split(zscore(edges, axis=1)[:, chosen], [n_train])
    expected = PLSRegression(components, scale=False).fit(train, target[:n_train]).predict(test)
    ours = learner_predictions(edges, target, chosen, n_train, components)
    np.testing.assert_allclose(ours, expected, atol=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_more_components_than_rank_give_least_squares(seed):
    edges, target, _ = random_edges(80, 50, seed)
    train, test = np.split(np.column_stack([np.ones(80), zscore(edges, axis=1)[:, :3]]), [60])
    ours = learner_predictions(edges, target, np.tile([0, 1, 2], 7), 60, components=10)
    np.testing.assert_allclose(ours, test @ np.linalg.lstsq(train, target[:60])[0], atol=1e-2)


def test_edges_are_drawn_in_proportion_to_their_chances():
    chances, drawn = np.array([1, 0.5, 0.1, 0, 0.8], np.float32), np.empty(100_000, np.uint32)
    draw_edges(chances, np.uint64(1), drawn)
    counts, possible = np.bincount(drawn), chances > 0
    assert counts[3] == 0
    expected = chances[possible].astype(float)
    assert chisquare(counts[possible], expected / expected.sum() * len(drawn)).pvalue > 0.01


@pytest.mark.parametrize(("n_train", "n_moved"), [(90, 30), (60, 0), (40, 0)])
def test_relevance_is_the_product_of_two_correlations(n_train, n_moved):
    edges, target, side = random_edges(120, 40, seed=0)
    weights = relevance(features_of(edges, n_train), target[:n_train], side, seed=5)
    z, rng = zscore(edges, axis=1), named_rng(5, "relevance")
    for ours in weights:
        moved, staying = np.split(rng.permutation(n_train), [n_moved])
        receiving = [*moved, *range(n_train, 120)]
        with_target = np.corrcoef(z[staying].T, target[staying])[-1, :-1]
        with_side = np.corrcoef(z[receiving].T, side[receiving])[-1, :-1]
        np.testing.assert_allclose(ours, with_target * with_side, atol=1e-5)


def curve(start, height, pilot_error=0):
    def fit(learners, alpha):
        error = pilot_error * np.sqrt(50 / learners) * (learners < 1000)
        return Trial(alpha, start + error + height * np.tanh(alpha / 2), np.empty(0))

    return fit


@pytest.mark.parametrize("seed", range(30))
def test_the_search_finds_a_root_even_if_the_pilot_is_off(seed):
    rng = np.random.default_rng(seed)
    start = -rng.uniform(0, 0.6)
    height = -start + rng.uniform(0.02, 0.6)
    assert abs(control_bias(curve(start, height, rng.normal(0, 0.05)), 1000).bias) <= 0.02


@pytest.mark.parametrize(("start", "alpha"), [(0.1, 0), (-0.6, MOST_ALPHA)])
def test_a_root_out_of_reach_gives_the_nearest_end(start, alpha):
    assert control_bias(curve(start, 0.4), 1000).alpha == alpha


@pytest.mark.parametrize("target", ["FIQ", "AGE_AT_SCAN"])
def test_the_reference_splits_agree_with_the_authors_program(real_data, tmp_path, target):
    dataset = {
        "root": str(real_data / "abide"),
        "participants": {
            "tables": ["Phenotypic_V1_0b_preprocessed1.csv", "reference/side_info.tsv"],
            "id": "FILE_ID",
            "missing": [-9999, "no_filename"],
            "keep": {"DX_GROUP": [2]},
        },
        "timeseries": {"files": {"cc200": "rois_cc200/{subject}_rois_cc200.1D.gz"}},
        "analyses": {
            "a": {
                "targets": [target],
                "side_info": {"column": f"side_{target}"},
                "connectomes": ["correlation"],
                "shuffled_control": False,
                "splits": {"table": "reference/splits.tsv"},
            }
        },
    }
    done = Analysed(dataset, tmp_path, threads=2)
    known = pd.read_csv(real_data / "abide/reference/vsml_predictions.tsv", sep="\t")
    known = known[known.target == target].set_index(["split", "subject"])
    for key, series in done.results.items():
        assert len(series.splits) == 5
        for split, predicted in zip(done.design.splits, series.predicted, strict=True):
            subjects = [done.design.subjects[row] for row in split.test]
            theirs = known.loc[int(split.name)].loc[subjects, key.model]
            assert np.corrcoef(predicted, theirs)[0, 1] >= 0.99
    (failures,) = done.summary.query("model == 'sml_el'").not_converged
    assert failures == (target == "AGE_AT_SCAN")  # one split is out of the authors' reach too
