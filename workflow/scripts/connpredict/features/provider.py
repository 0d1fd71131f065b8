"""Feature sets from a cohort's stores, ready for any split."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from connpredict.cohort.sources import Sources
from connpredict.config.feature_sets import FeatureSet
from connpredict.features.edges import EdgeTable
from connpredict.features.structure import remove_structure
from connpredict.features.subjects import connectome_bytes, in_batches, subject_connectomes
from connpredict.features.tangent import TangentSpace


class Embedding(NamedTuple):
    table: EdgeTable
    rows: np.ndarray  # of the training subjects, then the test subjects
    whitening: np.ndarray | None = None  # the tangent reference, as G^-½


class Provider:
    """One connectome kind of one frame selection, with structure left in, removed, or both."""

    def __init__(
        self,
        connectomes: np.ndarray,
        removals: Sequence[bool],
        structure: np.ndarray | None,
        shared_reference: bool,
        threads: int,
    ) -> None:
        self._connectomes, self._removals, self._structure = connectomes, removals, structure
        self._tangent = TangentSpace(connectomes, threads) if connectomes.ndim == 3 else None
        self._shared_reference = shared_reference

    def embed(self, train: Sequence[int], test: Sequence[int]) -> dict[bool, Embedding]:
        """By whether structure is removed."""
        rows = np.array([*train, *test])
        if self._tangent is None or self._shared_reference:
            return {key: fixed._replace(rows=rows) for key, fixed in self._fixed.items()}
        return self._tables(*self._tangent.embed(rows[: len(train)], rows[len(train) :]), rows)

    @cached_property
    def _fixed(self) -> dict[bool, Embedding]:
        everyone = np.arange(len(self._connectomes))
        if self._tangent is None:
            return self._tables(self._connectomes, None, everyone)
        return self._tables(*self._tangent.embed(everyone, everyone[:0]), everyone)

    def _tables(
        self, edges: np.ndarray, whitening: np.ndarray | None, subjects: np.ndarray
    ) -> dict[bool, Embedding]:
        versions = {False: edges}
        if self._structure is not None:
            versions[True] = remove_structure(edges, self._structure[subjects])
        rows = np.arange(len(subjects))
        return {key: Embedding(EdgeTable(versions[key]), rows, whitening) for key in self._removals}


class Bundle:
    """Feature sets that are in memory together."""

    def __init__(self, providers: dict[FeatureSet, Provider]) -> None:
        self._providers = providers

    def embed(self, train: Sequence[int], test: Sequence[int]) -> dict[FeatureSet, Embedding]:
        return {
            member._replace(remove_structure=removed): embedding
            for member, provider in self._providers.items()
            for removed, embedding in provider.embed(train, test).items()
        }


def load_bundles(
    sources: Sources,
    subjects: Sequence[str],
    bundles: Sequence[Sequence[FeatureSet]],
    shared_reference: bool,
    seed: int,
    threads: int,
) -> Iterator[Bundle]:
    """Connectomes are computed for as many bundles at a time as fit in memory."""
    removals: dict[tuple[FeatureSet, ...], list[bool]] = {}
    for bundle in bundles:  # those that differ only in structure share their connectomes
        plain = tuple(member._replace(remove_structure=False) for member in bundle)
        removals.setdefault(plain, []).append(bundle[0].remove_structure)
    structure = cache(partial(sources.structural_edges, subjects=subjects))
    largest = max(
        sum(
            connectome_bytes(sources.cohorts[m.atlas, m.denoise], len(subjects), m.connectome)
            for m in bundle
        )
        for bundle in removals
    )
    for batch in in_batches(list(removals), largest):
        members = [member for bundle in batch for member in bundle]
        connectomes = compute_connectomes(sources, subjects, members, seed, threads)
        for bundle in batch:
            wanted = removals[bundle]
            yield Bundle(
                {
                    member: Provider(
                        connectomes.pop(member),
                        wanted,
                        structure(member.atlas, member.denoise) if any(wanted) else None,
                        shared_reference,
                        threads,
                    )
                    for member in bundle
                }
            )


def compute_connectomes(
    sources: Sources,
    subjects: Sequence[str],
    members: Sequence[FeatureSet],
    seed: int,
    threads: int,
) -> dict[FeatureSet, np.ndarray]:
    """One pass over each store that the feature sets need."""
    connectomes: dict[FeatureSet, np.ndarray] = {}
    for store in dict.fromkeys((member.atlas, member.denoise) for member in members):
        own = {m: (m.frames, m.connectome) for m in members if (m.atlas, m.denoise) == store}
        runs = sources.runs(*store)
        totals = subject_connectomes(
            sources.cohorts[store], [runs[s] for s in subjects], list(own.values()), seed, threads
        )
        connectomes |= {member: totals[recipe] for member, recipe in own.items()}
    return connectomes
