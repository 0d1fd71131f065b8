"""The file that keeps one subject's raw signals. docs/images.md describes the format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from connpredict.archives import read_versioned, write_archive
from connpredict.files import PathLike
from connpredict.records import RunFiles, Settings

FORMAT, VERSION = "connpredict time series", 1


@dataclass(frozen=True)
class RawRun:
    signals: dict[str, np.ndarray]  # by atlas: frames × regions
    coverage: dict[str, np.ndarray]  # by atlas: one share for each region
    confounds: dict[str, np.ndarray]  # by name: one value for each frame
    tr: float | None
    tr_source: str  # "sidecar" or "header"


@dataclass(frozen=True)
class StoredSubject:
    subject: str
    labels: dict[str, list[str]]  # by atlas
    runs: dict[tuple[str, str], RawRun | str]  # by session and run; text says why it failed


def write_subject(
    path: PathLike,
    runs: Sequence[tuple[RunFiles, RawRun | str]],
    atlases: Mapping[str, Settings],
    smoothing: float,
) -> None:
    """`atlases` holds each one's `labels` and `digest`."""
    described, arrays = [], {}
    for number, (files, raw) in enumerate(runs):
        about: Settings = {"session": files["session"], "run": files["run"]}
        described.append(about | {"source": files["files"]["bold"]})
        if isinstance(raw, str):
            described[-1]["failure"] = raw
            continue
        described[-1] |= {"tr": raw.tr, "tr_source": raw.tr_source, "confounds": [*raw.confounds]}
        arrays[f"{number}/confounds"] = np.array([*raw.confounds.values()], float).T
        for atlas in atlases:
            arrays[f"{number}/signals/{atlas}"] = raw.signals[atlas].astype(np.float32)
            arrays[f"{number}/coverage/{atlas}"] = raw.coverage[atlas]
    about = {"format": FORMAT, "version": VERSION, "subject": runs[0][0]["subject"]}
    about |= {"smoothing": smoothing, "atlases": atlases, "runs": described}
    write_archive(path, about, arrays)


def read_subject(path: PathLike) -> StoredSubject:
    about, arrays = read_versioned(path, FORMAT, VERSION)
    labels = {atlas: described["labels"] for atlas, described in about["atlases"].items()}
    runs = {}
    for number, run in enumerate(about["runs"]):
        runs[run["session"], run["run"]] = run.get("failure") or RawRun(
            {atlas: arrays[f"{number}/signals/{atlas}"] for atlas in labels},
            {atlas: arrays[f"{number}/coverage/{atlas}"] for atlas in labels},
            dict(zip(run["confounds"], arrays[f"{number}/confounds"].T, strict=True)),
            run["tr"],
            run["tr_source"],
        )
    return StoredSubject(about["subject"], labels, runs)
