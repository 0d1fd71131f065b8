"""Write the demo's cohort, as fMRIPrep and MRtrix would have left it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import nibabel as nib
import numpy as np
from isal import igzip

from connpredict.files import PathLike, atomic, write_json
from connpredict.records import Settings
from connpredict.seeds import named_rng
from connpredict.simulation.anatomy import AFFINE, VOXEL, label_image, region_table
from connpredict.simulation.brains import Brains
from connpredict.simulation.layout import simulated_runs
from connpredict.simulation.people import simulate_people
from connpredict.simulation.scanner import scan

REPETITION_TIME = 2.0
DESCRIPTION = {
    "Name": "Simulated by connpredict",
    "BIDSVersion": "1.9.0",
    "DatasetType": "derivative",
}


def simulate_cohort(folder: str, settings: Settings, seed: int) -> None:
    root = Path(folder)
    people = simulate_people(settings["subjects"], seed)
    brains = Brains(people, settings["regions"], seed)
    labels = label_image(settings["regions"])
    numbers = {subject: number for number, subject in enumerate(people.table["participant_id"])}
    restless = named_rng(seed, "restless").permutation(len(numbers))[: settings["restless"]]
    for run in simulated_runs(folder, settings):
        number, session, files = numbers[run["subject"]], run["session"], run["files"]
        series = brains.series(number, settings["frames"], session)
        image, confounds = scan(
            series, labels, number in restless, named_rng(seed, number, session)
        )
        _write_image(files["bold"], image)
        _write_confounds(files["confounds"], confounds)
        write_json(files["sidecar"], {"RepetitionTime": REPETITION_TIME, "TaskName": "rest"})
    for subject, number in numbers.items():
        upper = np.triu(brains.streamlines(number))
        _write_rows(root / "structure" / f"{subject}.csv", upper.tolist(), delimiter=",")
    write_json(root / "fmriprep" / "dataset_description.json", DESCRIPTION)
    _write_image(root / "atlas.nii.gz", labels)
    _write_columns(root / "atlas.tsv", region_table(settings["regions"]))
    planted = [
        (trait, column + 1, row + 1, sign)
        for trait, edges in brains.planted.items()
        for row, column, sign in zip(*edges, strict=True)
    ]
    _write_rows(root / "planted_edges.tsv", [("target", "region_a", "region_b", "sign"), *planted])
    _write_columns(root / "participants.tsv", people.table)


def _write_image(path: PathLike, voxels: np.ndarray) -> None:
    image = nib.Nifti1Image(voxels, AFFINE)
    image.set_sform(AFFINE, "mni")
    image.set_qform(AFFINE, "mni")
    image.header.set_zooms((VOXEL, VOXEL, VOXEL, REPETITION_TIME)[: voxels.ndim])
    image.header.set_xyzt_units("mm", "sec")
    image.header["descrip"] = DESCRIPTION["Name"]
    with atomic(path) as draft:
        draft.write_bytes(igzip.compress(image.to_bytes(), compresslevel=1, mtime=0))


def _write_confounds(path: PathLike, columns: Mapping[str, np.ndarray]) -> None:
    values = np.column_stack(list(columns.values()))
    template = ("\t".join(["%.8g"] * len(columns)) + "\n") * len(values)  # one call is quickest
    body = (template % tuple(values.ravel().tolist())).replace("nan", "n/a")
    _write_text(path, "\t".join(columns) + "\n" + body)


def _write_columns(path: PathLike, columns: Mapping[str, list]) -> None:
    _write_rows(path, [columns.keys(), *zip(*columns.values(), strict=True)])


def _write_rows(path: PathLike, rows: Iterable[Iterable[object]], delimiter: str = "\t") -> None:
    _write_text(path, "".join(delimiter.join(map(str, row)) + "\n" for row in rows))


def _write_text(path: PathLike, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8")
