"""Run Snakemake as a user would, and compare what two runs wrote."""

import contextlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).resolve().parents[2]
WORKFLOW = ("Snakefile", "config", "envs", "profiles", "rules", "slurm", "workflow")
TOLERANCE = 1e-4  # relative, and absolute near zero: builds of BLAS round float32 differently
# sml_el draws its edges by weight, so rounding can change a draw, and with it the sign of a weak
# edge in a split or two. `stability` counts those signs.
DRAWN_TOLERANCE = 1e-2
DRAWN_STABILITY_TOLERANCE = 0.1
ANALYSIS = {
    "targets": ["iq"],
    "connectomes": ["correlation"],
    "models": ["krr"],
    "splits": {"folds": 2},
    "splits_per_job": 1,
}
TINY_IMAGES = {
    "simulate": {"subjects": 24, "sessions": 1, "frames": 100, "regions": 8, "restless": 0},
    "participants": {"tables": ["participants.tsv"]},
    "bold": {
        "fmriprep": "fmriprep",
        "atlases": {"atlas": {"labels": "atlas.nii.gz"}},
        "denoise": ["24p"],
    },
}


def run(*command, cwd=ROOT, env=None, succeeds=True, minutes=20):
    """Return what was printed. The command has a process group of its own, which ends with it."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "start_new_session": True}
    environment = os.environ | (env or {})
    with subprocess.Popen(command, cwd=cwd, env=environment, text=True, **options) as process:
        try:
            printed = process.communicate(timeout=60 * minutes)[0]
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode == 0) == succeeds, printed[-6000:]
    return printed


def fault(name, at):
    return {"PYTHONPATH": str(Path(__file__).parent / "faults"), "FAULT": name, "FAULT_AT": at}


def copy_workflow(folder):
    folder.mkdir()
    for name in WORKFLOW:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def tables(study):
    results = study / "results"
    paths = (path.relative_to(results) for path in results.rglob("[!.]*.tsv*"))
    return {
        path: results / path for path in paths if not {"simulated", "figures"} & set(path.parts)
    }


def assert_same_tables(study, reference):
    ours, theirs = tables(study), tables(reference)
    assert ours.keys() == theirs.keys()
    assert any(name.name == "summary.tsv" for name in ours)
    for name in ours:
        own, other = (
            pd.read_csv(paths[name], sep="\t", dtype=str, keep_default_na=False)
            for paths in (ours, theirs)
        )
        assert (list(own), len(own)) == (list(other), len(other)), name
        drawn = own.apply(lambda column: column.str.startswith("sml_el")).any(axis=1)
        for column in own:
            loose = DRAWN_STABILITY_TOLERANCE if column == "stability" else DRAWN_TOLERANCE
            x, y = (pd.to_numeric(table[column], errors="coerce") for table in (own, other))
            close = (x - y).abs() <= np.where(drawn, loose, TOLERANCE) * (1 + y.abs())
            assert (close | (own[column] == other[column])).all(), f"{name}: {column}"
