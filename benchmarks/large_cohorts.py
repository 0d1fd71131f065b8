"""Whole runs on simulated data: the demo, the second paper's grid, and ten times its cohort."""

import shutil

from common import run_workflow, show, simulated_dataset

GRID = ["all", "bins20", "pairs20", "thresholds"]
PAPER = {"connectomes": ["correlation"], "confounds": ["age", "sex", "fd"], "splits": {"folds": 10}}
FIVE_BINS = [f"bin{number}of20" for number in (1, 5, 10, 15, 20)]
SCORES = [f"score{number}" for number in range(25)]


def demo(folder):
    show("The demo", [run_workflow(folder, None)._asdict()])


def grid(folder):
    runs = (1, 1), (1, 2), (2, 1), (2, 2)
    dataset = simulated_dataset(folder / "data", 771, 1200, runs=runs, structure=True)
    analysis = PAPER | {"targets": SCORES, "frames": GRID, "models": ["krr"]}
    run = run_workflow(folder, {"d": dataset | {"analyses": {"grid": analysis}}})
    show("233 selections × 25 targets with krr, from the files to the report", [run._asdict()])

    dataset["structure"] = {"files": {"atlas": "{subject}.npy"}}
    bins = PAPER | {"targets": SCORES, "frames": FIVE_BINS}
    analyses = {
        "krr": bins,
        "krr_without_structure": bins | {"remove_structure": True},
        "cpm": bins | {"models": ["cpm"]},
        **{
            model: bins | {"targets": ["sex"], "models": [model]}
            for model in ("ridge_classifier", "svc_linear", "svc_rbf")
        },
    }
    measures = {name: {"frames": FIVE_BINS} for name in ("fingerprints", "structure_function")}
    datasets = {"d": dataset | measures | {"analyses": analyses}}
    tables = {name: f"{name}/summary" for name in analyses} | {name: name for name in measures}
    rows = [
        {"work": name} | run_workflow(folder, datasets, f"results/d/{table}.tsv")._asdict()
        for name, table in tables.items()
    ]
    show("Five bins of the same cohort, once it is stacked", rows)


def growth(folder):
    rows = []
    for subjects in (1000, 10000):
        dataset = simulated_dataset(folder / "data", subjects, frames=200)
        analysis = {
            "targets": ["iq"],
            "side_info": {"column": "education"},
            "models": ["krr", "sml_el"],
            "shuffled_control": False,
            "splits": {"sizes": [[subjects * 4 // 5, subjects // 5]], "repeats": 2},
        }
        run = run_workflow(folder, {"d": dataset | {"analyses": {"a": analysis}}})
        rows.append({"subjects": subjects} | run._asdict())
        shutil.rmtree(folder)
    show("Tangent, krr and sml_el, two 80/20 splits", rows)


def planning(folder, subjects=10000):
    names = [f"sub-{number:05}" for number in range(subjects)]
    for name in names:
        func = folder / "fmriprep" / name / "func"
        func.mkdir(parents=True)
        image = f"{name}_task-rest_space-MNI152NLin2009cAsym_desc"
        for suffix in ("preproc_bold.nii.gz", "preproc_bold.json", "brain_mask.nii.gz"):
            (func / f"{image}-{suffix}").touch()
        (func / f"{name}_task-rest_desc-confounds_timeseries.tsv").touch()
    rows = (f"{name}\t{70 + number % 60}" for number, name in enumerate(names))
    (folder / "participants.tsv").write_text("\n".join(["participant_id\tiq", *rows]))
    dataset = {
        "participants": {"tables": ["participants.tsv"]},
        "bold": {"fmriprep": "fmriprep", "atlases": ["dosenbach160"]},
        "analyses": {"a": {"targets": ["iq"]}},
    }
    run = run_workflow(folder, {"d": dataset}, "--dry-run")
    show(
        f"Planning {subjects} BOLD subjects", [{"seconds": run.seconds, "gigabytes": run.gigabytes}]
    )
