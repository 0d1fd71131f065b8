from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import pearsonr, zscore
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from connpredict.models import classifiers, ridge
from connpredict.models.cpm import cpm
from connpredict.models.held_out import held_out_ridge
from connpredict.models.problem import Problem
from connpredict.models.relevance import relevance
from connpredict.models.ridge_path import PENALTIES
from connpredict.models.tuning import inner_folds
from connpredict.seeds import named_seed
from problems import features_of, pearson_scaled, random_edges

N_TRAIN = 90
GROUPS = np.arange(N_TRAIN) // 3


class RemoveConfounds(TransformerMixin, BaseEstimator):
    """The first two columns are confounds."""

    def fit(self, X, y=None):
        self.model_ = LinearRegression().fit(X[:, :2], X[:, 2:])
        return self

    def transform(self, X):
        return X[:, 2:] - self.model_.predict(X[:, :2])


def nested_search(estimator, grid, X, problem, column, n_folds, scoring):
    search = GridSearchCV(estimator, grid, cv=inner_folds(problem, n_folds), scoring=scoring)
    return search.fit(X[:N_TRAIN], problem.targets[:, column]).predict(X[N_TRAIN:])


@pytest.mark.parametrize(("model", "n_folds"), [(ridge.krr, 5), (ridge.bml_rr, 3)])
@pytest.mark.parametrize("n_edges", [20, 300])
def test_ridge_matches_a_nested_search(model, n_folds, n_edges):
    edges, target, side = random_edges(120, n_edges, seed=n_edges)
    problem = Problem(np.column_stack([target, side * 1e-6])[:N_TRAIN], groups=GROUPS)
    ours = model(features_of(edges, N_TRAIN), problem).values
    for column in range(2):
        arguments = pearson_scaled(edges), problem, column, n_folds, "neg_mean_squared_error"
        expected = nested_search(Ridge(), {"alpha": PENALTIES}, *arguments)
        np.testing.assert_allclose(
            ours[:, column], expected, atol=1e-4 * problem.targets[:, column].std()
        )


def test_sml_rr_is_ridge_on_the_more_relevant_half():
    edges, target, side = random_edges(120, 200, seed=1)
    features, problem = features_of(edges, N_TRAIN), Problem(target[:N_TRAIN, None], side[:, None])
    weights = relevance(features, target[:N_TRAIN], side, named_seed(0, "sml_rr")).mean(axis=0)
    half = zscore(edges, axis=1)[:, weights > np.median(weights)] / 10
    expected = nested_search(
        Ridge(), {"alpha": PENALTIES}, half, problem, 0, 3, "neg_mean_squared_error"
    )
    np.testing.assert_allclose(ridge.sml_rr(features, problem).values[:, 0], expected, atol=1e-3)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    ("model", "estimator", "grid"),
    [
        (classifiers.ridge_classifier, RidgeClassifier(), {"ridgeclassifier__alpha": PENALTIES}),
        (classifiers.svc_linear, SVC(kernel="linear"), {"svc__C": classifiers.COSTS}),
        (classifiers.svc_rbf, SVC(), {"svc__C": classifiers.COSTS}),
    ],
)
def test_classifiers_match_a_nested_search_that_removes_confounds(
    model, estimator, grid, n_classes
):
    edges, target, side = random_edges(150, 200, seed=n_classes, noise=0.3)
    confounds = np.column_stack([side, edges[:, 0]])
    codes = np.digitize(target, np.quantile(target, [0.4, 0.75][: n_classes - 1]))
    problem = Problem(codes[:N_TRAIN, None].astype(float), n_classes=n_classes, groups=GROUPS)
    X, pipeline = (
        np.hstack([confounds, pearson_scaled(edges)]),
        make_pipeline(RemoveConfounds(), estimator),
    )
    expected = nested_search(pipeline, grid, X, problem, 0, 5, "balanced_accuracy")
    assert len(set(expected)) == n_classes
    np.testing.assert_array_equal(
        model(features_of(edges, N_TRAIN, confounds), problem).values[:, 0], expected
    )


def test_cpm_matches_its_definition_and_predicts_the_mean_without_edges():
    edges, target, _ = random_edges(120, 400, seed=2)
    z, problem = zscore(edges, axis=1), Problem(target[:N_TRAIN, None])
    r, p = pearsonr(z[:N_TRAIN], problem.targets)
    sums = np.column_stack([z[:, (p < 0.01) & (sign * r > 0)].sum(axis=1) for sign in (1, -1)])
    expected = LinearRegression().fit(sums[:N_TRAIN], target[:N_TRAIN]).predict(sums[N_TRAIN:])
    np.testing.assert_allclose(
        cpm(features_of(edges, N_TRAIN), problem).values[:, 0], expected, atol=1e-3
    )
    noise = np.random.default_rng(0).standard_normal((N_TRAIN, 1))
    flat = cpm(features_of(edges[:, :4], N_TRAIN), replace(problem, targets=noise)).values
    np.testing.assert_allclose(flat, noise.mean())


@pytest.mark.parametrize("groups", [np.arange(N_TRAIN), np.arange(N_TRAIN) ** 2 // 300])
def test_held_out_predictions_equal_refitting_without_each_group(groups):
    edges, target, _ = random_edges(N_TRAIN, 150, seed=3)
    X = pearson_scaled(edges)
    errors, deviations = np.empty((2, len(PENALTIES), N_TRAIN))
    for held in (groups == group for group in set(groups)):
        copies = np.tile(target[~held, None], len(PENALTIES))
        predicted = Ridge(PENALTIES, solver="svd").fit(X[~held], copies).predict(X[held]).T
        errors[:, held], deviations[:, held] = predicted - target[held], predicted - copies.mean()
    ours = held_out_ridge(features_of(edges, N_TRAIN).kernel, target[:, None], groups)
    best = np.square(errors).sum(axis=1).argmin()
    np.testing.assert_allclose(ours.held_out[:, 0], deviations[best], atol=1e-3)
