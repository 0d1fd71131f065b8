import tracemalloc

import nibabel as nib
import numpy as np
import pytest
from nilearn.decomposition import CanICA, DictLearning
from threadpoolctl import threadpool_limits

from connpredict.errors import InputError
from connpredict.images.atlases.specs import LEARNING
from connpredict.images.learning.decompositions import learn_atlas
from connpredict.images.learning.reduction import reduce_cohort
from connpredict.images.learning.sample import learning_sample, record_sample
from images.synthetic import save

SHAPE = (16, 16, 8)
CENTRES = np.array([[3, 3, 4], [3, 12, 3], [12, 3, 3], [12, 12, 4]])
BLOBS = np.exp(-((np.indices(SHAPE).T[..., None, :] - CENTRES) ** 2).sum(-1) / 6).T


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):  # as in the job
        yield


@pytest.fixture(scope="module")
def subjects(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("cohort"), np.random.default_rng(0)
    mask = str(save(folder / "mask.nii", np.ones(SHAPE, np.uint8)))
    cohort = []
    for number in range(8):
        values = np.tensordot(BLOBS, rng.normal(size=(4, 60)), (0, 0))
        values += rng.normal(100, 1, values.shape)
        bold = save(folder / f"{number}.nii", values.astype(np.float32))
        cohort.append([{"files": {"bold": str(bold), "mask": mask}}])
    return cohort


def best_matches(maps, others):
    maps, others = maps.reshape(len(maps), -1), others.reshape(len(others), -1)
    return np.corrcoef(maps, others)[len(maps) :, : len(maps)].max(axis=1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("method", "peer"), [("ica", CanICA), ("dictionary", DictLearning)])
def test_learning_finds_the_sources_that_nilearn_finds(subjects, tmp_path, method, peer):
    spec = LEARNING | {"learn": method, "components": 4}
    broken = [{"files": {"bold": str(tmp_path / "absent.nii")}}]
    for name, cohort in (("a.nii", subjects), ("b.nii", [broken, *subjects])):
        learn_atlas(tmp_path / name, cohort, spec, seed=0)
    assert (tmp_path / "a.nii").read_bytes() == (tmp_path / "b.nii").read_bytes()
    maps = np.moveaxis(nib.load(tmp_path / "a.nii").get_fdata(), -1, 0)
    assert best_matches(maps, BLOBS).min() > 0.85
    mask = subjects[0][0]["files"]["mask"]
    theirs = peer(n_components=4, mask=mask, smoothing_fwhm=6, random_state=0)
    theirs.fit([run["files"]["bold"] for (run,) in subjects])
    theirs = np.moveaxis(theirs.components_img_.get_fdata(), -1, 0)
    assert best_matches(maps, theirs).min() > 0.95


def test_memory_does_not_grow_with_the_cohort(subjects):
    peaks = []
    for copies in (1, 6):
        tracemalloc.start()
        reduce_cohort(copies * subjects, 4, 0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0]


def test_too_few_frames_for_the_components_are_refused(subjects):
    with pytest.raises(InputError, match="only 58 independent images"):
        reduce_cohort(subjects[:1], 100, 0)


def test_the_sample_stands_when_the_cohort_grows(tmp_path):
    record, cohort = tmp_path / "sample.json", [f"sub-{number}" for number in range(100)]
    first = learning_sample(5, cohort[:20], record)
    assert learning_sample(5, cohort, record) != first == learning_sample(5, cohort[19::-1], record)
    record_sample(5, first, record)
    assert learning_sample(5, cohort, record) == first
    assert learning_sample(5, set(cohort) - {first[0]}, record) == first[1:]
    assert len(learning_sample(6, cohort, record)) == 6
    assert learning_sample(["7", "sub-3"], cohort, record) == ["sub-3", "sub-7"]
    with pytest.raises(InputError, match="no images of 200"):
        learning_sample(["200"], cohort, record)
