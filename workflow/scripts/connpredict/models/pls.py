"""The compiled PLS ensemble.

PLS1 with A components is A steps of a Krylov method, and each step needs only Xᵀr and X(Xᵀr).
Edges are rows of one float32 matrix, which the learners index in place. Rows and the target are
padded with zeros to a multiple of LANES.
"""

import numpy as np

from connpredict.compiled import compiled
from connpredict.models.lanes import LANES, load, multiply_add, prefetch, repeated, store, summed
from connpredict.models.problem import EnsembleSize
from connpredict.parallel import thread_map

LEARNERS_PER_TASK = 25
# A component with less than this share of new direction is rounding noise: the rank is used up.
BREAKDOWN = 1e-5


@compiled
def _sweep(
    by_edge: np.ndarray,
    edges: np.ndarray,
    residual: np.ndarray,
    weights: np.ndarray,
    scores: np.ndarray,
    backwards: bool,
) -> None:
    """weights = Xᵀ residual and scores = X weights, using four rows while they are in cache."""
    scores[:] = 0
    width, n_fours = len(residual), len(edges) // 4
    for four in range(n_fours):
        at = 4 * (n_fours - 1 - four if backwards else four)
        a, b, c, d = _starts(edges, at, width)
        # Memory sets the pace, so the rows of two turns ahead are fetched during both loops.
        ahead = max(at - 8, 0) if backwards else min(at + 8, 4 * n_fours - 4)
        next_a, next_b, next_c, next_d = _starts(edges, ahead, width)
        wa = wb = wc = wd = repeated(0)
        for i in range(0, width, LANES):
            prefetch(by_edge, next_a + i)
            prefetch(by_edge, next_b + i)
            line = load(residual, i)
            wa = multiply_add(load(by_edge, a + i), line, wa)
            wb = multiply_add(load(by_edge, b + i), line, wb)
            wc = multiply_add(load(by_edge, c + i), line, wc)
            wd = multiply_add(load(by_edge, d + i), line, wd)
        sums = summed(wa), summed(wb), summed(wc), summed(wd)
        weights[at], weights[at + 1], weights[at + 2], weights[at + 3] = sums
        wa, wb, wc, wd = repeated(sums[0]), repeated(sums[1]), repeated(sums[2]), repeated(sums[3])
        for i in range(0, width, LANES):
            prefetch(by_edge, next_c + i)
            prefetch(by_edge, next_d + i)
            line = multiply_add(load(by_edge, a + i), wa, load(scores, i))
            line = multiply_add(load(by_edge, b + i), wb, line)
            line = multiply_add(load(by_edge, c + i), wc, line)
            store(scores, i, multiply_add(load(by_edge, d + i), wd, line))
    for at in range(4 * n_fours, len(edges)):
        weights[at] = _dot(by_edge[edges[at]], residual)
        _add(scores, weights[at], by_edge[edges[at]])


@compiled
def _starts(edges: np.ndarray, at: int, width: int) -> tuple[int, int, int, int]:
    return edges[at] * width, edges[at + 1] * width, edges[at + 2] * width, edges[at + 3] * width


@compiled
def _dot(first: np.ndarray, second: np.ndarray) -> np.float32:
    total = np.float32(0)
    for i in range(len(first)):
        total += first[i] * second[i]
    return total


@compiled
def _add(total: np.ndarray, factor: np.float32, values: np.ndarray) -> None:
    for i in range(len(total)):
        total[i] += factor * values[i]


@compiled
def fit_learner(
    by_edge: np.ndarray, edges: np.ndarray, target: np.ndarray, components: int, out: np.ndarray
) -> None:
    """Add to `out` the PLS coefficients of a centred target on the given centred rows."""
    residual = target.copy()
    # Orthonormal scores, and for each the weights that produce it.
    scores = np.empty((components, len(target)), np.float32)
    weights = np.empty((components, len(edges)), np.float32)
    for new in range(components):
        # Turning round at each end starts with the rows that are still in cache.
        _sweep(by_edge, edges, residual, weights[new], scores[new], new % 2 == 1)
        before = _dot(scores[new], scores[new])
        for old in range(new):
            overlap = _dot(scores[new], scores[old])
            _add(scores[new], -overlap, scores[old])
            _add(weights[new], -overlap, weights[old])
        after = _dot(scores[new], scores[new])
        if after <= BREAKDOWN**2 * before + 1e-30:
            return
        scale = np.float32(1 / np.sqrt(after))
        for values in (scores[new], weights[new]):
            for i in range(len(values)):
                values[i] *= scale
        loading = _dot(scores[new], residual)
        _add(residual, -loading, scores[new])
        _add(out, loading, weights[new])


@compiled
def _mix(state: np.uint64) -> np.uint64:
    """The output function of SplitMix64 (Steele et al. 2014)."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@compiled
def draw_edges(chances: np.ndarray, seed: np.uint64, out: np.ndarray) -> None:
    """Draw with replacement, in proportion to `chances`, the largest of which is 1.

    Candidates are accepted or rejected, so similar chances give mostly the same edges.
    """
    filled = 0
    while filled < len(out):
        seed += np.uint64(0x9E3779B97F4A7C15)
        bits = _mix(seed)
        edge = ((bits >> np.uint64(32)) * np.uint64(len(chances))) >> np.uint64(32)
        out[filled] = edge
        filled += np.float32(bits & np.uint64(0xFFFFFF)) < chances[edge] * np.float32(0x1000000)


@compiled
def _fit_learners(
    by_edge: np.ndarray,
    target: np.ndarray,
    chances: np.ndarray,
    seeds: np.ndarray,
    first: int,
    n_features: int,
    components: int,
) -> np.ndarray:
    total = np.zeros(len(by_edge))
    edges = np.empty(n_features, np.uint32)
    for learner in range(len(seeds)):
        draw_edges(chances[(first + learner) % len(chances)], seeds[learner], edges)
        coefficients = np.zeros(n_features, np.float32)
        fit_learner(by_edge, edges, target, components, coefficients)
        for i in range(n_features):
            total[edges[i]] += coefficients[i]
    return total


def fit_ensemble(
    by_edge: np.ndarray,
    target: np.ndarray,
    chances: np.ndarray,
    size: EnsembleSize,
    seed: int,
    threads: int = 1,
) -> np.ndarray:
    """Each edge's mean coefficient. The learners take turns at the rows of `chances`.

    With the same seed, a smaller ensemble is the first learners of a larger one.
    """
    assert by_edge.flags.c_contiguous and by_edge.shape[1] % LANES == 0
    spread = target.std()
    if spread == 0:
        return np.zeros(len(by_edge))
    padded = np.zeros(by_edge.shape[1], np.float32)
    padded[: len(target)] = (target - target.mean()) / spread
    chances = (chances / chances.max(axis=1, keepdims=True)).astype(np.float32)
    seeds = np.random.default_rng(seed).integers(2**64, size=size.learners, dtype=np.uint64)
    components = min(size.components, size.features, len(by_edge), len(target) - 1)

    def fit_task(first: int) -> np.ndarray:
        own = seeds[first : first + LEARNERS_PER_TASK]
        return _fit_learners(by_edge, padded, chances, own, first, size.features, components)

    totals = thread_map(fit_task, range(0, size.learners, LEARNERS_PER_TASK), threads)
    return sum(totals, np.zeros(len(by_edge))) * (spread / size.learners)
