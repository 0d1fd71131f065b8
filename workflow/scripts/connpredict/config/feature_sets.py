"""The feature sets of an analysis, and which of them a stacked model combines."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from connpredict.records import Settings

STACK = "stack"
_FIELD_OF_KEY = {"connectomes": "connectome", "atlases": "atlas", "frames": "frames"}


class FeatureSet(NamedTuple):
    atlas: str
    denoise: str
    frames: str
    connectome: str
    remove_structure: bool = False


def feature_sets(settings: Settings) -> list[FeatureSet]:
    """All combinations, with those that can share a pass over the time series side by side."""
    axes = [settings[key] for key in ("atlases", "denoise", "frames", "connectomes")]
    return [FeatureSet(*row) for row in product(*axes, settings.get("remove_structure", [False]))]


def stacks(
    members: Iterable[FeatureSet], combined: Sequence[str]
) -> dict[FeatureSet, list[FeatureSet]]:
    """The members that differ only in the `combined` keys, by their name in the tables."""
    fields = {_FIELD_OF_KEY[key] for key in combined}
    by_name: dict[FeatureSet, list[FeatureSet]] = {}
    for member in members:
        name = FeatureSet._make(STACK if f in fields else v for f, v in member._asdict().items())
        by_name.setdefault(name, []).append(member)
    return by_name
