"""Shuffles that keep sites and families as they are."""

import numpy as np

from connpredict.design.types import Design, Target
from connpredict.seeds import named_rng


class Shuffler:
    """Swaps whole families of the same size and sites, and members within a family and site."""

    def __init__(self, design: Design, target: Target, seed: int) -> None:
        self._size, self._seed = len(design.subjects), seed
        sites, families = design.codes(design.site), design.codes(design.family)
        if sites is None or target.name == design.site:
            sites = np.zeros(self._size, int)
        self._sites = sites
        members: dict[int, list[int]] = {}
        for row in sorted(target.sample, key=lambda row: sites[row]):
            unrelated = -1 - row  # a family of one
            code = unrelated if families is None or families[row] < 0 else families[row]
            members.setdefault(code, []).append(row)
        alike: dict[tuple[int, ...], list[list[int]]] = {}
        for family in members.values():
            alike.setdefault(tuple(sites[family]), []).append(family)
        self._blocks = [np.array(block) for block in alike.values()]  # families × members

    def donors(self, number: int) -> np.ndarray:
        """Whose phenotypes each connectome is paired with, in shuffle `number`."""
        rng = named_rng(self._seed, "permutation", number)
        donors = np.arange(self._size)
        for block in self._blocks:
            within_site = np.argsort(self._sites[block] + rng.random(block.shape), axis=1)
            donors[block] = np.take_along_axis(rng.permutation(block), within_site, axis=1)
        return donors
