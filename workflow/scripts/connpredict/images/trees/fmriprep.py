"""Runs in an fMRIPrep output folder."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from connpredict.errors import InputError, some_of
from connpredict.images.atlases.named import SURFACE
from connpredict.images.trees.common import in_cohort, present, same_label
from connpredict.inputs.listing import Listing
from connpredict.records import RunFiles, Settings

VOLUME_ENDINGS = ("_desc-preproc_bold.nii.gz", "_desc-preproc_bold.nii")
CIFTI_ENDING = "_bold.dtseries.nii"
NOT_IN_RUN_LABEL = {"sub", "ses", "space", "cohort", "res", "den", "desc"}


class Image(NamedTuple):
    subject: str
    folder: str
    name: str
    entities: dict[str, str]
    neighbours: set[str]


def fmriprep_runs(
    bold: Settings, listing: Listing, wanted: Callable[[str], bool]
) -> list[RunFiles]:
    root = bold["fmriprep"]
    names = listing.names(root)
    subjects = [name[4:] for name in names if name.startswith("sub-") and "." not in name]
    if not subjects:
        holds = f"it holds {some_of(names, 5)}" if names else "it is empty or doesn't exist"
        raise InputError(f"{root} has no sub-* folder: {holds}. Give fMRIPrep's output folder.")
    images = [
        image
        for subject in in_cohort(subjects, wanted, root)
        for image in _images(root, subject, listing)
    ]
    if not images:
        raise InputError(
            f"{root} has no file like sub-*/func/*{VOLUME_ENDINGS[0]}. Give fMRIPrep's output "
            "folder, not the raw data, or name the images under `files`."
        )
    filters = {"task": bold.get("task"), "space": bold["space"], **bold.get("entities", {})}
    for entity, choice in filters.items():
        images = _matching(images, entity, choice, root)
    several_tasks = isinstance(bold.get("task"), list)
    runs: dict[tuple[str, str, str], RunFiles] = {}
    for image in images:
        if image.name.endswith(CIFTI_ENDING) != (bold["space"] == SURFACE):
            continue
        key = image.subject, image.entities.get("ses", ""), _run_label(image, several_tasks)
        if key in runs:
            raise InputError(
                f"{runs[key]['files']['bold']} and {image.name} are the same run. Choose one "
                "under `entities`, such as {res: 2} or {den: 91k}."
            )
        runs[key] = RunFiles(subject=key[0], session=key[1], run=key[2], files=_files(image))
    if not runs:
        raise InputError(f"{root}: CIFTI runs are read in {SURFACE} space only. Set `space`.")
    return [runs[key] for key in sorted(runs)]


def _images(root: str, subject: str, listing: Listing) -> Iterator[Image]:
    top = f"{root}/sub-{subject}"
    for part in listing.names(top):
        if part != "func" and not part.startswith("ses-"):
            continue
        folder = f"{top}/func" if part == "func" else f"{top}/{part}/func"
        names = listing.names(folder)
        neighbours = set(names)
        for name in names:
            if name.endswith((*VOLUME_ENDINGS, CIFTI_ENDING)):
                pairs = (pair.partition("-") for pair in name.split("_")[:-1])
                entities = {entity: label for entity, _, label in pairs}
                yield Image(subject, folder, name, entities, neighbours)


def _matching(images: list[Image], entity: str, choice: object, root: str) -> list[Image]:
    by_label = defaultdict(list)
    for image in images:
        by_label[image.entities.get(entity, "")].append(image)
    there = some_of(sorted(filter(None, by_label))) or "none"
    if choice is None:
        if len(by_label) > 1:
            raise InputError(
                f"{root} has more than one {entity}: {there}. Choose under `{entity}`."
            )
        return images
    kept = []
    for each in choice if isinstance(choice, list) else [choice]:
        matches = [label for label in by_label if label and same_label(label, each)]
        if not matches:
            raise InputError(
                f"{root} has no preprocessed run with {entity} '{each}'. "
                f"Set `{entity}` to one that it has: {there}."
            )
        kept += [image for label in matches for image in by_label[label]]
    return kept


def _run_label(image: Image, with_task: bool) -> str:
    """The run's number, or all that sets it apart, as in dir-AP_run-1."""
    own = {
        entity: label
        for entity, label in image.entities.items()
        if entity not in NOT_IN_RUN_LABEL and (with_task or entity != "task")
    }
    return own["run"] if list(own) == ["run"] else "_".join(map("-".join, own.items()))


def _files(image: Image) -> dict[str, str]:
    stem = image.name.partition("_bold.")[0]
    confounds = [
        f"{stem.partition('_space-')[0]}_desc-confounds_{suffix}"
        for suffix in ("timeseries", "regressors")
    ]
    mask = stem.replace("_desc-preproc", "_desc-brain_mask")
    return present(
        image.folder,
        image.neighbours,
        bold=[image.name],
        sidecar=[f"{stem}_bold.json", f"{stem}_bold.dtseries.json"],
        mask=[f"{mask}.nii.gz", f"{mask}.nii"],
        confounds=[f"{name}.tsv" for name in confounds],
        confounds_sidecar=[f"{name}.json" for name in confounds],
    )
