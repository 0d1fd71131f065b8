"""The saved-model format. It holds weights and settings, and no value of any one subject."""

from dataclasses import dataclass, field

import numpy as np

from connpredict.archives import read_versioned, write_archive
from connpredict.cohort.store import Cohort
from connpredict.files import PathLike
from connpredict.records import Settings

FORMAT = "connpredict model"
VERSION = 1


@dataclass
class SavedModel:
    """A predictor is Σ weights · z-scored edges + Σ terms + intercept.

    A predictor has its table `keys`, `intercept`, `margin`, `converged`, `members` and `terms`.
    A member has `features`, and the names in `arrays` of its `weights` and `whitening`.
    A term has a `column` and either a `slope`, or `levels` with what each value adds.
    """

    settings: Settings  # seed, min_frames, recode, structure_weights, simulated
    stores: dict[str, Settings] = field(default_factory=dict)  # by "atlas/denoise"
    predictors: list[Settings] = field(default_factory=list)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)

    def add_array(self, values: np.ndarray | None) -> str | None:
        if values is None:
            return None
        for name, known in self.arrays.items():
            if known is values:  # models that share a tangent reference are then applied together
                return name
        self.arrays[name := f"array{len(self.arrays)}"] = values
        return name

    def save(self, path: PathLike) -> None:
        about = {key: value for key, value in vars(self).items() if key != "arrays"}
        write_archive(path, {"format": FORMAT, "version": VERSION, **about}, self.arrays)

    @classmethod
    def load(cls, path: PathLike) -> "SavedModel":
        about, arrays = read_versioned(path, FORMAT, VERSION)
        return cls(about["settings"], about["stores"], about["predictors"], arrays)


def describe_store(cohort: Cohort) -> Settings:
    return {
        "origin": cohort.origin,
        "labels": [region["label"] for region in cohort.all_regions],
        "names": [region["name"] for region in cohort.all_regions],
        "positions": cohort.positions.tolist(),
    }
