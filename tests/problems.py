"""Random features and targets for the models' tests."""

import numpy as np
from scipy.stats import zscore

from connpredict.features.edges import EdgeTable, SplitFeatures


def random_edges(n_subjects, n_edges, seed, noise=0.7):
    """Edges, a target that they partly encode, and side information on that target."""
    rng = np.random.default_rng(seed)
    factors = rng.standard_normal((n_subjects, 6))
    edges = factors @ rng.standard_normal((6, n_edges)) * 0.2 + rng.standard_normal(n_edges)
    edges += rng.standard_normal(edges.shape)
    target = factors[:, 0] + noise * rng.standard_normal(n_subjects)
    side = 0.6 * zscore(target) + 0.8 * rng.standard_normal(n_subjects)
    return edges, 100 + 15 * target, side


def features_of(edges, n_train, nuisance=None):
    table = EdgeTable(edges.astype(np.float32))
    return SplitFeatures(table, np.arange(len(edges)), n_train, nuisance)


def pearson_scaled(edges):
    """Rows whose inner products are their correlations."""
    return zscore(edges, axis=1) / np.sqrt(edges.shape[1])
