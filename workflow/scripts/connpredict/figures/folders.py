"""Which figures an analysis and a dataset get, from the paths of their tables."""

from collections.abc import Iterator, Mapping

from connpredict.figures.frames import coupling_sheets, fingerprint_sheets, frame_sheets
from connpredict.figures.models import model_sheets
from connpredict.figures.patterns import pattern_sheets
from connpredict.figures.quality import quality_sheets
from connpredict.figures.scores import score_sheets
from connpredict.figures.sheets import Sheet
from connpredict.figures.sites import site_sheets
from connpredict.figures.tables import read_results
from connpredict.files import PathLike


def analysis_sheets(paths: Mapping[str, PathLike]) -> Iterator[Sheet]:
    summary = read_results(paths["summary"])
    yield from model_sheets(summary)
    yield from score_sheets(summary)
    yield from frame_sheets(summary, read_results(paths["comparisons"]))
    yield from site_sheets(summary, read_results(paths["sites"]))
    if "edges" in paths:
        yield from pattern_sheets(paths["edges"], paths["regions"])


def dataset_sheets(paths: Mapping[str, PathLike]) -> Iterator[Sheet]:
    yield from quality_sheets(read_results(paths["runs"]), read_results(paths["qcfc"]))
    if "fingerprints" in paths:
        yield from fingerprint_sheets(read_results(paths["fingerprints"]))
    if "structure_function" in paths:
        yield from coupling_sheets(read_results(paths["structure_function"]))
