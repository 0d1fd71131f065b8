"""Classifiers on the kernel, tuned for balanced accuracy in five inner folds."""

from collections.abc import Callable

import numpy as np

from connpredict.features.edges import Kernel, SplitFeatures
from connpredict.models.problem import Prediction, Problem
from connpredict.models.ridge import tuned_ridge
from connpredict.models.tuning import balanced_accuracy, first_best, inner_folds
from connpredict.numerics import one_hot

N_FOLDS = 5
COSTS = np.logspace(-2, 3, 6)  # C, the strongest regularisation first


def ridge_classifier(features: SplitFeatures, problem: Problem) -> Prediction:
    """Ridge on each class's indicator. The largest one wins."""
    codes, n_classes = problem.targets, problem.n_classes

    def winners(values: np.ndarray) -> np.ndarray:
        return values.reshape(len(values), -1, n_classes).argmax(axis=-1)

    def score(held: np.ndarray, values: np.ndarray) -> np.ndarray:
        return balanced_accuracy(codes[held], winners(values), n_classes)

    indicators = one_hot(codes, n_classes).reshape(len(codes), -1)
    fit = tuned_ridge(features.kernel, indicators, inner_folds(problem, N_FOLDS), score)
    return fit._replace(values=winners(fit.values))


def svc_linear(features: SplitFeatures, problem: Problem) -> Prediction:
    return _tuned_svc(features.kernel, problem, lambda kernel: kernel.matrix)


def svc_rbf(features: SplitFeatures, problem: Problem) -> Prediction:
    return _tuned_svc(features.kernel, problem, _gaussian)


def _gaussian(kernel: Kernel) -> np.ndarray:
    """With the width of scikit-learn's `gamma="scale"` on the centred training edges."""
    norms = np.diag(kernel.matrix)
    distances = norms[:, None] + norms - 2 * kernel.matrix
    return np.exp(-distances / norms[: kernel.n_train].mean())


def _tuned_svc(
    kernel: Kernel, problem: Problem, similarity: Callable[[Kernel], np.ndarray]
) -> Prediction:
    columns = problem.targets.T.astype(int)
    ratings = []
    for fit, held in inner_folds(problem, N_FOLDS):
        inner = similarity(kernel.fold(fit, held))
        guesses = np.stack([_svc(inner, codes[fit], COSTS) for codes in columns], axis=-1)
        ratings.append(balanced_accuracy(problem.targets[held], guesses, problem.n_classes))
    costs = COSTS[first_best(np.mean(ratings, axis=0))]
    outer = similarity(kernel)
    values = [_svc(outer, codes, costs[[column]])[0] for column, codes in enumerate(columns)]
    return Prediction(np.column_stack(values), {"penalty": 1 / costs})


def _svc(similarities: np.ndarray, codes: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """For each of the ascending costs, the classes of the subjects that follow the known ones."""
    from sklearn.svm import SVC  # a second to import, which ridge_classifier needn't pay

    train, test = np.split(np.ascontiguousarray(similarities[:, : len(codes)]), [len(codes)])
    predicted = np.full((len(costs), len(test)), codes[0])
    if np.ptp(codes) == 0:
        return predicted
    for row, cost in enumerate(costs):
        model = SVC(C=cost, kernel="precomputed").fit(train, codes)
        predicted[row:] = model.predict(test)
        if np.abs(model.dual_coef_).max() < cost:  # the bound is slack, so looser ones are too
            break
    return predicted
