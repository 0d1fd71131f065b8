"""Read what comes with a run: its sidecar, its confound table and its motion estimates."""

import json
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from connpredict.errors import InputError
from connpredict.images.confound_names import HEAD_RADIUS, MOTION
from connpredict.inputs.tables import read_table
from connpredict.inputs.text import decode_lines, read_bytes

Columns = dict[str, np.ndarray]

DEGREE = np.pi / 180
MOTION_FORMATS = {  # the columns in the order of MOTION, and the unit of rotation
    "spm": ([0, 1, 2, 3, 4, 5], 1.0),
    "fsl": ([3, 4, 5, 0, 1, 2], 1.0),
    "hcp": ([0, 1, 2, 3, 4, 5], DEGREE),
    "afni": ([4, 5, 3, 1, 2, 0], DEGREE),
}
COMPCOR_MASKS = {"WM": "w", "CSF": "c"}


def sidecar_tr(path: str) -> float | None:
    tr = _read_sidecar(path).get("RepetitionTime")
    if tr is not None and (type(tr) not in (int, float) or not 0 < tr < np.inf):
        raise InputError(f"{path}: RepetitionTime is {tr!r}. Give it as a number of seconds.")
    return tr


def read_confounds(files: Mapping[str, str], frames: int, motion_format: str | None) -> Columns:
    """Every column that the run's files give, under fMRIPrep's names and in its units."""
    columns: Columns = {}
    if "confounds" in files:
        columns = _read_columns(files["confounds"])
        _check_length(len(next(iter(columns.values()))), frames, files, "confounds")
        if "confounds_sidecar" in files:
            columns = _name_components(columns, _read_sidecar(files["confounds_sidecar"]))
    if "motion" in files and motion_format:
        estimates = _read_numbers(files["motion"], 6)
        _check_length(len(estimates), frames, files, "motion")
        order, unit = MOTION_FORMATS[motion_format]
        columns |= zip(MOTION, (estimates[:, order] * [1, 1, 1, unit, unit, unit]).T, strict=True)
    if "rmsd" in files:
        steps = _read_numbers(files["rmsd"], 1)[:, 0]
        if len(steps) == frames - 1:  # FSL writes no row for the first frame
            steps = np.r_[0, steps]
        _check_length(len(steps), frames, files, "rmsd")
        columns["rmsd"] = steps
    if "framewise_displacement" not in columns and columns.keys() >= set(MOTION):
        moved = np.abs(np.diff([columns[name] for name in MOTION]))
        distance = moved[:3].sum(axis=0) + HEAD_RADIUS * moved[3:].sum(axis=0)
        columns["framewise_displacement"] = np.r_[np.nan, distance]
    return columns


def _read_columns(path: str) -> Columns:
    lines = decode_lines(read_bytes(path), path)
    try:  # as fMRIPrep writes them; the general reader takes twenty times as long
        names = lines[0].split("\t")
        rows = [line.replace("n/a", "nan") for line in lines[1:] if line]
        values = np.loadtxt(rows or ["?"], delimiter="\t", ndmin=2, comments=None).T
        columns = list(zip((name.strip(' "') for name in names), values, strict=True))
    except (ValueError, IndexError):
        table = read_table(path)
        cells = {name: table.values(name) for name in table.columns if name}
        columns = [
            (name, np.array([np.nan if isinstance(it, str) else it for it in column], float))
            for name, column in cells.items()
        ]
    if all(re.fullmatch(r"[-+.,\deE]+", name) for name, _ in columns):
        raise InputError(
            f"{path} has no header. Name its columns, or give bare motion estimates under `motion`."
        )
    if len(dict(columns)) < len(columns):
        raise InputError(f"{path} has two columns of the same name. Rename one.")
    return dict(columns)


def _name_components(columns: Columns, sidecar: Mapping[str, Any]) -> Columns:
    """Older tables call all components a_comp_cor, and only their sidecar tells the tissue."""
    named: Columns = {}
    for mask, letter in COMPCOR_MASKS.items():
        own = [
            name
            for name in columns
            if name.startswith("a_comp_cor_") and sidecar.get(name, {}).get("Mask") == mask
        ]
        named |= {f"{letter}_comp_cor_{at:02}": columns[name] for at, name in enumerate(own)}
    return named | columns


def _read_numbers(path: str, columns: int) -> np.ndarray:
    lines = [line.replace(",", " ") for line in decode_lines(read_bytes(path), path)]
    try:
        values = np.loadtxt([line for line in lines if line.strip()] or ["?"], ndmin=2)
    except ValueError:
        values = np.empty((0, 0))
    # HCP appends the derivatives.
    if values.shape[1] not in (columns, 12 if columns == 6 else 1) or not np.isfinite(values).all():
        raise InputError(
            f"{path} should hold {columns} numbers for each frame, and no header. Check the file; "
            "a table with a header goes under `confounds`."
        )
    return values


def _read_sidecar(path: str) -> dict[str, Any]:
    try:
        return dict(json.loads(read_bytes(path)))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} isn't a JSON sidecar ({error}). Mend or remove it.") from error


def _check_length(rows: int, frames: int, files: Mapping[str, str], role: str) -> None:
    if rows != frames:
        raise InputError(
            f"{files[role]} has {rows} rows, and {files['bold']} has {frames} frames. Give the "
            "table of this run, with one row for each frame."
        )
