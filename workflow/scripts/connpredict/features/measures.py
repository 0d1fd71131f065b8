"""Fingerprints and structure-function coupling, for each feature set (Sasse et al. 2023)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from connpredict.cohort.sources import Sources
from connpredict.cohort.store import StoredRun
from connpredict.config.feature_sets import FeatureSet
from connpredict.errors import InputError
from connpredict.features.edges import standardise_rows
from connpredict.features.structure import coupling
from connpredict.features.subjects import connectome_bytes, in_batches, subject_connectomes
from connpredict.features.tangent import TangentSpace
from connpredict.jobs import progress
from connpredict.records import Exclusion, Settings

# Which of a subject's runs to use: those of one session (None for all), and one half (or None).
Part = tuple[str | None, int | None]


def identifiability(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """From subjects × edges of two sessions. Both arrays are z-scored in place."""
    similarity = (standardise_rows(first) @ standardise_rows(second).T).astype(np.float64)
    similarity /= first.shape[1]
    themselves = np.arange(len(similarity))
    i_self = np.trace(similarity) / len(similarity)
    i_other = (similarity.sum() - np.trace(similarity)) / (similarity.size - len(similarity))
    found = [similarity.argmax(axis=axis) == themselves for axis in (0, 1)]
    return {
        "identification_accuracy": float(np.mean(found)),
        "idiff": float(100 * (i_self - i_other)),
        "iself": float(i_self),
        "iother": float(i_other),
    }


def fingerprints(sources: Sources, settings: Settings, seed: int, threads: int) -> list[Settings]:
    """Between the two commonest sessions or, in a cohort with one, the halves of each run."""
    runs = sources.runs(*min(sources.cohorts))
    sessions = {subject: {run.session for run in own} for subject, own in runs.items()}
    parts: list[Part]
    if sum(len(own) > 1 for own in sessions.values()) > 1:
        counts = Counter(session for own in sessions.values() for session in sorted(own))
        pair = sorted(sorted(counts, key=lambda session: (-counts[session], session))[:2])
        between, parts = f"sessions {pair[0]} and {pair[1]}", [(name, None) for name in pair]
        reason = f"fingerprints need usable runs in {between}"
        sources.exclude([Exclusion(reason, s) for s, own in sessions.items() if set(pair) - own])
    elif any(cohort.precomputed for cohort in sources.cohorts.values()):
        raise InputError("finished connectomes have no halves, so fingerprints need two sessions.")
    else:
        between, parts = "run halves", [(None, 0), (None, 1)]
        sources.require_frames(settings["frames"], settings["min_frames"], parts=2)
    if len(sources.subjects) < 2:
        raise InputError(f"fewer than two subjects have {between}. Remove the key fingerprints.")
    return [
        {**name._asdict(), "between": between, "n_subjects": len(first)}
        | identifiability(first, second)
        for name, (first, second) in _edges(sources, settings, parts, seed, threads)
    ]


def structure_function(
    sources: Sources, settings: Settings, seed: int, threads: int
) -> list[Settings]:
    structural = {key: sources.structural_edges(*key, sources.subjects) for key in sources.cohorts}
    rows = []
    for name, (edges,) in _edges(sources, settings, [(None, None)], seed, threads):
        r = coupling(edges, structural[name.atlas, name.denoise])
        spread = float(r.std(ddof=1)) if len(r) > 1 else np.nan
        summary = {"r": r.mean(), "r_sd": spread, "r_min": r.min(), "r_max": r.max()}
        rows.append({**name._asdict(), "n_subjects": len(r), **summary})
    return rows


def _edges(
    sources: Sources, settings: Settings, parts: Sequence[Part], seed: int, threads: int
) -> Iterator[tuple[FeatureSet, list[np.ndarray]]]:
    """For each feature set, subjects × edges of each part."""
    recipes = list(product(settings["frames"], settings["connectomes"]))
    for store, cohort in sources.cohorts.items():
        runs = list(sources.runs(*store).values())
        size = max(connectome_bytes(cohort, len(runs), kind) for kind in settings["connectomes"])
        batches = list(in_batches(recipes, size * len(parts)))
        for batch in progress(batches, len(batches), "Batches of frame selections"):
            totals = [
                subject_connectomes(cohort, _of_session(runs, session), batch, seed, threads, half)
                for session, half in parts
            ]
            for recipe in batch:
                edges = [total.pop(recipe) for total in totals]
                if edges[0].ndim == 3:
                    rows = np.arange(len(runs) * len(parts))
                    space = TangentSpace(np.concatenate(edges), threads)
                    edges = np.split(space.embed(rows, rows[:0])[0], len(parts))
                yield FeatureSet(*store, *recipe), edges


def _of_session(runs: list[list[StoredRun]], session: str | None) -> list[list[StoredRun]]:
    return [[run for run in own if session in (None, run.session)] for own in runs]


MEASURES = {"fingerprints": fingerprints, "structure_function": structure_function}
