"""Refuse to apply a model to data that were made in another way than its training data."""

from collections.abc import Mapping

from connpredict.cohort.store import Cohort
from connpredict.errors import InputError, some_of
from connpredict.records import Settings


def matching_store(
    name: str, trained_on: Settings, cohorts: Mapping[tuple[str, str], Cohort]
) -> tuple[str, str]:
    """The dataset's atlas and strategy that equal the model's, whatever they are called here."""
    faults = {key: _mismatch(trained_on, cohort) for key, cohort in cohorts.items()}
    for key, fault in faults.items():
        if fault is None:
            return key
    nearest = max(
        faults, key=lambda key: [a == b for a, b in zip(key, name.split("/"), strict=True)]
    )
    raise InputError(
        f"the model needs {name}, and {'/'.join(nearest)} doesn't match: {faults[nearest]}"
    )


def _mismatch(trained_on: Settings, cohort: Cohort) -> str | None:
    theirs, ours = trained_on["origin"], cohort.origin
    from_images = theirs["source"] == ours["source"] == "bold"
    if (theirs["source"] == "connectomes") != cohort.precomputed:
        return "one has time series and the other finished connectomes. Give the same kind."
    if from_images and theirs["atlas_digest"] != ours["atlas_digest"]:
        return "the atlases differ. Use the atlas that the model was trained with."
    if not from_images and theirs["atlas"] != ours["atlas"]:
        return f"the model's atlas is {theirs['atlas']}. Use that atlas, under that name."
    if fault := _region_mismatch(trained_on, cohort):
        return fault
    if from_images:
        first, second = theirs["denoising"], ours["denoising"]
        if differing := [key for key in first if key in second and first[key] != second[key]]:
            wanted = some_of(f"{key}: {first[key]}" for key in differing)
            return f"the preprocessing differs. The model was trained with {wanted}."
    elif theirs["preprocessing"] != ours["preprocessing"]:
        return (
            f"the model's preprocessing is named {theirs['preprocessing']!r}, and this dataset's "
            f"{ours['preprocessing']!r}. If they are the same, give them one name under the key "
            "preprocessing."
        )
    elif theirs["source"] != ours["source"] and not theirs["preprocessing"]:
        return (
            "only one was denoised here, so their preprocessing can't be compared. If it is the "
            "same, give it one name under the key preprocessing of both datasets."
        )
    return None


def _region_mismatch(trained_on: Settings, cohort: Cohort) -> str | None:
    labels = [region["label"] for region in cohort.all_regions]
    if labels != trained_on["labels"]:
        cause = (
            "the region order" if sorted(labels) == sorted(trained_on["labels"]) else "the atlas"
        )
        return (
            f"{cause} differs. The model has the regions {some_of(trained_on['labels'], 4)}, and "
            f"the data {some_of(labels, 4)}. Give the same regions in the same order."
        )
    for region, name in zip(cohort.all_regions, trained_on["names"], strict=True):
        if len({region["label"], region["name"], name}) == 3:  # both have a name, and they differ
            return (
                f"region {region['label']} is {name} in the model and {region['name']} here. "
                "Give the same regions in the same order."
            )
    return None
