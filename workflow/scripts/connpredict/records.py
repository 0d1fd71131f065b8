"""What the stages tell each other about runs, regions and exclusions."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

if TYPE_CHECKING:
    import numpy as np

Settings = dict[str, Any]
"""A part of the checked config, with its defaults filled in."""


class RunFiles(TypedDict):
    """One run on disk. `session` and `run` are empty where the cohort has none."""

    subject: str
    session: str
    run: str
    files: dict[str, str]  # by role, such as "bold" or "confounds"


class Region(TypedDict):
    label: str  # the key: as in the atlas, or in the header of the time series
    name: str
    network: str  # empty if unknown
    position: list[float] | None  # MNI millimetres


class Exclusion(NamedTuple):
    """A subject, run or region that is left out. Reasons never quote a phenotype's value."""

    reason: str
    subject: str = ""
    session: str = ""
    run: str = ""
    region: str = ""


@dataclass(frozen=True)
class RunData:
    """One run, read and cleaned."""

    subject: str
    session: str
    run: str
    regions: tuple[str, ...]  # labels
    # Frames × regions without the censored frames, NaN where a region isn't covered.
    # A precomputed connectome is one row of edges, in numpy.tril_indices(k, -1) order.
    values: "np.ndarray"
    displacement: "np.ndarray | None" = None  # framewise, for each row of `values`
    quality: dict[str, float] = field(default_factory=dict)  # "motion" is the mean displacement
