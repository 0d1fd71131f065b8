"""The keys and the metrics of the result tables."""

from typing import NamedTuple

METRICS = (
    *("r2", "brain_r", "r", "mae", "side_r", "side_r2", "bias", "within_site_r", "within_site_r2"),
    *("accuracy", "balanced_accuracy", "coverage", "alpha", "converged", "penalty"),
)


class Key(NamedTuple):
    target: str
    side_info: str
    atlas: str
    denoise: str
    frames: str
    connectome: str
    remove_structure: bool
    model: str
    n_train: int
    n_test: int
