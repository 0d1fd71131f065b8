"""Find a cohort's BOLD runs. Standard library only: planning imports this."""

import os
from collections.abc import Callable

from connpredict.errors import InputError, some_of
from connpredict.images.atlases.named import FOLDER
from connpredict.images.atlases.specs import files_of
from connpredict.images.trees.common import same_label
from connpredict.images.trees.fmriprep import fmriprep_runs
from connpredict.images.trees.hcp import hcp_runs
from connpredict.images.trees.plain import plain_runs
from connpredict.inputs.listing import Listing
from connpredict.records import Exclusion, RunFiles, Settings

FINDERS = {"fmriprep": fmriprep_runs, "hcp": hcp_runs, "files": plain_runs}


def find_bold_runs(
    bold: Settings, listing: Listing, wanted: Callable[[str], bool]
) -> tuple[list[RunFiles], list[Exclusion]]:
    """The runs whose files are all there, and a reason for each of the others."""
    for path in files_of(*bold["atlases"].values()):
        if not path.startswith(FOLDER) and (fault := _fault(path)):
            raise InputError(f"bold: atlases: {fault}")
    (source,) = FINDERS.keys() & bold.keys()
    found = FINDERS[source](bold, listing, wanted)
    for key in ("session", "run"):
        found = _chosen(found, key, bold.get(f"{key}s"))
    runs, exclusions = [], []
    for run in found:
        if fault := next(filter(None, map(_fault, run["files"].values())), None):
            exclusions.append(Exclusion(fault, run["subject"], run["session"], run["run"]))
        else:
            runs.append(run)
    if not runs:
        raise InputError(f"No run of {bold[source]} has all its files. {exclusions[0].reason}")
    return runs, exclusions


def _chosen(runs: list[RunFiles], key: str, choices: list[object] | None) -> list[RunFiles]:
    if not choices:
        return runs
    labels = [run["session"] if key == "session" else run["run"] for run in runs]
    there = sorted(set(labels))
    kept = set()
    for choice in choices:
        matches = [label for label in there if _is_meant(label, key, choice)]
        if not matches:
            raise InputError(
                f"bold: {key}s: no {key} is labelled '{choice}'. "
                f"The files have: {some_of(filter(None, there)) or 'no labels'}."
            )
        kept.update(matches)
    return [run for run, label in zip(runs, labels, strict=True) if label in kept]


def _is_meant(label: str, key: str, choice: object) -> bool:
    """Run 1 means dir-AP_run-1 too."""
    parts = (part.removeprefix(f"{key}-") for part in (label, *label.split("_")))
    return any(part and same_label(choice, part) for part in parts)


def _fault(path: str) -> str | None:
    if os.path.exists(path):  # noqa: PTH110 (Path objects cost more than stat)
        return None
    if os.path.lexists(path):
        return f"{path} is a link to nothing. Fetch its content (with DataLad: `datalad get`)."
    return f"{path} doesn't exist. Add it, or mend the path."
