"""Cut an analysis into training jobs. The cut affects time only, never results."""

import math
from typing import TypedDict

from connpredict.config.analyses import analysis_bundles
from connpredict.config.catalog import MODELS
from connpredict.records import Settings

JOB_SECONDS = 75
WORTH_HALVING = 12  # seconds
MOST_JOBS = 400


class Block(TypedDict):
    """Some bundles of feature sets, on every `shares`-th split from number `share` on."""

    bundles: list[list[list]]
    share: int
    shares: int


def plan_blocks(analysis: Settings, n_subjects: int, n_listed: int | None) -> list[Block]:
    """`n_listed` is the number of splits in the user's table, if there is one."""
    bundles = [[list(member) for member in bundle] for bundle in analysis_bundles(analysis)]
    n_splits, n_train = size_of_splits(analysis["splits"], n_subjects, n_listed)
    tangent = "tangent" in analysis["connectomes"]
    setup = len(bundles[0]) * n_subjects * (0.012 if tangent else 0.001)
    per_split = len(bundles[0]) * model_seconds(analysis, n_train)
    if tangent and analysis["tangent_reference"] == "train":
        per_split += 0.006 * n_train
    total = len(bundles) * (setup + n_splits * per_split)

    # An even number of jobs keeps a two-core machine busy to the end.
    jobs = 1 if total < WORTH_HALVING else min(2 * math.ceil(total / JOB_SECONDS / 2), MOST_JOBS)
    parts = min(jobs, len(bundles))
    # Each share repeats the setup, so it has to be worth that.
    shares = min(math.ceil(jobs / parts), n_splits, max(1, int(n_splits * per_split / setup / 3)))
    if "splits_per_job" in analysis:
        shares = math.ceil(n_splits / analysis["splits_per_job"])
    bounds = [len(bundles) * part // parts for part in range(parts + 1)]
    return [
        Block(bundles=bundles[bounds[part] : bounds[part + 1]], share=share, shares=shares)
        for part in range(parts)
        for share in range(shares)
    ]


def size_of_splits(splits: Settings, n_subjects: int, n_listed: int | None) -> tuple[int, float]:
    """How many splits there are, and their mean training size. Rough where the data decide."""
    if "sizes" in splits:
        sizes = [n_train for n_train, _ in splits["sizes"]]
        return splits["repeats"] * len(sizes), sum(sizes) / len(sizes)
    folds = splits.get("folds") or n_listed or 10
    return folds * splits["repeats"], n_subjects * (1 - 1 / max(folds, 2))


def model_seconds(analysis: Settings, n_train: float) -> float:
    size = n_train / 300
    levels = len(analysis["side_info"].get("simulate", [None]))
    seconds = 0.0
    for name in analysis["models"]:
        model = MODELS[name]
        columns = len(analysis["targets"]) * (levels if model.side else 1)
        if name in analysis["permutations"]["models"]:
            columns *= 1 + analysis["permutations"]["count"]
        seconds += columns * model.cost * size + model.brain * 0.01 * size**2.5
    return seconds
