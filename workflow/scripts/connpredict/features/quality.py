"""Quality control of a cohort: its runs, its regions, and how motion shows in its edges."""

from collections.abc import Mapping

import numpy as np
from scipy.special import stdtr

from connpredict.cohort.store import Cohort, by_subject, mean_motion
from connpredict.features.frames import root_sum_square
from connpredict.features.subjects import subject_connectomes
from connpredict.inputs.participants import Participants
from connpredict.numerics import correlate, divide, zscore
from connpredict.records import Settings

FEWEST_FOR_QCFC = 10
HISTOGRAM_BOUNDS = np.linspace(-1, 1, 81)


def quality_tables(
    cohorts: Mapping[tuple[str, str], Cohort], participants: Participants
) -> dict[str, list[Settings]]:
    tables: dict[str, list[Settings]] = {"runs": [], "regions": [], "qcfc": [], "histogram": []}
    for (atlas, denoise), cohort in cohorts.items():
        motion = mean_motion(cohort.runs)
        if participants.motion:
            motion = participants.ordered(participants.motion)
        own = run_rows(cohort, motion), region_rows(cohort), *qc_fc(cohort, motion)
        for table, rows in zip(tables.values(), own, strict=True):
            table += [{"atlas": atlas, "denoise": denoise, **row} for row in rows]
    return tables


def run_rows(cohort: Cohort, motion: Mapping[str, float]) -> list[Settings]:
    """A run without a motion measure of its own shows its subject's."""
    used = {run.key for run in cohort.runs}
    rows = []
    for run in cohort.all_runs:
        row = dict(zip(("subject", "session", "run"), run.key, strict=True))
        frames = {} if cohort.precomputed else {"frames_kept": run.frames}
        declared = {"motion": motion[run.subject]} if run.subject in motion else {}
        measures = frames | declared | run.quality
        measures |= {"dead_regions": len(run.dead), "used": run.key in used}
        displacement = cohort.displacement(run)
        if run.key in used and (known := np.isfinite(displacement)).sum() > 2:
            rss = root_sum_square(cohort.read(run))
            measures["rss_motion_r"] = float(correlate(rss[known], displacement[known]))
        rows.append(row | measures)
    return rows


def region_rows(cohort: Cohort) -> list[Settings]:
    subjects = by_subject(cohort.all_runs)
    dead = np.zeros(len(cohort.all_regions))
    for runs in subjects.values():
        dead[list({position for run in runs for position in run.dead})] += 1
    used = set(cohort.positions.tolist())
    return [
        {
            "region": region["label"],
            "name": region["name"],
            "network": region["network"],
            **dict(zip("xyz", region["position"] or [np.nan] * 3, strict=True)),
            "dead_share": dead[position] / len(subjects),
            "used": position in used,
        }
        for position, region in enumerate(cohort.all_regions)
    ]


def qc_fc(cohort: Cohort, motion: Mapping[str, float]) -> tuple[list[Settings], list[Settings]]:
    """Each edge's correlation with mean motion over subjects: a summary, and a histogram."""
    runs = {subject: own for subject, own in by_subject(cohort.runs).items() if subject in motion}
    if len(runs) < FEWEST_FOR_QCFC:
        return [], []
    recipe = "all", "precomputed" if cohort.precomputed else "correlation"
    edges = subject_connectomes(cohort, list(runs.values()), [recipe], seed=0)[recipe]
    edges -= edges.mean(axis=0)
    scores = zscore(np.array([motion[subject] for subject in runs], np.float32))
    r = divide(scores @ edges, np.sqrt(np.einsum("ij,ij->j", edges, edges) * len(runs)))
    freedom = len(runs) - 2
    t = np.abs(r) * np.sqrt(freedom / np.maximum(1 - r**2, 1e-12))
    summary = {
        "n_subjects": len(runs),
        "median_abs_r": float(np.median(np.abs(r))),
        "share_significant": float(np.mean(2 * stdtr(freedom, -t) < 0.05)),
        "distance_r": _distance_dependence(cohort, r),
    }
    counts = np.histogram(r, HISTOGRAM_BOUNDS)[0]
    centres = (HISTOGRAM_BOUNDS[1:] + HISTOGRAM_BOUNDS[:-1]) / 2
    return [summary], [{"r": c, "edges": n} for c, n in zip(centres, counts, strict=True)]


def _distance_dependence(cohort: Cohort, r: np.ndarray) -> float:
    if not all(region["position"] for region in cohort.regions):
        return np.nan
    positions = np.array([region["position"] for region in cohort.regions])
    first, second = np.tril_indices(len(positions), -1)
    return float(correlate(r, np.linalg.norm(positions[first] - positions[second], axis=1)))
