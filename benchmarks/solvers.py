"""The numerical cores, through the Python API, each beside its peer."""

import numpy as np
from himalaya.kernel_ridge import KernelRidgeCV
from ikpls.numpy import PLS
from joblib import Parallel, delayed
from nilearn.connectome import ConnectivityMeasure
from scipy.stats import zscore
from sklearn.linear_model import RidgeCV
from threadpoolctl import threadpool_limits

from common import abide_series, show, timed
from connpredict import (
    BlindEnsemble,
    BlindStack,
    SemiBlindEnsemble,
    SemiBlindStack,
    cofluctuation,
    connectome,
)
from connpredict.features.connectomes import ledoit_wolf
from connpredict.features.edges import EdgeTable, SplitFeatures
from connpredict.features.tangent import TangentSpace
from connpredict.models.problem import Problem
from connpredict.models.ridge import krr
from connpredict.models.ridge_path import PENALTIES
from connpredict.models.tuning import inner_folds
from connpredict.numerics import lower_triangle
from connpredict.parallel import thread_map

CORES = 2


def ikpls_loop(by_edge, target, n_learners, seed=0):
    """As fast as we could make it: float32, centred once, and the edges gathered as rows."""
    rng, total = np.random.default_rng(seed), np.zeros(len(by_edge))
    options = dict.fromkeys(["center_X", "center_Y", "scale_X", "scale_Y", "copy"], False)
    for _ in range(n_learners):
        edges = rng.integers(len(by_edge), size=1000)
        model = PLS(algorithm=1, dtype=np.float32, **options)
        model.fit(by_edge[edges].T, target, 10)
        np.add.at(total, edges, model.B[-1, :, 0])
    return total


def ensemble_row(n_subjects, n_edges):
    rng = np.random.default_rng(n_subjects)
    edges = rng.standard_normal((n_subjects, n_edges), np.float32)
    target = zscore(edges[:, :50].sum(axis=1))
    by_edge = np.ascontiguousarray((edges - edges.mean(axis=0)).T)
    ours = timed(lambda: BlindEnsemble(n_jobs=CORES).fit(edges, target), 7)
    loops = []
    for threads in (1, CORES):
        with threadpool_limits(threads):
            loops.append(timed(lambda: ikpls_loop(by_edge, target, 1000), 3))
    with Parallel(CORES) as pool:
        halves = [delayed(ikpls_loop)(by_edge, target, 1000 // CORES, i) for i in range(CORES)]
        spread = timed(lambda: pool(halves), 4)
    return {
        "subjects × edges": f"{n_subjects} × {n_edges}",
        "BlindEnsemble.fit, s": ours,
        "ikpls loop, s": min(loops),
        "speed-up": min(loops) / ours,
        "loop on both cores, s": spread,
        "speed-up on that": spread / ours,
    }


def semi_blind(runs, people):
    edges = np.array([connectome(run) for run in runs], np.float32)
    rng, times = np.random.default_rng(0), []
    for split in range(24):
        values = people[["FIQ", "AGE_AT_SCAN"][split % 2]].to_numpy()
        chosen = rng.permutation(np.flatnonzero(np.isfinite(values)))[:400]
        level = [0.3, 0.4, 0.5, 0.6][split // 2 % 4]
        side = level * zscore(values[chosen]) + np.sqrt(1 - level**2) * rng.standard_normal(400)
        times.append(semi_blind_times(edges[chosen], values[chosen], side))
    blind, controlled, stack = np.mean(times, axis=0)
    row = {"bml_el, s": blind, "sml_el, s": controlled, "in ensembles": controlled / blind}
    show("Bias control, mean of 24 ABIDE splits", [row | {"sml_stack of two sets, s": stack}])


def semi_blind_times(edges, target, side):
    def fit_and_predict(model, features):
        model.fit(features[:300], target[:300], side=side[:300])
        model.predict(features[300:], side=side[300:])

    two_sets = np.hstack([edges, np.abs(edges)])
    with threadpool_limits(1):  # or BLAS's spinning threads would flatter the ratio to this time
        blind = timed(
            lambda: BlindEnsemble().fit(edges[:300], target[:300]).predict(edges[300:]), 2
        )
    return (
        blind,
        timed(lambda: fit_and_predict(SemiBlindEnsemble(), edges)),
        timed(lambda: fit_and_predict(SemiBlindStack(blocks=2), two_sets)),
    )


def tangent(runs, n_splits=30):
    rng = np.random.default_rng(0)
    splits = [np.split(rng.permutation(len(runs))[:400], [300]) for _ in range(n_splits)]
    found = {}

    def ours():
        covariances = thread_map(lambda run: ledoit_wolf(run.astype(np.float32)), runs, 1)
        space = TangentSpace(np.stack(covariances), CORES)
        for train, test in reversed(splits):
            found["ours"] = space.embed(train, test)[0][300:]

    def nilearn():
        train, test = ([zscore(runs[row]) for row in rows] for rows in splits[0])
        measure = ConnectivityMeasure(kind="tangent")
        measure.fit_transform(train)
        found["nilearn"] = [lower_triangle(matrix) for matrix in measure.transform(test)]

    own, peers = timed(ours) / n_splits, []
    for threads in (1, CORES):
        with threadpool_limits(threads):
            peers.append(timed(nilearn))
    row = {"ours with set-up, s": own, "nilearn, s": min(peers), "speed-up": min(peers) / own}
    row["largest difference"] = float(np.abs(found["ours"] - found["nilearn"]).max())
    show(f"Tangent, for each of {n_splits} ABIDE splits", [row])


def kernel_ridge_row(n_train, n_targets, threads):
    rng = np.random.default_rng(0)
    edges = rng.standard_normal((n_train * 10 // 9, 5000), np.float32)
    targets = edges[:n_train] @ rng.standard_normal((5000, n_targets))
    features, problem = (
        SplitFeatures(EdgeTable(edges), np.arange(len(edges)), n_train),
        Problem(targets),
    )
    kernel, folds = features.kernel, inner_folds(problem, 5)

    def himalaya(dtype):
        model = KernelRidgeCV(PENALTIES, kernel="precomputed", cv=folds, fit_intercept=True)
        model.fit(kernel.train.astype(dtype), targets.astype(dtype))
        model.predict(kernel.test.astype(dtype))

    with threadpool_limits(threads):
        ours = timed(lambda: krr(features, problem), 5)
        double, single = (timed(lambda dtype=dtype: himalaya(dtype), 3) for dtype in "df")
    return {
        "subjects × targets": f"{n_train} × {n_targets}",
        "threads": threads,
        "krr, s": ours,
        "himalaya, s": double,
        "speed-up": double / ours,
        "himalaya in float32, s": single,
        "speed-up on that": single / ours,
    }


def stack_row(n_subjects, n_edges):
    """The peer does the first step alone: ridge on each feature set, tuned by leaving one out."""
    rng = np.random.default_rng(0)
    sets = list(rng.standard_normal((2, n_subjects, n_edges), np.float32))
    target = sets[0][:, :50].sum(axis=1)
    model = BlindStack()
    ours = timed(lambda: model.fit(sets, target), 3)
    peer = timed(lambda: [RidgeCV(PENALTIES * n_edges).fit(own, target) for own in sets], 3)
    return {
        "subjects × edges": f"{n_subjects} × {n_edges}",
        "BlindStack.fit, s": ours,
        "RidgeCV, s": peer,
        "speed-up": peer / ours,
        "predict one, ms": 1e3 * timed(lambda: model.predict([own[:1] for own in sets]), 5),
    }


def frames_row(n_frames, n_regions):
    series = np.random.default_rng(0).standard_normal((n_frames, n_regions))
    first, second = np.tril_indices(n_regions, -1)

    def plain():
        z = zscore(series)
        order = np.argsort(-np.linalg.norm(z[:, first] * z[:, second], axis=1))
        return np.corrcoef(z[np.array_split(order, 10)[3]].T)[first, second]

    peer = ConnectivityMeasure(kind="partial correlation")
    return {
        "frames × regions": f"{n_frames} × {n_regions}",
        "cofluctuation, ms": 1e3 * timed(lambda: cofluctuation(series), 10),
        "connectome of a bin, ms": 1e3 * timed(lambda: connectome(series, "bin4of10"), 10),
        "by the edge time series, ms": 1e3 * timed(plain, 2),
        "partial, ms": 1e3 * timed(lambda: connectome(series, kind="partial"), 10),
        "nilearn's partial, ms": 1e3 * timed(lambda: peer.fit_transform([zscore(series)]), 10),
    }


def on_simulated_data(folder):
    sizes = (300, 19900), (705, 19900), (100, 4950), (2000, 79800)
    show("1000 PLS learners", [ensemble_row(*size) for size in sizes])
    cases = (694, 25, 1), (694, 25, CORES), (200, 3, 1), (2000, 5, CORES)
    show("Kernel ridge, one outer fold with 5 inner", [kernel_ridge_row(*case) for case in cases])
    show("A stack of two feature sets", [stack_row(100, 4950), stack_row(2000, 44850)])
    show("Frames", [frames_row(150, 100), frames_row(1200, 200), frames_row(1200, 400)])


def on_abide(folder):
    runs, people = abide_series()
    semi_blind(runs, people)
    tangent(runs)
