"""Small images, tables and folders for the tests of images and denoising."""

import json
from pathlib import Path

import nibabel as nib
import numpy as np
import pandas as pd

from connpredict.config.bold import resolve_bold
from connpredict.config.schema import checked, load_schema
from connpredict.denoising.runs import denoised_runs
from connpredict.images.atlases.specs import definition
from connpredict.images.extraction import extract_subject
from connpredict.images.layouts import find_bold_runs
from connpredict.inputs.listing import Listing

ROOT = Path(__file__).resolve().parents[2]
SHAPE = (8, 9, 6)
AFFINE = np.diag([3.0, 3.0, 3.0, 1.0])
MOTION = ["trans_x", "trans_y", "trans_z", "rot_x", "rot_y", "rot_z"]
SPACE = "space-MNI152NLin2009cAsym"


def save(path, values, affine=AFFINE, tr=2.0, unit="sec"):
    image = nib.Nifti1Image(values, affine)
    image.header["pixdim"][4] = tr
    image.header.set_xyzt_units("mm", unit)
    path.parent.mkdir(parents=True, exist_ok=True)
    nib.save(image, path)
    return path


def noise(frames=80, seed=0, shape=SHAPE):
    return 1000 + 20 * np.random.default_rng(seed).standard_normal((*shape, frames), np.float32)


def blocks():
    """Four regions, whose labels have gaps."""
    labels = np.zeros(SHAPE, np.int16)
    labels[:4, :4], labels[:4, 5:], labels[4:, :4], labels[4:, 5:] = 2, 3, 10, 40
    return labels


def means(values, labels):
    return np.column_stack([values[labels == k].mean(0, float) for k in np.unique(labels)[1:]])


def confound_table(frames=80, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(0, 1, (frames, 6)) * np.repeat([0.02, 3e-4], 3), columns=MOTION)
    table[["white_matter", "csf", "global_signal"]] = rng.normal(1000, 5, (frames, 3))
    table["framewise_displacement"] = np.r_[np.nan, rng.uniform(0.05, 0.2, frames - 1)]
    table["std_dvars"] = np.r_[np.nan, rng.uniform(0.9, 1.1, frames - 1)]
    table["rmsd"] = table["framewise_displacement"] / 2
    return table


def write_table(path, table):
    table.to_csv(path, sep="\t", index=False, na_rep="n/a")
    return path


def fmriprep_run(root, subject, seed=0):
    """Write one run, and return its files by role."""
    stem = root / f"sub-{subject}" / "func" / f"sub-{subject}_task-rest"
    bold = save(Path(f"{stem}_{SPACE}_desc-preproc_bold.nii.gz"), noise(seed=seed))
    sidecar = Path(f"{stem}_{SPACE}_desc-preproc_bold.json")
    sidecar.write_text(json.dumps({"RepetitionTime": 2.0}))
    table = write_table(Path(f"{stem}_desc-confounds_timeseries.tsv"), confound_table(seed=seed))
    return {"bold": bold, "sidecar": sidecar, "confounds": table}


def resolved(**block):
    schema = load_schema(ROOT / "config" / "schema")
    dataset = schema["properties"]["datasets"]["additionalProperties"]
    block = checked({"atlases": "schaefer200"} | block, dataset["properties"]["bold"])
    return resolve_bold(block, Path())


def found(**block):
    return find_bold_runs(resolved(**block), Listing(), lambda subject: True)


def cleaned(folder, **block):
    """Every run of a `bold` block, taken through extraction and its first strategy."""
    if "atlases" not in block:
        block["atlases"] = {"own": {"labels": save(folder / "atlas.nii.gz", blocks())}}
    bold = resolved(**block)
    runs, _ = find_bold_runs(bold, Listing(), lambda subject: True)
    specs = {name: definition(spec) for name, spec in bold["atlases"].items()}
    paths = {run["subject"]: folder / f"{run['subject']}.npz" for run in runs}
    for subject, path in paths.items():
        own = [run for run in runs if run["subject"] == subject]
        extract_subject(path, own, specs, bold["smoothing"], bold.get("motion_format"))
    strategy = next(iter(bold["denoise"].values()))
    return list(denoised_runs(list(paths.values()), runs, "own", strategy, bold["quality"]))


def save_dtseries(path, values, brain, tr=0.72):
    axes = nib.cifti2.SeriesAxis(0, tr, len(values)), brain
    path.parent.mkdir(parents=True, exist_ok=True)
    nib.save(nib.Cifti2Image(values, axes), path)
    return path


def save_dlabel(path, labels, brain):
    names = {int(label): (f"area {label}", (0, 0, 0, 1)) for label in np.unique(labels)}
    axes = nib.cifti2.LabelAxis(["atlas"], [names]), brain
    nib.save(nib.Cifti2Image(np.array([labels], np.float32), axes), path)
    return path


def cortex(vertices, mesh=20):
    return nib.cifti2.BrainModelAxis.from_surface(np.array(vertices), mesh, "CortexLeft")
