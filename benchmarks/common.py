"""What the benchmarks share: timers, cohorts, and a workflow run with its time and memory."""

import contextlib
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil
import yaml

from connpredict.simulation.brains import Brains
from connpredict.simulation.people import simulate_people

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
ABIDE = {
    "root": str(DATA / "abide"),
    "participants": {
        "tables": ["Phenotypic_V1_0b_preprocessed1.csv"],
        "id": "FILE_ID",
        "missing": [-9999, "no_filename"],
        "keep": {"DX_GROUP": [2]},
        "site": "SITE_ID",
        "motion": "func_mean_fd",
    },
    "timeseries": {"files": {"cc200": "rois_cc200/{subject}_rois_cc200.1D.gz"}},
}


class Run(NamedTuple):
    seconds: float
    gigabytes: float  # the peak of all processes together
    outside_jobs: float  # the share of the cores' time in which no job's script ran


def timed(work, repeats=1):
    """The best of several times."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def show(title, rows):
    table = pd.DataFrame(rows)
    lines = [table.columns, ["---"] * table.shape[1], *table.to_numpy(object)]
    cells = ([f"{v:.3g}" if isinstance(v, float) else str(v) for v in line] for line in lines)
    print(f"\n### {title}\n", *(f"| {' | '.join(line)} |" for line in cells), sep="\n", flush=True)


def read(folder, table):
    return pd.read_csv(Path(folder, "results", table), sep="\t")


def run_workflow(folder, datasets, *arguments):
    """With no `datasets`, the demo."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "snakemake", *arguments, "--directory", folder]
    if datasets:
        config = yaml.safe_dump({"datasets": datasets}, sort_keys=False)
        (folder / "study.yaml").write_text(config)
        command += ["--configfile", folder / "study.yaml"]
    start, memory, idle = time.perf_counter(), [0], []
    with (folder / "printed.txt").open("w") as log:
        process = psutil.Popen(command, cwd=ROOT, stdout=log, stderr=log)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                memory.append(sum(member.memory_info().rss for member in family))
                scripts = sum("python" in child.name() for child in family[1:])
                idle.append(max(0, 1 - scripts / psutil.cpu_count()))
            time.sleep(0.2)
    if process.returncode:
        sys.exit((folder / "printed.txt").read_text()[-3000:])
    return Run(time.perf_counter() - start, max(memory) / 1e9, float(np.mean(idle)))


def abide_series():
    """The runs that have no dead region, and their subjects' phenotypes."""
    paths = sorted((DATA / "abide/rois_cc200").iterdir())
    runs = {path.name.removesuffix("_rois_cc200.1D.gz"): np.loadtxt(path) for path in paths}
    runs = {name: run for name, run in runs.items() if np.ptp(run, axis=0).all()}
    table = pd.read_csv(DATA / "abide/Phenotypic_V1_0b_preprocessed1.csv", na_values=[-9999])
    return list(runs.values()), table.set_index("FILE_ID").loc[list(runs)]


def simulated_dataset(folder, subjects, frames, regions=200, runs=((1, 1),), structure=False):
    """Write time series as .npy, with families, three confounds and 25 scores."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    people, rng = simulate_people(subjects, seed=1), np.random.default_rng(1)
    brains, table = Brains(people, regions, seed=1), pd.DataFrame(people.table)
    table["fd"] = rng.uniform(0.05, 0.3, subjects)
    for number in range(25):
        table[f"score{number}"] = table.iq + rng.normal(0, 5 + number, subjects)
    table.drop(columns="site").to_csv(folder / "participants.tsv", sep="\t", index=False)
    for row, subject in enumerate(table.participant_id):
        for session, run in runs:
            series = brains.series(row, frames, (session, run))
            np.save(folder / f"{subject}_{session}_{run}.npy", series)
        if structure:
            np.save(folder / f"{subject}.npy", brains.streamlines(row))
    return {
        "root": str(folder),
        "participants": {"tables": ["participants.tsv"]},
        "timeseries": {
            "files": {"atlas": "{subject}_{session}_{run}.npy"},
            "orientation": "frames_by_regions",
        },
    }
