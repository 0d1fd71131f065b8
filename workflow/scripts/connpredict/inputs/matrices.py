"""Functional and structural connectomes that another tool has computed."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from connpredict.errors import InputError
from connpredict.inputs.arrays import as_floats, read_array
from connpredict.inputs.grids import Grid
from connpredict.inputs.region_labels import CohortRegions, Labels
from connpredict.inputs.run_files import Convert, read_runs
from connpredict.inputs.squares import as_square, is_symmetric
from connpredict.inputs.stacks import read_ids, read_stack
from connpredict.inputs.text import UnreadableFile
from connpredict.numerics import lower_triangle
from connpredict.records import Exclusion, Region, RunData, RunFiles, Settings


def read_connectomes(
    runs: Sequence[RunFiles],
    settings: Settings,
    atlas: str,
    match: Callable[[str], str | None],
    regions: Sequence[Region] | None = None,
) -> Iterator[RunData | Exclusion]:
    """Each run's edges, shaped 1 × edges. A stacked file gives those of the subjects that match."""
    read: Callable[[str], Grid] = partial(read_array, variable=settings.get("variable"))
    if "{subject}" not in settings["files"][atlas]:
        runs, read = _unstacked(settings, atlas, match)

    def settle(sample: list[Grid]) -> Convert:
        return partial(_functional, CohortRegions([grid.columns for grid in sample], regions))

    return read_runs(
        runs, lambda path: as_square(read(path), settings.get("edge_order"), path), settle
    )


def read_structure(
    runs: Sequence[RunFiles],
    settings: Settings,
    n_regions: int,
    regions: Sequence[Region] | None = None,
) -> Iterator[RunData | Exclusion]:
    """Each subject's structural edges, shaped 1 × edges. With `regions`, labels set the order."""

    def read(path: str) -> Grid:
        grid = as_square(
            read_array(path, settings.get("variable")), settings.get("edge_order"), path
        )
        if len(grid.values) != n_regions:
            raise UnreadableFile(
                f"{path} has {len(grid.values)} regions, and the atlas has {n_regions}. Build the "
                "structural matrix with the same atlas."
            )
        return grid

    def settle(sample: list[Grid]) -> Convert:
        cohort = CohortRegions([grid.columns for grid in sample], regions)
        return partial(_structural, cohort, settings["weights"])

    return read_runs(runs, read, settle)


def _unstacked(
    settings: Settings, atlas: str, match: Callable[[str], str | None]
) -> tuple[list[RunFiles], Callable[[str], Grid]]:
    """The entries of a stacked file, as if each were a file of its own."""
    path, ids = settings["files"][atlas], settings.get("ids")
    if not ids:
        raise InputError(
            f"{path} has no {{subject}}, so it is taken for the whole cohort in one file. Add "
            "`ids`, the path of a list of its subjects in order, or put {subject} in the path."
        )
    names = read_ids(ids)
    stack = read_stack(path, settings.get("variable"), len(names))
    runs: dict[str, RunFiles] = {}
    entries = {}
    for name, entry in zip(names, stack, strict=True):
        if (subject := match(name)) is None:
            continue
        if subject in runs:
            raise InputError(f"{ids}: two IDs could mean {subject}. Spell them as the table does.")
        place = f"{path} (the entry of {name})"
        entries[place] = entry
        runs[subject] = RunFiles(subject=subject, session="", run="", files={"data": place})
    return [runs[s] for s in sorted(runs)], lambda place: Grid(as_floats(entries[place], place))


def _functional(cohort: CohortRegions, run: RunFiles, grid: Grid) -> list[RunData]:
    path = run["files"]["data"]
    matrix = _aligned(cohort, grid, path)
    if not is_symmetric(matrix):
        raise UnreadableFile(f"{path} isn't symmetric. Give undirected connectomes.")
    return _as_run(run, cohort.labels, lower_triangle(matrix))


def _structural(cohort: CohortRegions, weights: str, run: RunFiles, grid: Grid) -> list[RunData]:
    path = run["files"]["data"]
    matrix = _aligned(cohort, grid, path)
    edges = (
        lower_triangle(matrix) + lower_triangle(matrix.T)
    ) / 2  # tractography's two directions may differ
    if np.isnan(edges).any():
        raise UnreadableFile(f"{path} has missing weights. Write 0 where there is no connection.")
    if weights == "log":
        if (edges < 0).any():
            raise UnreadableFile(f"{path} has negative weights. Set weights: given.")
        edges = np.log1p(edges)
    return _as_run(run, cohort.labels, edges)


def _aligned(cohort: CohortRegions, grid: Grid, path: str) -> np.ndarray:
    columns = cohort.columns(grid.columns, path)
    if columns is None:
        return grid.values
    padded = np.pad(grid.values, (0, 1), constant_values=np.nan)  # where column -1 points
    return padded[np.ix_(columns, columns)]


def _as_run(run: RunFiles, labels: Labels, edges: np.ndarray) -> list[RunData]:
    known = edges[~np.isnan(edges)]
    if np.isinf(known).any():
        raise UnreadableFile(f"{run['files']['data']} has infinite edges. Compute it again.")
    if not (known != known[:1]).any():
        raise UnreadableFile(
            f"{run['files']['data']} has no two edges that differ. Compute it again."
        )
    return [RunData(run["subject"], run["session"], run["run"], labels, edges[np.newaxis])]
