"""The names of frame selections, and which ranks each one holds."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations, count

from connpredict.errors import InputError

THRESHOLDS = (1, 2, 4, 5, 10, 15, 20, 25, 30, 40, 50)
MOST_BINS = 100


@dataclass(frozen=True)
class Selection:
    """`side` is all, bins, high, low or random. Rank 0 is the frame of highest co-fluctuation."""

    name: str
    side: str
    percent: float = 100
    bins: tuple[int, ...] = ()  # counted from 1
    of: int = 1

    def spans(self, n_frames: int) -> list[tuple[int, int]]:
        """Half-open ranges of ranks. Those of `random` refer to a random order."""
        if self.side == "bins":
            size, larger = divmod(n_frames, self.of)
            bounds = [i * size + min(i, larger) for i in range(self.of + 1)]
            return [(bounds[i - 1], bounds[i]) for i in self.bins]
        size = round(self.percent * n_frames / 100)
        return [(n_frames - size, n_frames) if self.side == "low" else (0, size)]

    def size(self, n_frames: int) -> int:
        return sum(stop - start for start, stop in self.spans(n_frames))

    def shortest_run(self, min_frames: int) -> int:
        """The run length from which this selection holds `min_frames`."""
        share = len(self.bins) / self.of if self.bins else self.percent / 100
        too_short = max(0, math.floor((min_frames - 2) / share))
        return next(n for n in count(too_short) if self.size(n) >= min_frames)


@cache
def parse_selection(name: str) -> Selection:
    if name == "all":
        return Selection(name, "all")
    if match := re.fullmatch(r"(high|low|random)(\d+(?:\.\d+)?)", name):
        if not 0 < float(match[2]) <= 100:
            raise InputError(f"frames '{name}': give a percentage above 0 and up to 100.")
        return Selection(name, match[1], percent=float(match[2]))
    if match := re.fullmatch(r"bin(\d+)(?:and(\d+))?of(\d+)", name):
        *bins, of = (int(number) for number in match.groups() if number)
        if len(set(bins)) < len(bins) or not 1 <= min(bins) <= max(bins) <= of <= MOST_BINS:
            raise InputError(
                f"frames '{name}': give different bins, from 1 to the number of bins "
                f"(at most {MOST_BINS})."
            )
        return Selection(name, "bins", bins=tuple(sorted(bins)), of=of)
    raise InputError(
        f"frames '{name}' isn't known. Write all, bin7of20, bin1and5of20, high5, low5 or random5, "
        "or in a config one of the sets bins20, pairs20, thresholds and randoms."
    )


def expand_selections(names: Iterable[str]) -> list[str]:
    """Replace the names of sets by their members, each of which is listed once."""
    members = (parse_selection(member).name for name in names for member in _members(name))
    return list(dict.fromkeys(members))


def _members(name: str) -> list[str]:
    if name == "thresholds":
        return [f"{side}{percent}" for side in ("high", "low") for percent in THRESHOLDS]
    if name == "randoms":
        return [f"random{percent}" for percent in THRESHOLDS]
    if not (match := re.fullmatch(r"(bins|pairs)(\d+)", name)):
        return [name]
    of = int(match[2])
    if not 2 <= of <= MOST_BINS:
        raise InputError(f"frames '{name}': give 2 to {MOST_BINS} bins.")
    chosen = combinations(range(1, of + 1), 1 if match[1] == "bins" else 2)
    return [f"bin{'and'.join(map(str, bins))}of{of}" for bins in chosen]
