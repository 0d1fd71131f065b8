"""Read a cohort's files once each, though what they have in common must be known first."""

from collections.abc import Callable, Iterator, Sequence

from connpredict.inputs.grids import Grid
from connpredict.inputs.text import UnreadableFile
from connpredict.records import Exclusion, RunData, RunFiles

SAMPLE = 32  # files, spread over the cohort so that they meet its sites

Convert = Callable[[RunFiles, Grid], list[RunData]]


def read_runs(
    runs: Sequence[RunFiles], read: Callable[[str], Grid], settle: Callable[[list[Grid]], Convert]
) -> Iterator[RunData | Exclusion]:
    """`settle` sees a sample of the files, and returns what turns each file into its runs."""

    def attempt(position: int) -> Grid | UnreadableFile:
        try:
            return read(runs[position]["files"]["data"])
        except UnreadableFile as fault:
            return fault

    early: dict[int, Grid | UnreadableFile] = {}
    sample: list[Grid] = []
    stride = -(-len(runs) // SAMPLE)
    for position in sorted(range(len(runs)), key=lambda position: position % stride):
        early[position] = grid = attempt(position)
        sample += [grid] if isinstance(grid, Grid) else []
        if len(sample) == SAMPLE:
            break
    if sample:  # without one, every file is at fault
        convert = settle(sample)
    sample.clear()
    for position, run in enumerate(runs):
        grid = early.pop(position) if position in early else attempt(position)
        try:
            if isinstance(grid, UnreadableFile):
                raise grid
            yield from convert(run, grid)
        except UnreadableFile as fault:
            yield Exclusion(str(fault), run["subject"], run["session"], run["run"])
