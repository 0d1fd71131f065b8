"""Runs that path patterns name."""

import re
from collections.abc import Callable

from connpredict.errors import InputError
from connpredict.images.trees.common import in_cohort
from connpredict.inputs.listing import Listing
from connpredict.inputs.patterns import PLACEHOLDER, find_files
from connpredict.records import RunFiles, Settings

COMPANIONS = ("mask", "confounds", "motion", "rmsd", "white_matter", "csf", "segmentation")


def plain_runs(bold: Settings, listing: Listing, wanted: Callable[[str], bool]) -> list[RunFiles]:
    pattern = bold["files"]
    companions = {role: bold[role] for role in COMPANIONS if role in bold}
    placeholders = set(PLACEHOLDER.findall(pattern))
    for role, companion in companions.items():
        own = set(PLACEHOLDER.findall(companion))
        if own - placeholders:
            raise InputError(f"bold: `{role}` has a placeholder that `files` lacks. Remove it.")
        if role in ("confounds", "motion", "rmsd") and "subject" not in own:
            raise InputError(f"bold: `{role}` is the same file for everyone. Add {{subject}}.")
    found = find_files(pattern, listing)
    cohort = set(in_cohort(dict.fromkeys(run["subject"] for run in found), wanted, pattern))
    runs = [run for run in found if run["subject"] in cohort]
    for run in runs:
        image = run["files"]["data"]
        files = {role: _filled(companion, run) for role, companion in companions.items()}
        run["files"] = {"bold": image} | files
        for role, of in (("sidecar", "bold"), ("confounds_sidecar", "confounds")):
            if of in run["files"] and (sidecar := _sidecar(run["files"][of], listing)):
                run["files"][role] = sidecar
    return runs


def _filled(pattern: str, run: RunFiles) -> str:
    return PLACEHOLDER.sub(lambda match: str(run.get(match[1])), pattern)


def _sidecar(path: str, listing: Listing) -> str | None:
    sidecar, replaced = re.subn(r"((\.dtseries)?\.nii|\.tsv)(\.gz)?$", ".json", path)
    folder, _, name = sidecar.rpartition("/")
    return sidecar if replaced and name in listing.names(folder) else None
