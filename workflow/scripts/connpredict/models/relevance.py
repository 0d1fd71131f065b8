"""W, the weight by which semi-blind models choose edges (Lohmann et al. 2023, equation 1)."""

import numpy as np

from connpredict.features.edges import SplitFeatures
from connpredict.numerics import divide, zscore
from connpredict.seeds import named_rng

DRAWS = 3


def relevance(
    features: SplitFeatures, target: np.ndarray, side: np.ndarray, seed: int
) -> np.ndarray:
    """Draws × edges of corr(edge, target) in training × corr(edge, side) in test.

    For each draw, random training subjects move to the test side until the two are equally large.
    """
    n_train, n_all = len(target), len(side)
    n_moved = max(0, (2 * n_train - n_all) // 2)
    rng = named_rng(seed, "relevance")
    members = np.zeros((2, DRAWS, n_all), np.float32)  # each row averages over a set of subjects
    scored = np.zeros_like(members)
    for draw in range(DRAWS):
        moved, staying = np.split(rng.permutation(n_train), [n_moved])
        receiving = np.concatenate([moved, np.arange(n_train, n_all)])
        for half, (rows, values) in enumerate([(staying, target), (receiving, side)]):
            members[half, draw, rows] = 1 / len(rows)
            scored[half, draw, rows] = zscore(values[rows]) / len(rows)
    means, covariances = np.split(
        np.concatenate([members, scored]).reshape(-1, n_all) @ features.edges, 2
    )
    squares = members.reshape(-1, n_all) @ features.squares
    variances = squares - means**2
    spreads = np.sqrt(np.where(variances > 1e-5 * squares, variances, 0))
    with_target, with_side = np.split(divide(covariances, spreads), 2)
    return with_target * with_side
