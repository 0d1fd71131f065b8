"""Paired comparisons between models and between feature sets."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np

from connpredict.config.feature_sets import STACK
from connpredict.design.types import Design
from connpredict.evaluation.collect import Series
from connpredict.evaluation.inference import corrected_mean, interval, rope_probabilities
from connpredict.evaluation.tables import overlap
from connpredict.training.keys import METRICS, Key

COMPARED = ("r2", "r", "brain_r", "accuracy", "balanced_accuracy")
_VARIED = ("atlas", "denoise", "frames", "connectome", "remove_structure", "model")
COMPARISON_COLUMNS = (
    *Key._fields,
    "differs_in",
    *(f"versus_{field}" for field in _VARIED),
    *("metric", "difference", "difference_low", "difference_high"),
    *("p_less", "p_equivalent", "p_greater", "verdict", "simulated"),
)


def comparison_rows(results: Mapping[Key, Series], design: Design) -> Iterator[list]:
    """`difference` is the row's own score minus that of what it is set against."""
    columns = [METRICS.index(metric) for metric in COMPARED]
    for field, key, versus in _pairs(list(results)):
        differences = (results[key].scores - results[versus].scores)[:, columns]
        mean, _, error, freedom = corrected_mean(differences, overlap(design, results[key]))
        chances = rope_probabilities(mean, error, freedom)
        numbers = np.vstack([mean, *interval(mean, error, freedom), chances]).T.tolist()
        names = [*key, field, *(getattr(versus, name) for name in _VARIED)]
        for i in np.flatnonzero(freedom >= 1):
            yield [
                *names,
                COMPARED[i],
                *numbers[i],
                "<=>"[chances[:, i].argmax()],
                design.simulated,
            ]


def _pairs(keys: list[Key]) -> Iterator[tuple[str, Key, Key]]:
    """Keys that differ in one field, and each stack against the models on its members."""
    for field in _VARIED:
        alike: dict[Key, list[Key]] = {}
        for key in keys:
            alike.setdefault(key._replace(**{field: None}), []).append(key)  # type: ignore[arg-type]
        for group in alike.values():
            if field == "frames":  # each against all frames, not against the hundreds of others
                pairs = [(a, b) for a in group if a.frames == "all" for b in group if b != a]
            else:
                pairs = list(combinations(group, 2))
            yield from ((field, later, earlier) for earlier, later in pairs)
    stacked = {key for key in keys if key.model.endswith(STACK)}
    single: dict[tuple, list[Key]] = {}
    fields = [f for f in _VARIED[:-1] if any(getattr(key, f) == STACK for key in stacked)]
    blank = dict.fromkeys([*fields, "model"])
    for key in keys:
        if key not in stacked:
            single.setdefault(key._replace(**blank), []).append(key)  # type: ignore[arg-type]
    for key in filter(stacked.__contains__, keys):
        yield from (("model", key, other) for other in single.get(key._replace(**blank), []))  # type: ignore[arg-type]
