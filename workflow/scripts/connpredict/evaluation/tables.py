"""The scores and the summary of an analysis, and what its targets are like."""

from collections.abc import Iterator, Mapping

import numpy as np

from connpredict.design.types import NO_SIDE, Design
from connpredict.evaluation.collect import Series
from connpredict.evaluation.inference import corrected_mean, interval, permutation_p
from connpredict.numerics import residuals
from connpredict.records import Settings
from connpredict.training.keys import METRICS, Key

SCORE_COLUMNS = (*Key._fields, "split", *METRICS, "brain_r_adjusted_for", "simulated")
_CONVERGED = METRICS.index("converged")
_SETTINGS_NOT_SCORES = ("alpha", "converged", "penalty")  # their means need no interval
_RANGES = {
    **dict.fromkeys(("r2", "within_site_r2"), (-np.inf, 1)),
    **dict.fromkeys(("r", "brain_r", "side_r", "within_site_r"), (-1, 1)),
    **dict.fromkeys(("side_r2", "accuracy", "balanced_accuracy", "coverage"), (0, 1)),
    "mae": (0, np.inf),
}
_BOUNDS = np.array([_RANGES.get(metric, (-np.inf, np.inf)) for metric in METRICS]).T


def adjusted_for(design: Design, key: Key) -> str:
    side = [] if key.side_info == NO_SIDE else ["side information"]
    return ", ".join(side + design.targets[key.target].adjusted_for) or "nothing"


def overlap(design: Design, series: Series) -> float:
    """n_test / n_train, unrounded."""
    splits = [design.splits[number] for number in series.splits]
    return sum(len(split.test) for split in splits) / sum(len(split.train) for split in splits)


def score_rows(results: Mapping[Key, Series], design: Design) -> Iterator[list]:
    for key, series in results.items():
        notes = adjusted_for(design, key), design.simulated
        for number, scores in zip(series.splits, series.scores.tolist(), strict=True):
            if scores[_CONVERGED] in (0, 1):
                scores[_CONVERGED] = bool(scores[_CONVERGED])
            yield [*key, design.splits[number].name, *scores, *notes]


def summary_rows(results: Mapping[Key, Series], design: Design) -> Iterator[Settings]:
    for key, series in results.items():
        mean, spread, error, freedom = corrected_mean(series.scores, overlap(design, series))
        low, high = np.clip(interval(mean, error, freedom), *_BOUNDS)
        row = {**key._asdict(), "n_splits": len(series.splits)}
        for i, metric in enumerate(METRICS):
            row[metric] = mean[i]
            if metric not in _SETTINGS_NOT_SCORES:
                row |= {
                    f"{metric}_sd": spread[i],
                    f"{metric}_low": low[i],
                    f"{metric}_high": high[i],
                }
        null = series.null
        yield row | {
            "not_converged": int((series.scores[:, _CONVERGED] == 0).sum()),
            "p_permutation": permutation_p(null) if null is not None and null.any() else None,
            "brain_r_adjusted_for": adjusted_for(design, key),
            "simulated": design.simulated,
        }


def target_rows(design: Design) -> Iterator[Settings]:
    """With the share of each target's variance that the site alone explains, over the cohort."""
    for target in design.targets.values():
        variable = design.variables[target.name]
        values = variable.values[target.sample, None]
        site_r2 = None
        if design.site and len(variable.levels) <= 2:
            sites = design.regressors([design.site])[target.sample]
            site_r2 = float(1 - residuals(sites, values).var() / values.var())
        shares = np.bincount(values[:, 0].astype(int)) / len(values) if variable.levels else None
        yield {
            "target": target.name,
            "kind": "class" if variable.levels else "number",
            "n_subjects": len(target.sample),
            "n_classes": len(variable.levels) or None,
            "largest_class_share": None if shares is None else shares.max(),
            "confounds": ", ".join(target.confounds),
            "site_r2": site_r2,
            "simulated": design.simulated,
        }
