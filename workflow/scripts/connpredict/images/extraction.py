"""One subject's job: every run to the raw signals of every atlas."""

from collections.abc import Mapping, Sequence

import numpy as np

from connpredict.errors import InputError
from connpredict.files import PathLike
from connpredict.images.atlases.base import Atlas
from connpredict.images.atlases.loading import load_atlas
from connpredict.images.companions import read_confounds, sidecar_tr
from connpredict.images.projection import project
from connpredict.images.scans import Scan, brain_mask, open_run
from connpredict.images.stored import RawRun, write_subject
from connpredict.images.tissues import tissue_masks
from connpredict.jobs import log
from connpredict.records import RunFiles, Settings

TISSUE = "tissue "  # no atlas has a space in its name


def extract_subject(
    path: PathLike,
    runs: Sequence[RunFiles],
    specs: Mapping[str, Settings],
    smoothing: float = 0,
    motion_format: str | None = None,
) -> None:
    """A fault in a run is stored as its reason. A fault in an atlas concerns all, and is raised."""
    atlases = {name: load_atlas(spec) for name, spec in specs.items()}
    outcomes: list[tuple[RunFiles, RawRun | str]] = []
    for run in runs:
        try:
            outcomes.append((run, _extract_run(run["files"], atlases, smoothing, motion_format)))
        except InputError as fault:
            log.warning("A run is left out: %s", fault)
            outcomes.append((run, str(fault)))
    described = {name: {"labels": it.labels, "digest": it.digest()} for name, it in atlases.items()}
    write_subject(path, outcomes, described, smoothing)


def _extract_run(
    files: Mapping[str, str],
    atlases: Mapping[str, Atlas],
    smoothing: float,
    motion_format: str | None,
) -> RawRun:
    scan = open_run(files["bold"])
    confounds = read_confounds(files, scan.frames, motion_format)
    stated_tr = sidecar_tr(files["sidecar"]) if "sidecar" in files else None
    mask = brain_mask(scan, files.get("mask"))
    tissues = {
        TISSUE + name: placed
        for name, placed in tissue_masks(files, scan.geometry, mask).items()
        if name not in confounds
    }
    placed = {name: atlas.on(scan.geometry) for name, atlas in atlases.items()}
    signals = project(scan, placed | tissues, mask, smoothing, unsmoothed=tissues)
    means = {name.removeprefix(TISSUE): signals[name].values[:, 0] for name in tissues}
    if "volume" in files:
        means = _tissue_means(files, scan) | means
    return RawRun(
        signals={name: signals[name].values for name in atlases},
        coverage={name: signals[name].coverage for name in atlases},
        confounds=means | confounds,
        tr=stated_tr or scan.tr,
        tr_source="sidecar" if stated_tr else "header",
    )


def _tissue_means(files: Mapping[str, str], surface: Scan) -> dict[str, np.ndarray]:
    """From the volume that goes with a CIFTI run."""
    volume = open_run(files["volume"])
    if volume.frames != surface.frames:
        raise InputError(f"{volume.path} and {surface.path} differ in length. Copy both again.")
    mask = brain_mask(volume, files.get("mask"))
    signals = project(volume, tissue_masks(files, volume.geometry, mask), mask)
    return {name: tissue.values[:, 0] for name, tissue in signals.items()}
