import numpy as np
import pytest
from sklearn.base import clone
from sklearn.utils.estimator_checks import check_estimator

from connpredict import BlindEnsemble, BlindStack, SemiBlindEnsemble, SemiBlindStack
from problems import random_edges

EDGES, TARGET, SIDE = random_edges(260, 600, seed=2)
TRAIN, TEST = slice(180), slice(180, None)
SMALL = {"n_learners": 100, "n_features": 100, "random_state": 0}


def r(first, second):
    return np.corrcoef(first, second)[0, 1]


def semi_blind(model, side=SIDE):
    return model.fit(EDGES[TRAIN], TARGET[TRAIN], side=side[TRAIN]).predict(
        EDGES[TEST], side=side[TEST]
    )


@pytest.mark.parametrize(
    "model", [BlindEnsemble(5, 20, standardize=False), BlindStack(standardize=False)]
)
def test_blind_models_pass_scikit_learns_checks(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


def test_ensembles_learn_and_depend_on_the_seed_but_not_on_threads():
    one, two, other = (
        BlindEnsemble(**SMALL | change).fit(EDGES[TRAIN], TARGET[TRAIN]).predict(EDGES[TEST])
        for change in ({"n_jobs": 1}, {"n_jobs": 2}, {"random_state": 1})
    )
    np.testing.assert_array_equal(one, two)
    assert 0.9 < r(one, other) < 1
    assert r(one, TARGET[TEST]) > 0.5


def test_inputs_are_left_as_they_were():
    edges, side = EDGES.astype(np.float32), -SIDE
    for model in SemiBlindEnsemble(**SMALL), SemiBlindStack():
        model.fit(edges[TRAIN], TARGET[TRAIN], side=side[TRAIN]).predict(
            edges[TEST], side=side[TEST]
        )
    np.testing.assert_array_equal(edges, EDGES.astype(np.float32))
    np.testing.assert_array_equal(side, -SIDE)


def test_bias_control_meets_its_criterion():
    model = clone(SemiBlindEnsemble(**SMALL))
    bias = r(semi_blind(model), SIDE[TEST]) - r(TARGET[TRAIN], SIDE[TRAIN])
    assert model.converged_
    assert abs(bias) <= 0.02
    assert model.bias_ == pytest.approx(bias)


@pytest.mark.parametrize("model", [SemiBlindEnsemble(**SMALL), SemiBlindStack(blocks=2)])
def test_the_sign_and_units_of_side_information_do_not_matter(model):
    np.testing.assert_allclose(semi_blind(model, 7 - 4 * SIDE), semi_blind(model), atol=0.02)


def test_semi_blind_ensembles_refuse_small_batches_and_missing_side_information():
    model = SemiBlindEnsemble(**SMALL).fit(EDGES, TARGET, side=SIDE)
    with pytest.raises(ValueError, match="sml_stack"):
        model.predict(EDGES[:29], side=SIDE[:29])
    with pytest.raises(ValueError, match="needs side="):
        model.predict(EDGES)
    with pytest.raises(ValueError, match="Give 260 numbers"):
        model.predict(EDGES, side=SIDE[:40])


def test_a_stacked_prediction_is_the_same_alone_as_in_a_batch():
    parts = np.split(EDGES, [200], axis=1)
    model = SemiBlindStack().fit([part[TRAIN] for part in parts], TARGET[TRAIN], side=SIDE[TRAIN])
    batch = model.predict(parts, side=SIDE)
    alone = [model.predict(EDGES[[i]], side=SIDE[[i]])[0] for i in range(len(EDGES))]
    np.testing.assert_allclose(alone, batch, rtol=1e-12)
    np.testing.assert_allclose(semi_blind(SemiBlindStack(blocks=[200, 400])), batch[TEST])


def test_stacks_are_unbiased_and_their_intervals_cover_on_average():
    biases, covered = [], []
    for seed in range(25):
        edges, target, side = random_edges(400, 200, seed)
        model = SemiBlindStack(blocks=2).fit(edges[:150], target[:150], side=side[:150])
        low, high = model.predict_interval(edges[150:], side=side[150:]).T
        biases.append(r(low, side[150:]) - r(target[:150], side[:150]))
        covered.append(np.mean((low <= target[150:]) & (target[150:] <= high)))
    assert abs(np.mean(biases)) < 0.03
    assert np.mean(covered) == pytest.approx(0.9, abs=0.02)


def test_a_stack_with_no_weight_predicts_the_training_mean_and_says_so():
    noise = np.random.default_rng(0).standard_normal((12, len(SIDE)))
    models = [(SemiBlindStack().fit(EDGES, target, side=SIDE), target) for target in noise]
    failed = [(model, target) for model, target in models if not model.converged_]
    assert 0 < len(failed) < len(models)
    for model, target in failed:
        np.testing.assert_allclose(model.predict(EDGES[:5], side=SIDE[:5]), target.mean())
