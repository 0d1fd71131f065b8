"""Denoise the stored runs of a cohort, one at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from connpredict.denoising.checks import band_of, check_run
from connpredict.denoising.cleaning import clean
from connpredict.denoising.frames import plan_frames
from connpredict.errors import InputError
from connpredict.images.stored import RawRun, read_subject
from connpredict.records import Exclusion, RunData, RunFiles, Settings

HALF_COVERED = 0.5


def denoised_runs(
    paths: Sequence[str],
    runs: Sequence[RunFiles],
    atlas: str,
    strategy: Settings,
    quality: Settings,
) -> Iterator[RunData | Exclusion]:
    """One item for each of `runs`, in the order of the subjects' files in `paths`."""
    waiting = defaultdict(list)
    for run in runs:
        waiting[run["subject"]].append((run["session"], run["run"]))
    for path in paths:
        stored = read_subject(path)
        for session, run_label in waiting.pop(stored.subject, []):
            key = stored.subject, session, run_label
            if key[1:] not in stored.runs or atlas not in stored.labels:
                raise InputError(f"{path} lacks a run or the atlas. Delete it and run again.")
            try:
                if isinstance(raw := stored.runs[session, run_label], str):
                    raise InputError(raw)
                values, displacement, measured = denoise(raw, atlas, strategy, quality)
            except InputError as fault:
                yield Exclusion(str(fault), *key)
            else:
                yield RunData(*key, tuple(stored.labels[atlas]), values, displacement, measured)
    if waiting:
        raise InputError(f"No file holds the signals of subject {next(iter(waiting))}. Run again.")


def denoise(
    raw: RawRun, atlas: str, strategy: Settings, quality: Settings
) -> tuple[np.ndarray, np.ndarray | None, dict[str, float]]:
    """The kept frames × regions, their displacement, and the run's measures of quality."""
    series, coverage = raw.signals[atlas], raw.coverage[atlas]
    band, share = band_of(raw, strategy)
    frames = plan_frames(raw.confounds, strategy, len(series))
    fitted, kept = frames.fitted, frames.fitted & ~frames.spiked
    regressors = frames.confounds.shape[1] + strategy["detrend"] + 1
    measured = {
        "frames_total": frames.total,
        "frames_kept": int(kept.sum()),
        "degrees_of_freedom": max(0, int(share * fitted.sum()) - regressors),
        "coverage_min": float(coverage.min()),
        "coverage_mean": float(coverage.mean()),
    }
    displacement = raw.confounds.get("framewise_displacement")
    if displacement is not None and np.isfinite(displacement[frames.steady]).any():
        measured["motion"] = float(np.nanmean(displacement[frames.steady]))
        displacement = np.nan_to_num(displacement[frames.span][kept])
    else:
        displacement = None
    check_run(measured, quality)
    if band and len(kept) <= band.padding:
        raise InputError(
            f"The filter needs more than {band.padding} frames, and the run has {len(kept)}. "
            "Choose a strategy without a filter."
        )

    covered = (coverage >= HALF_COVERED) & np.isfinite(series[0])
    series = np.where(covered, series[frames.span], 0)  # constant, so it comes back as NaN
    values = clean(series, frames.confounds, fitted, strategy["detrend"], band)
    return values[kept[fitted]], displacement, measured
