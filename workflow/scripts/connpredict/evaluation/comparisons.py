"""Paired comparisons between models and between feature sets."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from operator import attrgetter

import numpy as np

from connpredict.config.catalog import MODELS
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
        for group in _alike(keys, [field]):
            if field == "frames":  # each against all frames, not against the hundreds of others
                pairs = [(a, b) for a in group if a.frames == "all" for b in group if b != a]
            else:
                pairs = list(combinations(group, 2))
            yield from ((field, later, earlier) for earlier, later in pairs)
    stacked = {key for key in keys if MODELS[key.model].stacked}
    combined = [field for field in _VARIED if any(getattr(key, field) == STACK for key in stacked)]
    for group in _alike(keys, [*combined, "model"]):
        for key in filter(stacked.__contains__, group):
            yield from (("model", key, other) for other in group if other not in stacked)


def _alike(keys: list[Key], free: list[str]) -> Iterable[list[Key]]:
    """Groups of the keys that agree in all but the `free` fields."""
    shared = attrgetter(*(field for field in Key._fields if field not in free))
    groups: dict[tuple, list[Key]] = {}
    for key in keys:
        groups.setdefault(shared(key), []).append(key)
    return groups.values()
