"""Bring the training jobs' results together, in an order that doesn't depend on the jobs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from connpredict.archives import read_archive
from connpredict.design.types import Design
from connpredict.files import PathLike
from connpredict.records import Settings
from connpredict.training.keys import Key


@dataclass(frozen=True)
class Series:
    """All splits of one key, by ascending split number."""

    splits: list[int]
    scores: np.ndarray  # splits × METRICS
    observed: list[np.ndarray]
    predicted: list[np.ndarray]
    null: np.ndarray | None  # the statistic's sum over splits, for each shuffle; the true one first


def collect(paths: Iterable[PathLike], design: Design, analysis: Settings) -> dict[Key, Series]:
    rows: dict[Key, list[tuple]] = {}
    nulls: dict[Key, np.ndarray] = {}
    for path in paths:
        about, arrays = read_archive(path)
        keys = [Key(*key) for key in about["keys"]]
        if not keys:
            continue
        ends = np.cumsum([len(design.splits[number].test) for number in arrays["split"]])[:-1]
        values = (np.split(arrays[name], ends) for name in ("observed", "predicted"))
        for key, *row in zip(
            arrays["key"], arrays["split"], arrays["scores"], *values, strict=True
        ):
            rows.setdefault(keys[key], []).append(tuple(row))
        for key in about["nulls"]:
            nulls[keys[key]] = nulls.get(keys[key], 0) + arrays[f"null{key}"]
    collected = {}
    for key in in_config_order(rows, design, analysis):
        splits, scores, observed, predicted = zip(
            *sorted(rows[key], key=lambda r: r[0]), strict=True
        )
        collected[key] = Series(
            list(splits), np.array(scores), list(observed), list(predicted), nulls.get(key)
        )
    return collected


def in_config_order(keys: Iterable[Key], design: Design, analysis: Settings) -> list[Key]:
    listed = {
        "target": list(design.targets),
        "atlas": analysis["atlases"],
        "denoise": analysis["denoise"],
        "frames": analysis["frames"],
        "connectome": analysis["connectomes"],
        "model": analysis["models"],
    }
    ranks = {field: {name: i for i, name in enumerate(names)} for field, names in listed.items()}

    def place(key: Key) -> list:
        fields = key._asdict().items()
        return [ranks[f].get(v, len(ranks[f])) if f in ranks else v for f, v in fields]

    return sorted(keys, key=place)
