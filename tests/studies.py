"""Small simulated studies, and two ways to run them: through Snakemake, or in this process."""

import contextlib
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from connpredict.cohort.reading import stack_files
from connpredict.cohort.sources import open_sources
from connpredict.cohort.store import Cohort
from connpredict.cohort.structure import stack_structure
from connpredict.config.plan import Plan, make_plan
from connpredict.config.stores import store_settings
from connpredict.design.build import build_design
from connpredict.evaluation.collect import collect
from connpredict.evaluation.tables import summary_rows
from connpredict.inputs.matrices import read_structure
from connpredict.inputs.participants import Participants
from connpredict.simulation.brains import Brains
from connpredict.simulation.people import simulate_people
from connpredict.training.block import train_block

ROOT = Path(__file__).resolve().parents[1]
SMALL_ENSEMBLE = {"learners": 30, "features": 40, "components": 4}


class Study:
    """Time series, structural matrices and a participants table, in a folder of their own."""

    def __init__(self, folder, subjects=100, regions=16, frames=120, sessions=1, seed=0):
        self.folder = Path(folder)
        people = simulate_people(subjects, seed)
        self.brains = Brains(people, regions, seed)
        self.table = pd.DataFrame(people.table)
        for name in ("series", "structure"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        for row, subject in enumerate(self.table.participant_id):
            for session in range(1, sessions + 1):
                np.save(self.series(subject, session), self.brains.series(row, frames, session))
            np.save(self.folder / f"structure/{subject}.npy", self.brains.streamlines(row))
        self.save_table()

    def series(self, subject, session=1):
        return self.folder / f"series/{subject}_{session}.npy"

    def save_table(self):
        self.table.to_csv(self.folder / "participants.tsv", sep="\t", index=False)

    def dataset(self, **keys):
        return dataset_in(self.folder) | keys

    def analyse(self, dataset=None, threads=1, **analysis):
        analysis = {"ensemble": SMALL_ENSEMBLE, **analysis}
        return Analysed(
            self.dataset(analyses={"a": analysis}, **dataset or {}), self.folder, threads
        )


def dataset_in(folder):
    return {
        "root": str(folder),
        "participants": {"tables": ["participants.tsv"]},
        "timeseries": {
            "files": {"atlas": "series/{subject}_{session}.npy"},
            "orientation": "frames_by_regions",
        },
        "structure": {"files": {"atlas": "structure/{subject}.npy"}},
    }


def plan_of(dataset, folder):
    with contextlib.chdir(folder):
        content = make_plan({"datasets": {"d": dataset}}, ROOT / "config/schema")
    return Plan.from_json(content).datasets["d"]


def stack(plan, folder):
    """Stack the first atlas as the rules do, and return the paths of its stores."""
    settings, atlas = plan.settings, plan.settings["atlases"][0]
    index, source = Path(folder, "cohort.npz"), settings["source"]
    store = store_settings(settings, atlas, "none")
    found = plan.found.get(f"{source}/{atlas}")
    stack_files(found, settings[source], settings["participants"], store, index)
    paths = {"cohorts": {atlas: {"none": index}}, "structures": {}}
    if "structure" in settings:
        runs, size = plan.found[f"structure/{atlas}"]["runs"], len(Cohort(index).all_regions)
        paths["structures"][atlas] = Path(folder, "structure.npz")
        stack_structure(
            read_structure(runs, settings["structure"], size), paths["structures"][atlas]
        )
    return paths


class Analysed:
    """A dataset's analysis `a`, taken through the same library calls as the rules make."""

    def __init__(self, dataset, folder, threads=1):
        plan = plan_of(dataset, folder)
        self.analysis = analysis = plan.settings["analyses"]["a"]
        self.paths = stack(plan, folder)
        unused = {} if any(analysis["remove_structure"]) else {"structures": {}}
        self.sources = sources = open_sources(self.paths | unused, analysis)
        self.participants = Participants(plan.settings["participants"])
        self.design, left_out = build_design(
            analysis, self.participants, sources.subjects, sources.motion(), 0
        )
        self.exclusions = sources.exclusions + left_out
        self.blocks = [Path(folder, f"block{i}.npz") for i in range(len(plan.blocks["a"]))]
        for block, path in zip(plan.blocks["a"], self.blocks, strict=True):
            train_block(self.design, sources, analysis, block, 0, threads).save(path)
        self.results = collect(self.blocks, self.design, analysis)

    @property
    def summary(self):
        return pd.DataFrame(summary_rows(self.results, self.design))

    @property
    def predicted(self):
        return {key: np.concatenate(series.predicted) for key, series in self.results.items()}


def snakemake(folder, config, *arguments, checkout=ROOT, succeeds=True):
    """Run the workflow in `folder`, and return all that it printed."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "study.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    command = [sys.executable, "-m", "snakemake", *map(str, arguments)]
    command += ["--directory", str(folder), "--configfile", str(Path(folder, "study.yaml"))]
    done = subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=False)
    printed = done.stdout + done.stderr
    assert (done.returncode == 0) == succeeds, printed[-4000:]
    return printed


def planned_jobs(folder, config, *arguments, checkout=ROOT):
    """The rules that a run would execute, each with its number of jobs."""
    printed = snakemake(folder, config, *arguments, "--dry-run", checkout=checkout)
    counts = re.findall(r"^(\w+) +(\d+)$", printed, re.MULTILINE)
    return {rule: int(count) for rule, count in counts if rule not in ("all", "total")}


def read(path):
    return pd.read_csv(path, sep="\t", dtype={"subject": str, "side_info": str})
