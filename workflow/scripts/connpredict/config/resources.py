"""Generous estimates of memory and time, for the jobs that hold a cohort's connectomes."""

import json
import math
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from connpredict.config.analyses import analysis_bundles
from connpredict.config.blocks import Block, model_seconds, size_of_splits
from connpredict.config.feature_sets import feature_sets
from connpredict.inputs.splits import read_splits
from connpredict.records import Settings

BASE_MB = 2500  # Python, the compiler, and one batch of connectomes
BASE_MINUTES = 15
SPARE_MEMORY = 1.5
SPARE_TIME = 5  # for slow nodes and busy file systems


class Shape(NamedTuple):
    subjects: int = 500
    regions: int = 200
    frames: int = 100_000  # of all runs together


class Cost(NamedTuple):
    bytes: float
    seconds: float

    def megabytes(self, attempt: int) -> int:
        return math.ceil(BASE_MB + SPARE_MEMORY * self.bytes / 1e6) * 2 ** (attempt - 1)

    def minutes(self, attempt: int) -> int:
        return math.ceil(BASE_MINUTES + SPARE_TIME * self.seconds / 60) * 2 ** (attempt - 1)


def largest_shape(indexes: Iterable[str]) -> Shape:
    """A cohort that is yet to be stacked counts as typical: Snakemake asks again at submission."""
    shapes = [
        _shape(p, p.stat().st_mtime_ns) if p.exists() else Shape() for p in map(Path, indexes)
    ]
    return Shape(*map(max, zip(*shapes, strict=True)))


def cost_of_block(shape: Shape, analysis: Settings, block: Block) -> Cost:
    table = analysis["splits"].get("table")
    n_listed = _count_splits(table) if table else None
    n_splits, n_train = size_of_splits(analysis["splits"], shape.subjects, n_listed)
    n_own = math.ceil(n_splits / block["shares"])
    return _training(shape, analysis, [len(bundle) for bundle in block["bundles"]], n_own, n_train)


def cost_of_final_fits(shape: Shape, analysis: Settings) -> Cost:
    sizes = [len(bundle) for bundle in analysis_bundles(analysis)]
    return _training(shape, analysis, sizes, len(analysis["targets"]), shape.subjects)


def cost_of_measure(shape: Shape, settings: Settings) -> Cost:
    """A measure compares two connectomes of each subject."""
    one = cost_of_connectomes(shape, "tangent" in settings["connectomes"])
    return Cost(2 * one.bytes, 2 * one.seconds * len(feature_sets(settings)))


def cost_of_connectomes(shape: Shape, tangent: bool) -> Cost:
    """One feature set, with its kernel."""
    size = shape.regions / 200
    memory = (16 if tangent else 8) * shape.subjects * shape.regions**2 + 40 * shape.subjects**2
    seconds = 2e-6 * shape.frames * size**2 + 0.012 * tangent * shape.subjects * size**3
    return Cost(memory, seconds)


def _training(
    shape: Shape, analysis: Settings, bundle_sizes: list[int], n_splits: int, n_train: float
) -> Cost:
    tangent = "tangent" in analysis["connectomes"]
    one = cost_of_connectomes(shape, tangent)
    per_split = model_seconds(analysis, n_train) * max(1, shape.regions / 200) ** 2
    passes = 1 + n_splits * (tangent and analysis["tangent_reference"] == "train")
    seconds = sum(bundle_sizes) * (passes * one.seconds + n_splits * per_split)
    return Cost(max(bundle_sizes) * one.bytes, seconds)


@cache
def _count_splits(table: str) -> int:
    return len(read_splits(table))


@cache
def _shape(index: Path, version: int) -> Shape:
    """The launcher has no numpy. In a .npy file, the content follows the first line."""
    try:
        with zipfile.ZipFile(index) as archive:
            about = json.loads(archive.read("about.npy").split(b"\n", 1)[1])
    except zipfile.BadZipFile:  # the job will say so, or the file is about to be made again
        return Shape()
    subjects = {subject for subject, *_ in about["runs"]}
    frames = sum(frames for _, _, _, _, frames, *_ in about["runs"])
    return Shape(len(subjects), len(about["regions"]), frames)
