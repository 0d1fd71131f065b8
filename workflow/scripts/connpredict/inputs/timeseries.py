"""Region time series that another tool has extracted."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np

from connpredict.inputs.arrays import read_array
from connpredict.inputs.grids import Grid
from connpredict.inputs.orientation import regions_are_rows
from connpredict.inputs.region_labels import CohortRegions, Labels, labels_of
from connpredict.inputs.run_files import Convert, read_runs
from connpredict.inputs.text import UnreadableFile
from connpredict.limits import check_limit
from connpredict.records import Exclusion, Region, RunData, RunFiles, Settings


def read_timeseries(
    runs: Sequence[RunFiles],
    settings: Settings,
    regions: Sequence[Region] | None = None,
    atlas: str | None = None,
) -> Iterator[RunData | Exclusion]:
    """One atlas's runs as frames × regions. `atlas` is needed if `settings` names several."""
    drop = _columns_to_drop(settings, atlas)

    def settle(sample: list[Grid]) -> Convert:
        counts = [len(regions), len(regions) + len(drop)] if regions else []
        transposed = regions_are_rows(sample, settings["orientation"], counts)
        cohort = CohortRegions([_upright(grid, transposed)[1] for grid in sample], regions, drop)
        return partial(_to_runs, cohort, transposed, settings["joined"])

    return read_runs(runs, partial(_read_series, variable=settings.get("variable")), settle)


def _columns_to_drop(settings: Settings, atlas: str | None) -> set[str]:
    if not settings["drop"]:
        return set()
    (name,) = [atlas] if atlas else settings["files"]
    return {str(label).lstrip("#") for label in settings["drop"].get(name, [])}


def _read_series(path: str, variable: str | None) -> Grid:
    grid = read_array(path, variable)
    values = np.squeeze(grid.values)
    if values.ndim != 2:
        shape = " × ".join(map(str, grid.values.shape))
        raise UnreadableFile(f"{path} is {shape}. It should hold several frames and regions.")
    return grid._replace(values=values)


def _upright(grid: Grid, transposed: bool) -> tuple[np.ndarray, Labels]:
    values, header = (grid.values.T, grid.rows) if transposed else (grid.values, grid.columns)
    return values, labels_of(header, values.shape[1])


def _to_runs(
    cohort: CohortRegions, transposed: bool, joined: Settings, run: RunFiles, grid: Grid
) -> list[RunData]:
    path = run["files"]["data"]
    values, labels = _upright(grid, transposed)
    check_limit(len(values), "frames", path, "Check `orientation`, or split the file into runs.")
    if (columns := cohort.columns(labels, path)) is not None:
        values = np.where(np.array(columns) >= 0, values[:, columns], np.nan)
    names = list(
        product(_parts(run["session"], joined["sessions"]), _parts(run["run"], joined["runs"]))
    )
    if len(values) % len(names):
        raise UnreadableFile(
            f"{path} has {len(values)} frames, which can't be {len(names)} runs of equal length. "
            "Check the file, and `joined`."
        )
    return [
        RunData(run["subject"], session, name, cohort.labels, _without_blank_frames(part, path))
        for (session, name), part in zip(names, np.split(values, len(names)), strict=True)
    ]


def _parts(name: str, count: int) -> list[str]:
    return [name] if count == 1 else [f"{name}-{n + 1}".removeprefix("-") for n in range(count)]


def _without_blank_frames(values: np.ndarray, path: str) -> np.ndarray:
    """Some tools mark a censored frame by leaving all of its values out."""
    blank = np.isnan(values)
    if blank.all():
        raise UnreadableFile(f"{path} has a run in which every value is missing. Write it again.")
    return values[~blank.all(axis=1)] if blank.any() else np.ascontiguousarray(values)
