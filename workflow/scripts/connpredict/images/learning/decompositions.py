"""From the cohort's reduced rows to maps: CanICA, and dictionary learning started from it."""

import warnings
from collections.abc import Sequence

import nibabel as nib
import numpy as np
from sklearn.decomposition import MiniBatchDictionaryLearning, fastica
from sklearn.exceptions import ConvergenceWarning

from connpredict.errors import InputError
from connpredict.files import PathLike, atomic
from connpredict.images.learning.reduction import reduce_cohort
from connpredict.records import RunFiles, Settings
from connpredict.seeds import named_rng

ICA_STARTS = 5


def learn_atlas(
    path: PathLike, subjects: Sequence[Sequence[RunFiles]], spec: Settings, seed: int
) -> None:
    """Write the maps as a 4D image."""
    rows, voxels, grid = reduce_cohort(subjects, spec["components"], spec["smoothing"])
    rng = named_rng(seed, "atlas", spec["learn"])
    if spec["learn"] == "ica":
        maps = ica_maps(rows, spec["components"], rng)
    else:
        maps = dictionary_maps(rows, spec["components"], spec["sparsity"], rng)
    if empty := int((~maps.any(axis=1)).sum()):
        raise InputError(
            f"{empty} of the {len(maps)} learnt maps are empty. Learn fewer `components` or from "
            "more `subjects`, or lower a dictionary's `sparsity`."
        )
    maps *= np.where(maps.max(axis=1) < -maps.min(axis=1), -1, 1)[:, None]
    volumes = np.zeros((grid.size, len(maps)), np.float32, order="F")
    volumes[voxels] = maps.T
    with atomic(path) as draft:
        nib.save(nib.Nifti1Image(volumes.reshape(*grid.shape, -1, order="F"), grid.affine), draft)


def ica_maps(
    rows: np.ndarray, components: int, rng: np.random.Generator, starts: int = ICA_STARTS
) -> np.ndarray:
    """The sparsest of several solutions, cut to as many values in all as there are voxels."""
    leading = rows[:components].T.astype(float)
    with warnings.catch_warnings():
        # Components of mere noise have no best rotation, so with them FastICA never settles.
        # It thus magnifies rounding: a faster "cube" gives other maps, which saved models refuse.
        warnings.simplefilter("ignore", ConvergenceWarning)
        solutions = (
            fastica(leading, fun="cube", whiten="unit-variance", random_state=int(seed))[2].T
            for seed in rng.integers(2**31, size=starts)
        )
        maps = min(solutions, key=lambda maps: np.abs(maps).sum(axis=1).max())
    return np.where(np.abs(maps) >= np.quantile(np.abs(maps), 1 - 1 / components), maps, 0)


def dictionary_maps(
    rows: np.ndarray, components: int, sparsity: float, rng: np.random.Generator
) -> np.ndarray:
    """Each voxel is a sparse mixture of a few time courses; a course's weights are its map."""
    start = ica_maps(rows, components, rng, starts=1)
    courses = np.linalg.pinv(start @ start.T, hermitian=True) @ (start @ rows.T)
    lengths = np.linalg.norm(courses, axis=1, keepdims=True)
    learner = MiniBatchDictionaryLearning(
        components,
        alpha=sparsity,
        dict_init=courses / np.where(lengths > 0, lengths, 1),
        fit_algorithm="cd",
        transform_algorithm="lasso_cd",
        max_iter=1,
        tol=0,
        max_no_improvement=None,
        random_state=int(rng.integers(2**31)),
    )
    return learner.fit_transform(rows.T.astype(float)).T
