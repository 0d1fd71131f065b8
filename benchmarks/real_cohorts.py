"""Whole runs on real data: their times, and the findings that the docs report."""

import numpy as np
import pandas as pd

from common import ABIDE, DATA, read, run_workflow, show

TARGETS = ["FIQ", "AGE_AT_SCAN"]
PAIRS = {"sizes": [[300, 100]], "repeats": 100}


def abide(folder, name, analysis, *targets, **keys):
    dataset = ABIDE | {"analyses": {name: analysis}} | keys
    run = run_workflow(folder, {"abide": dataset}, *targets)
    return run, read(folder, f"abide/{name}/summary.tsv")


def semi_blind(folder):
    """The design of figure 8 in Lohmann et al., from the files to the report."""
    analysis = {
        "targets": TARGETS,
        "side_info": {"simulate": [0.3, 0.4, 0.5, 0.6]},
        "splits": PAIRS,
    }
    run, summary = abide(folder, "iq", analysis)
    show("Semi-blind learning on ABIDE", [run._asdict()])
    show(
        "Its scores",
        summary[["target", "side_info", "model", "r2", "brain_r", "bias", "not_converged"]],
    )


def stacked(folder, draws=4):
    analysis = {
        "targets": TARGETS,
        # Side information is drawn once for each level, so levels a hair apart are further draws.
        "side_info": {"simulate": [round(0.5 + draw / 1e6, 6) for draw in range(draws)]},
        "connectomes": ["tangent", "correlation"],
        "models": ["side_only", "sml_el", "bml_stack", "sml_stack"],
        "shuffled_control": False,
        "splits": PAIRS,
    }
    _, summary = abide(folder, "stack", analysis, "results/abide/stack/summary.tsv")
    by_model = summary.groupby(["target", "model", "connectome"], sort=False)
    means = by_model[["r2", "brain_r", "bias", "coverage", "converged"]].mean()
    ends = by_model.bias.agg(lowest_bias="min", highest_bias="max")
    show(f"Stacked models on ABIDE, over {draws} draws", means.join(ends).reset_index())


def permutations(folder):
    analysis = {"targets": ["AGE_AT_SCAN"], "connectomes": ["correlation"], "permutations": 1000}
    run, summary = abide(folder, "null", analysis, "results/abide/null/summary.tsv")
    show(
        "1000 permutations of 10-fold krr on ABIDE",
        [run._asdict() | {"p": summary.p_permutation[0]}],
    )


def frames(folder):
    selections = ["all", "bins5", "random20"]
    analysis = {
        "targets": ["AGE_AT_SCAN", "SEX"],
        "connectomes": ["correlation"],
        "frames": selections,
        "splits": {"folds": 10, "repeats": 5},
    }
    run, summary = abide(folder, "bins", analysis, fingerprints={"frames": selections})
    age, sex = (summary[summary.target == t].set_index("frames") for t in analysis["targets"])
    prints = read(folder, "abide/fingerprints.tsv").set_index("frames")
    verdicts = (
        read(folder, "abide/bins/comparisons.tsv").set_index(["metric", "frames"]).sort_index()
    )
    columns = {
        "age r": age.r,
        "age against all": verdicts.verdict["r"],
        "age brain_r": age.brain_r,
        "sex balanced accuracy": sex.balanced_accuracy,
        "sex against all": verdicts.verdict["balanced_accuracy"],
    } | {
        name: prints[name]
        for name in ("n_subjects", "identification_accuracy", "idiff", "iself", "iother")
    }
    show(
        f"Frame bins on ABIDE ({run.seconds:.0f} s)",
        pd.DataFrame(columns).loc[age.index].reset_index(),
    )

    subjects = [path.name for path in sorted((DATA / "hcp_sample").iterdir())]
    np.savetxt(folder / "hcp.tsv", subjects, "%s", header="participant_id", comments="")
    sample = {
        "root": str(DATA / "hcp_sample"),
        "participants": {"tables": [str(folder / "hcp.tsv")]},
        "timeseries": {
            "files": {"aal94": "{subject}/TC_rsfMRI_REST1_LR.mat"},
            "variable": "tc",
            "orientation": "regions_by_frames",
        },
        "structure": {"files": {"aal94": "{subject}/DTI_CM.mat"}, "variable": "sc"},
        "structure_function": {"frames": ["all", "bins20", "random5"]},
    }
    run_workflow(folder, {"hcp": sample})
    show(
        "Coupling in the HCP sample",
        read(folder, "hcp/structure_function.tsv")[["frames", "r", "r_min", "r_max"]],
    )
