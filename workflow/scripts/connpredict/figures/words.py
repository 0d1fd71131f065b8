"""What metrics and settings are called, in figures and in the report."""

from collections.abc import Iterable, Mapping

import pandas as pd

from connpredict.config.feature_sets import STACK

METRIC_NAMES = {
    "r2": "R²",
    "mae": "Mean absolute error",
    "side_r2": "Variance explained by side information",
    "bias": "Bias",
    "within_site_r2": "R² within site",
    "within_site_r": "r within site",
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "identification_accuracy": "Identification accuracy",
    "idiff": "Idiff",
    "iself": "Iself",
    "iother": "Iother",
}
FINGERPRINT_METRICS = ("identification_accuracy", "idiff", "iself", "iother")
RUN_MEASURES = {
    "motion": "Mean displacement (mm)",
    "frames_kept": "Frames kept",
    "degrees_of_freedom": "Degrees of freedom",
    "coverage_min": "Least region coverage",
    "dead_regions": "Dead regions",
}
_PHRASES = {
    "side_info": "side information {}",
    "denoise": "{} denoising",
    "frames": "{} frames",
    "size": "{} training/test",
    "between": "between {}",
}


def metric_name(metric: str) -> str:
    return METRIC_NAMES.get(metric, metric)


def axis_label(metric: str) -> str:
    return metric_name(metric).replace(" by side", "\nby side")


def shortened(text: str, most: int = 48) -> str:
    """On one line, and cut in the middle, since names often differ only in their ends."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def distinctly_shortened(texts: list[str], most: int) -> list[str]:
    """Longer than `most` where different names would otherwise look alike."""
    for length in range(most, max(map(len, texts)), 2):
        if len(set(short := [shortened(text, length) for text in texts])) == len(set(texts)):
            return short
    return texts


def described(values: Mapping[str, str], separator: str = " · ") -> str:
    """Such as "iq · tangent · structure removed"."""
    return separator.join(_phrase(field, value) for field, value in values.items())


def _phrase(field: str, value: str) -> str:
    if field == "remove_structure":
        return "structure removed" if value == "true" else "structure kept"
    if value == STACK and field in ("atlas", "frames", "connectome"):
        return "stacked " + {"atlas": "atlases", "connectome": "connectomes"}.get(field, field)
    return _PHRASES.get(field, "{}").format(shortened(value))


def shared_setting(table: pd.DataFrame, fields: Iterable[str]) -> dict[str, str]:
    """The values that all rows share, but for those that only say that a step wasn't taken."""
    shared = {}
    for field in (field for field in fields if field in table):
        values = set(table[field])
        values = values - {STACK} or values
        if len(values) == 1 and not values & {"none", "false"}:
            (shared[field],) = values
    return shared


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def in_words(cell: str) -> str:
    """A table's "a, b, c" as "a, b and c"."""
    return listed(cell.split(", "))


def adjustment_note(table: pd.DataFrame) -> str:
    """What brain_r is adjusted for, by target if that differs."""
    targets = table.groupby("brain_r_adjusted_for", sort=False)["target"].unique()
    parts = [
        in_words(given) + f" ({', '.join(map(shortened, own))})" * (len(targets) > 1)
        for given, own in targets.items()
    ]
    return f"brain_r is the correlation of prediction and target, adjusted for {'; '.join(parts)}."


def simulated_parts(labels: Iterable[str]) -> list[str]:
    """What is simulated, from the values of the column `simulated`."""
    return sorted({part for label in set(labels) for part in label.split(", ")} - {"no"})
