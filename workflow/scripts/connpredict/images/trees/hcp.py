"""Cleaned resting-state runs in the layouts of HCP Young Adult and HCP-Aging."""

import re
from collections.abc import Callable, Iterator

from connpredict.errors import InputError
from connpredict.images.atlases.named import SURFACE
from connpredict.images.trees.common import in_cohort, present
from connpredict.inputs.listing import Listing
from connpredict.records import RunFiles, Settings

RUN = re.compile(r"rfMRI_(REST\d[a-z]?)_(LR|RL|AP|PA)")
CLEANED = ("hp2000_clean", "hp0_clean")
MASK = "brainmask_fs.2.nii.gz"


def hcp_runs(bold: Settings, listing: Listing, wanted: Callable[[str], bool]) -> list[RunFiles]:
    root, cifti = bold["hcp"], bold["space"] == SURFACE
    folders = {name.removesuffix("_V1_MR"): name for name in listing.names(root)}
    if not folders:
        raise InputError(f"{root} is empty or doesn't exist. Give the folder of the subjects.")
    runs = [
        run
        for subject in in_cohort(folders, wanted, root)
        for run in _runs(subject, f"{root}/{folders[subject]}/MNINonLinear", cifti, listing)
    ]
    if not runs:
        example = _image_names("rfMRI_REST1_LR", cifti)[0]
        raise InputError(
            f"{root} has no file like SUBJECT/MNINonLinear/Results/rfMRI_REST1_LR/{example}. "
            f"Set `space: {SURFACE}` for CIFTI runs only, or name other images under `files`."
        )
    return runs


def _runs(subject: str, top: str, cifti: bool, listing: Listing) -> Iterator[RunFiles]:
    anatomy = present(top, listing.names(top), mask=[MASK]) | present(
        f"{top}/ROIs", listing.names(f"{top}/ROIs"), segmentation=["wmparc.2.nii.gz"]
    )
    for match in filter(None, map(RUN.fullmatch, listing.names(f"{top}/Results"))):
        folder = f"{top}/Results/{match[0]}"
        files = anatomy | present(
            folder,
            listing.names(folder),
            bold=_image_names(match[0], cifti),
            # Grayordinates hold no white matter or CSF: those come from the same run's volume.
            volume=_image_names(match[0], False) if cifti and "segmentation" in anatomy else [],
            mask=[MASK],
            motion=["Movement_Regressors.txt"],
            rmsd=["Movement_RelativeRMS.txt"],
        )
        if "bold" in files:
            yield RunFiles(subject=subject, session=match[1], run=match[2], files=files)


def _image_names(run: str, cifti: bool) -> list[str]:
    if cifti:
        return [f"{run}_Atlas_MSMAll_{cleaned}.dtseries.nii" for cleaned in CLEANED]
    return [f"{run}_{cleaned}.nii.gz" for cleaned in CLEANED]
