"""Edge patterns over all splits, and their sums by region and network."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from connpredict.archives import read_archive
from connpredict.cohort.store import Cohort
from connpredict.config.feature_sets import FeatureSet
from connpredict.design.types import Design
from connpredict.evaluation.collect import in_config_order
from connpredict.files import PathLike
from connpredict.records import Region, Settings
from connpredict.training.keys import Key

_KEYS = (*Key._fields, "features")
EDGE_COLUMNS = (*_KEYS, "region_a", "region_b", "pattern", "pattern_sd", "stability", "simulated")
_SUMS = ("n_edges", "positive", "negative", "mean", "mean_abs", "simulated")
REGION_COLUMNS = (*_KEYS, "region", "name", "network", "x", "y", "z", *_SUMS)
NETWORK_COLUMNS = (*_KEYS, "network_a", "network_b", *_SUMS)


class Pattern(NamedTuple):
    keys: list  # `features` says which member of a stack the edges belong to
    regions: Sequence[Region]
    mean: np.ndarray
    spread: np.ndarray
    stability: np.ndarray  # the share of splits in which an edge has the sign of its mean


def collect_patterns(
    paths: Iterable[PathLike],
    design: Design,
    analysis: Settings,
    cohorts: Mapping[tuple[str, str], Cohort],
) -> Iterator[Pattern]:
    sums: dict[Key, dict[FeatureSet, np.ndarray]] = {}
    n_splits: Counter[Key] = Counter()
    for path in paths:
        about, arrays = read_archive(path)
        keys = [Key(*key) for key in about["keys"]]
        n_splits.update(keys[key] for key in arrays.get("key", []))
        for i, (key, *fields) in enumerate(about["patterns"]):
            members, member = sums.setdefault(keys[key], {}), FeatureSet(*fields)
            members[member] = members.get(member, 0) + arrays[f"pattern{i}"]
    for key in in_config_order(sums, design, analysis):
        count = n_splits[key]
        for member, moments in sums[key].items():
            mean, square, positive, negative = moments / count
            variance = np.maximum(square - mean**2, 0) * (
                count / (count - 1) if count > 1 else np.nan
            )
            yield Pattern(
                [*key, f"{member.atlas} {member.frames} {member.connectome}"],
                cohorts[member.atlas, member.denoise].regions,
                mean,
                np.sqrt(variance),
                np.where(mean > 0, positive, negative),
            )


def edge_rows(pattern: Pattern) -> Iterator[list]:
    labels = np.array([region["label"] for region in pattern.regions])
    later, earlier = np.tril_indices(len(labels), -1)
    columns = labels[earlier], labels[later], pattern.mean, pattern.spread, pattern.stability
    return ([*pattern.keys, *row] for row in zip(*(c.tolist() for c in columns), strict=True))


def region_rows(pattern: Pattern) -> Iterator[list]:
    ends = np.tril_indices(len(pattern.regions), -1)
    for position, region in enumerate(pattern.regions):
        about = region["label"], region["name"], region["network"]
        own = pattern.mean[(ends[0] == position) | (ends[1] == position)]
        yield [*pattern.keys, *about, *(region["position"] or [np.nan] * 3), *_sums(own)]


def network_rows(pattern: Pattern) -> Iterator[list]:
    networks, codes = np.unique([r["network"] for r in pattern.regions], return_inverse=True)
    low, high = np.sort(codes[np.array(np.tril_indices(len(codes), -1))], axis=0)
    for first, second in np.unique(np.column_stack([low, high]), axis=0):
        if networks[first] and networks[second]:
            own = pattern.mean[(low == first) & (high == second)]
            yield [*pattern.keys, networks[first], networks[second], *_sums(own)]


def _sums(edges: np.ndarray) -> list:
    positive, negative = edges[edges > 0].sum(), edges[edges < 0].sum()
    return [len(edges), positive, negative, edges.mean(), np.abs(edges).mean()]


TABLES = {
    "edges": (EDGE_COLUMNS, edge_rows),
    "regions": (REGION_COLUMNS, region_rows),
    "networks": (NETWORK_COLUMNS, network_rows),
}
