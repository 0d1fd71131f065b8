"""Find a dataset's files, and match them with its participants."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

from connpredict.config.datasets import simulated_folder
from connpredict.errors import InputError, some_of
from connpredict.images.layouts import find_bold_runs
from connpredict.inputs.listing import Listing
from connpredict.inputs.participants import Participants
from connpredict.inputs.patterns import find_files, is_url
from connpredict.records import Exclusion, RunFiles, Settings
from connpredict.simulation.layout import simulated_runs, subject_names


class Found(TypedDict):
    """The runs of one source, under the participants' IDs, and who has none and why."""

    runs: list[RunFiles]
    exclusions: list[list[str]]


def discover(dataset: Settings, participants: Participants, listing: Listing) -> dict[str, Found]:
    """By "bold", or by block and atlas. Downloads and stacked files are left to their jobs."""
    found = {}
    if dataset["source"] == "bold":
        strangers: set[str] = set()

        def wanted(name: str) -> bool:
            if not (known := participants.match(name)):
                strangers.add(name)
            return bool(known)

        runs, faults = find_bold_runs(dataset["bold"], listing, wanted)
        found["bold"] = matched(runs, faults, participants, strangers)
    for block in ("timeseries", "connectomes", "structure"):
        for atlas, pattern in dataset.get(block, {}).get("files", {}).items():
            if not is_url(pattern) and (block != "connectomes" or "{subject}" in pattern):
                found[f"{block}/{atlas}"] = find_matched(pattern, participants, listing)
    for key, own in found.items():
        if not key.startswith("structure"):
            _check_most_are_there(key, own, participants, dataset["allow_missing"])
    return found


def discover_simulated(name: str, dataset: Settings) -> dict[str, Found]:
    """The files don't exist yet, but their names are known."""
    found = {
        "bold": Found(
            runs=simulated_runs(simulated_folder(name), dataset["simulate"]), exclusions=[]
        )
    }
    for atlas, pattern in dataset.get("structure", {}).get("files", {}).items():
        runs = [
            RunFiles(subject=s, session="", run="", files={"data": pattern.replace("{subject}", s)})
            for s in subject_names(dataset["simulate"]["subjects"])
        ]
        found[f"structure/{atlas}"] = Found(runs=runs, exclusions=[])
    return found


def find_matched(pattern: str, participants: Participants, listing: Listing) -> Found:
    runs, faults = [], []
    for run in find_files(pattern, listing):
        if Path(path := run["files"]["data"]).exists():
            runs.append(run)
        else:
            reason = f"{path} is a link to nothing. Fetch its content."
            faults.append(Exclusion(reason, run["subject"], run["session"], run["run"]))
    return matched(runs, faults, participants)


def matched(
    runs: list[RunFiles],
    faults: list[Exclusion],
    participants: Participants,
    strangers: Iterable[str] = (),
) -> Found:
    names = {run["subject"] for run in runs} | {fault.subject for fault in faults}
    ids = participants.match_all(sorted(names))
    if not ids:
        raise InputError(
            f"the files are of {some_of(sorted(names | set(strangers)), 3)}, and the participants "
            f"are {some_of(participants.subjects, 3)}. Set participants.id to the column that the "
            "files are named by, or mend where {subject} stands in the pattern."
        )
    own: list[RunFiles] = [{**r, "subject": ids[r["subject"]]} for r in runs if r["subject"] in ids]
    exclusions = [f._replace(subject=ids[f.subject]) for f in faults if f.subject in ids]
    present = set(ids.values())
    exclusions += [Exclusion("no file found", s) for s in participants.subjects if s not in present]
    own.sort(key=lambda run: (run["subject"], run["session"], run["run"]))
    return Found(runs=own, exclusions=[list(exclusion) for exclusion in exclusions])


def _check_most_are_there(
    source: str, found: Found, participants: Participants, allow_missing: bool
) -> None:
    present = {run["subject"] for run in found["runs"]}
    missing = [subject for subject in participants.subjects if subject not in present]
    if len(missing) > len(present) and not allow_missing:
        raise InputError(
            f"{source}: {len(missing)} of {len(participants.subjects)} participants have no file, "
            f"such as {some_of(missing, 3)}. Check the path and participants.id. If they are meant "
            "to be missing, narrow participants.keep or set allow_missing: true."
        )
