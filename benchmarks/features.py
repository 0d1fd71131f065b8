"""Each feature that no whole run times, through the workflow, on a small and a large cohort."""

import numpy as np
import pandas as pd

from common import run_workflow, show, simulated_dataset

SIZES = {"120 × 60": (120, 60), "1200 × 300": (1200, 300)}  # subjects × regions
STACK = {
    "targets": ["iq"],
    "side_info": {"column": "education"},
    "connectomes": ["correlation", "partial"],
    "models": ["bml_stack", "sml_stack"],
    "splits": {"folds": 5},
}
KRR = {"targets": ["iq", "age"], "connectomes": ["correlation"], "splits": {"folds": 5}}
ANALYSES = {
    "stack": STACK | {"predict": True, "patterns": True},
    "shuffles": STACK | {"models": ["sml_stack"], "permutations": 200},
    "ridges": STACK | {"models": ["bml_rr", "sml_rr"], "splits": {"folds": 3}},
    "removed": KRR | {"remove_site": True, "models": ["krr", "confounds_only"]},
    "left_out": KRR | {"splits": {"leave_out": "site"}},
}
STEPS = {  # each asks for what the steps before it haven't made
    "Read text time series": "work/cohorts/atlas/none.npz",
    "Quality control": "qc/runs.tsv",
    "Both stacks of correlation and partial, 5 folds": "stack/summary.tsv",
    "Their edge patterns": "stack/patterns/edges.tsv.gz",
    "Their figures": "stack/figures",
    "Train them on everyone, and save them": "stack/model.npz",
    "Apply them to everyone": "applied/saved.tsv",
    "200 permutations of `sml_stack`": "shuffles/summary.tsv",
    "`bml_rr` and `sml_rr`, 3 folds": "ridges/summary.tsv",
    "`krr` with the site removed, 5 folds": "removed/summary.tsv",
    "`krr`, leaving out each of 6 sites": "left_out/summary.tsv",
    "The other figures, and the report": "report.html",
}


def text_cohort(folder, subjects, regions):
    """Runs of 250 frames at six sites. A tenth of the subjects have no score."""
    dataset = simulated_dataset(folder, subjects, 250, regions)
    for path in folder.glob("*.npy"):
        np.savetxt(path.with_suffix(".tsv"), np.load(path), "%.5f", "\t")
    dataset["timeseries"]["files"]["atlas"] = "{subject}_{session}_{run}.tsv"
    table = pd.read_csv(folder / "participants.tsv", sep="\t")
    table["site"] = pd.factorize(table.family)[0] % 6
    table.loc[::10, "iq"] = None
    table.to_csv(folder / "participants.tsv", sep="\t", index=False)
    return dataset | {"analyses": ANALYSES, "apply": {"saved": "results/d/stack/model.npz"}}


def main(folder):
    columns = {"step": list(STEPS)}
    for title, (subjects, regions) in SIZES.items():
        own = folder / str(subjects)
        datasets = {"d": text_cohort(own / "data", subjects, regions)}
        runs = [run_workflow(own, datasets, f"results/d/{path}") for path in STEPS.values()]
        columns[title] = [f"{run.seconds:.0f} s, {run.gigabytes:.1f} GB" for run in runs]
    show("Other features, each with Snakemake's start", columns)
