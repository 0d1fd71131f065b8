"""The feature sets of an analysis, and which of them a stacked model combines."""

from collections.abc import Sequence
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


def stack_name(member: FeatureSet, combined: Sequence[str]) -> FeatureSet:
    """The keys under which the stack that holds `member` is reported."""
    fields = {_FIELD_OF_KEY[key] for key in combined}
    return FeatureSet._make(STACK if f in fields else v for f, v in member._asdict().items())


def bundles(settings: Settings, stacked: bool) -> list[list[FeatureSet]]:
    """Feature sets that a job needs at the same time: each alone, or the members of a stack."""
    by_name: dict[FeatureSet, list[FeatureSet]] = {}
    for member in feature_sets(settings):
        name = stack_name(member, settings["stack"]) if stacked else member
        by_name.setdefault(name, []).append(member)
    return list(by_name.values())
