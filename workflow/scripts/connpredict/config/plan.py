"""The plan that the rules read: each dataset's settings, files and training jobs."""

import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from connpredict.config.blocks import Block, plan_blocks
from connpredict.config.columns import check_columns, check_test_size
from connpredict.config.datasets import resolve_dataset, simulated_folder
from connpredict.config.discovery import Found, discover, discover_simulated
from connpredict.config.schema import checked, load_schema
from connpredict.errors import InputError, located
from connpredict.inputs.listing import Listing
from connpredict.inputs.participants import Participants
from connpredict.inputs.splits import read_splits
from connpredict.records import RunFiles, Settings

LISTING = Path(".snakemake/connpredict/listing.json")
TYPICAL_COHORT = 500  # for the size of jobs, where the participants are yet to be downloaded


@dataclass
class DatasetPlan:
    name: str
    settings: Settings
    found: dict[str, Found]
    n_subjects: int
    blocks: dict[str, list[Block]]  # by analysis

    @cached_property
    def _bold_runs(self) -> dict[str, list[RunFiles]]:
        runs: dict[str, list[RunFiles]] = {}
        for run in self.found["bold"]["runs"]:
            runs.setdefault(run["subject"], []).append(run)
        return runs

    @property
    def subjects(self) -> list[str]:
        """Those who have images."""
        return list(self._bold_runs)

    def runs_of(self, subject: str) -> list[RunFiles]:
        return self._bold_runs[subject]

    def needs(self, paths: Iterable[str]) -> list[str]:
        """What a rule declares to get these files: themselves, or the folder that is simulated."""
        folder = simulated_folder(self.name)
        return list(dict.fromkeys(folder if self._is_simulated(path) else path for path in paths))

    def inputs(self, runs: Iterable[RunFiles]) -> list[str]:
        """Of an image's files only the image, which keeps planning short. `stamp` sees all."""
        files = (run["files"] for run in runs)
        return self.needs(
            path
            for own in files
            for role, path in own.items()
            if role == "bold" or "bold" not in own
        )

    def stamp(self, runs: Iterable[RunFiles]) -> str:
        """Changes when a file does. Snakemake alone would miss a replacement with an older date."""
        paths = (path for run in runs for path in run["files"].values())
        stats = (os.stat(path) for path in paths if not self._is_simulated(path))  # noqa: PTH116
        return _digest([(stat.st_size, stat.st_mtime_ns) for stat in stats])

    def contents(self, paths: Iterable[str]) -> str:
        """Like `stamp`, by content, for the user's own small files."""
        own = (Path(path) for path in paths if not path.startswith(("results/", "resources/")))
        return _digest([hashlib.sha256(path.read_bytes()).hexdigest() for path in own])

    def _is_simulated(self, path: str) -> bool:
        return "simulate" in self.settings and path.startswith(simulated_folder(self.name))


@dataclass
class Plan:
    config: Settings  # as given, with its defaults
    datasets: dict[str, DatasetPlan]

    @property
    def seed(self) -> int:
        return self.config["seed"]

    @classmethod
    def from_json(cls, content: Settings) -> "Plan":
        return cls(content["config"], {d["name"]: DatasetPlan(**d) for d in content["datasets"]})


def make_plan(config: Settings, schemas: Path) -> Settings:
    """As JSON values, so that the launcher and the jobs that read it back see the same types."""
    complete = checked(config, load_schema(schemas))
    listing = Listing(LISTING)
    datasets = [_plan_dataset(name, own, listing) for name, own in complete["datasets"].items()]
    listing.save()
    _check_saved_models(complete["datasets"])
    return json.loads(json.dumps({"config": complete, "datasets": datasets}))


def _plan_dataset(name: str, given: Settings, listing: Listing) -> Settings:
    with located(f"Dataset {name}"):
        settings = resolve_dataset(name, given)
        found: dict[str, Found] = {}
        if "simulate" in settings:
            found, n_subjects = discover_simulated(name, settings), settings["simulate"]["subjects"]
        elif settings["downloads"]:
            n_subjects = TYPICAL_COHORT
        else:
            _check_files(settings)
            participants = Participants(settings["participants"])
            found = discover(settings, participants, listing)
            imaged = [own for key, own in found.items() if not key.startswith("structure")]
            subjects = {run["subject"] for own in imaged for run in own["runs"]}
            subjects = subjects or set(participants.subjects)
            n_subjects = len(subjects)
            for analysis, own in settings["analyses"].items():
                with located(f"analysis {analysis}"):
                    check_columns(own, participants, subjects, settings["source"] == "bold")
        blocks = {}
        for analysis, own in settings["analyses"].items():
            with located(f"analysis {analysis}"):
                blocks[analysis] = _blocks(own, n_subjects)
    return vars(DatasetPlan(name, settings, found, n_subjects, blocks))


def _blocks(analysis: Settings, n_subjects: int) -> list[Block]:
    splits = analysis["splits"]
    if "sizes" in splits and analysis["models_given"]:
        check_test_size(analysis["models"], min(n_test for _, n_test in splits["sizes"]))
    n_listed = len(read_splits(splits["table"])) if "table" in splits else None
    return plan_blocks(analysis, n_subjects, n_listed)


def _check_files(dataset: Settings) -> None:
    block = dataset[dataset["source"]]
    named = [*block.get("regions", {}).values(), *filter(None, [block.get("ids")])]
    if dataset["source"] == "connectomes":
        named += [path for path in block["files"].values() if "{subject}" not in path]
    for path in named:
        if not Path(path).is_file():
            raise InputError(f"{path} doesn't exist. Mend the path under {dataset['source']}.")


def _check_saved_models(datasets: Settings) -> None:
    made = {f"results/{d}/{a}/model.npz" for d, own in datasets.items() for a in own["analyses"]}
    for name, own in datasets.items():
        for path in own["apply"].values():
            if path not in made and not Path(path).is_file():
                raise InputError(
                    f"Dataset {name}: apply: {path} doesn't exist. Give the model.npz of an "
                    "analysis that ran with predict: true."
                )


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, default=str).encode()).hexdigest()[:16]
