"""From a run's named columns to what a strategy regresses and censors."""

from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase

import numpy as np

from connpredict.errors import InputError, suggest
from connpredict.images.confound_names import GLOBAL, MOTION, TISSUES
from connpredict.records import Settings

Columns = Mapping[str, np.ndarray]

UNSTEADY = "non_steady_state_outlier"
# fMRIPrep writes as many of these as a run needs, which may be none.
MAY_BE_ABSENT = ("cosine", "motion_outlier", "aroma_motion", UNSTEADY)
MENDS = {
    **dict.fromkeys(
        (*MOTION, "framewise_displacement"), "It needs a confound table or motion estimates."
    ),
    **dict.fromkeys(TISSUES, "It needs a confound table, or a volume and a segmentation."),
    **dict.fromkeys(GLOBAL, "It needs a confound table or a brain mask."),
    "rmsd": "Put the threshold on framewise_displacement, which is about twice as large.",
}


def _derivative(column: np.ndarray) -> np.ndarray:
    return _first_filled(np.diff(column, prepend=np.nan))


TERMS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "derivative": _derivative,
    "square": np.square,
    "derivative_square": lambda column: _derivative(column) ** 2,
}


def regressors(columns: Columns, strategy: Settings) -> dict[str, np.ndarray]:
    chosen = _select(columns, strategy["confounds"])
    terms = {
        f"{name} ({term})": TERMS[term](column)
        for name, column in chosen.items()
        for term in strategy["expand"]
    }
    plain = _select(columns, strategy["columns"] + _components(columns, strategy["compcor"]))
    return chosen | terms | plain


def over_threshold(columns: Columns, thresholds: Mapping[str, float], frames: int) -> np.ndarray:
    """The frames at which a measure is too high, or unknown although there is a frame before."""
    over = np.zeros(frames, bool)
    for name, threshold in thresholds.items():
        measure = _column(columns, name)
        over |= measure > threshold
        over[1:] |= np.isnan(measure[1:])
    return over


def unsteady_frames(columns: Columns) -> int:
    """How many frames at the start fMRIPrep found not to have reached the steady state."""
    flagged = [np.flatnonzero(it == 1) for name, it in columns.items() if name.startswith(UNSTEADY)]
    return max((int(frames.max()) + 1 for frames in flagged if len(frames)), default=0)


def _select(columns: Columns, patterns: list[str]) -> dict[str, np.ndarray]:
    names = []
    for pattern in patterns:
        matches = [name for name in columns if fnmatchcase(name, pattern)] if "*" in pattern else []
        optional = "*" in pattern and pattern.startswith(MAY_BE_ABSENT)
        names += matches if matches or optional else [pattern]
    return {name: _first_filled(_column(columns, name)) for name in names}


def _components(columns: Columns, count: int) -> list[str]:
    """The first of white matter and of CSF. fMRIPrep may have kept fewer than `count`."""
    names = [f"{tissue}_comp_cor_{number:02}" for tissue in "wc" for number in range(count)]
    if count and not {"w_comp_cor_00", "c_comp_cor_00"} <= columns.keys():
        raise InputError(
            "The confounds have no CompCor components of white matter and of CSF. Add the JSON "
            "file that fMRIPrep wrote beside the table, or choose another strategy."
        )
    return [name for name in names if name in columns]


def _column(columns: Columns, name: str) -> np.ndarray:
    if name not in columns:
        mend = MENDS.get(name) or (suggest(name, columns) if columns else "Give a confound table.")
        raise InputError(f"The denoising strategy uses '{name}', which the run lacks. {mend}")
    return columns[name]


def _first_filled(column: np.ndarray) -> np.ndarray:
    """A difference has no first value. As in nilearn, it takes the second."""
    return np.r_[column[1], column[1:]] if np.isnan(column[0]) else column
