"""Every kind of atlas gives what nilearn's maskers give, on real runs and at full size."""

import nibabel as nib
import numpy as np
import pytest
from nilearn import datasets, image, maskers
from scipy.ndimage import gaussian_filter

from connpredict.images.api import extract_timeseries
from images.synthetic import noise, save

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::UserWarning")

AOMIC_SHAPE = (65, 77, 60)
AOMIC_AFFINE = np.array([[3, 0, 0, -96], [0, 3, 0, -132], [0, 0, 3.3, -78], [0, 0, 0, 1]])
SCHAEFER = "tpl-MNI152NLin6Asym_atlas-Schaefer2018v0143_res-02_desc-{}Parcels17Networks_dseg.nii.gz"
VOLUMES = {
    SCHAEFER.format(200): 200,
    SCHAEFER.format(400): 400,
    "atlas-Glasser_space-MNI152NLin6Asym_res-01_dseg.nii.gz": 360,
    "AICHAJoliot2015_space-MNI152NLin6_res-2x2x2.nii.gz": 384,
}


def peer(masker, bold, smoothing, mask=None, **atlas):
    """In double precision: nilearn would round an integer image, or sum in float32."""
    run = nib.load(bold)
    exact = nib.Nifti1Image(run.get_fdata(), run.affine)
    options = {"mask_img": mask, "smoothing_fwhm": smoothing, "standardize": None}
    return masker(**atlas, **options, reports=False).fit_transform(exact)


def assert_same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-6 * np.abs(theirs).max())


def random_maps(shape, count):
    smooth = gaussian_filter(np.random.default_rng(1).normal(size=(*shape, count)), (1, 1, 1, 0))
    return np.where(np.abs(smooth) > smooth.std(), smooth, 0).astype(np.float32)


@pytest.fixture(scope="module")
def full_size(tmp_path_factory):
    path = tmp_path_factory.mktemp("full") / "bold.nii.gz"
    return save(path, noise(3, shape=AOMIC_SHAPE), AOMIC_AFFINE)


@pytest.mark.parametrize("run", range(1, 13))
def test_labels_on_real_runs(real_data, run):
    haxby = real_data / "bold" / "haxby"
    bold, labels = haxby / f"task001_run{run:03}" / "bold_25mm.nii.gz", haxby / "hoc.nii.gz"
    smoothing = [None, 40][run % 2]
    ours = extract_timeseries(bold, labels=labels, smoothing=smoothing)
    assert ours.shape == (121, 21)
    assert_same(ours, peer(maskers.NiftiLabelsMasker, bold, smoothing, labels_img=labels))


def test_a_mask_on_a_real_run(real_data):
    haxby = real_data / "bold" / "haxby"
    bold, labels = haxby / "task001_run001" / "bold_25mm.nii.gz", haxby / "hoc.nii.gz"
    ours = extract_timeseries(bold, labels, mask=haxby / "brain.nii.gz", smoothing=30)
    theirs = peer(maskers.NiftiLabelsMasker, bold, 30, haxby / "brain.nii.gz", labels_img=labels)
    assert_same(ours[:, np.isfinite(ours[0])], theirs)


@pytest.mark.parametrize("smoothing", [None, 6])
@pytest.mark.parametrize("name", ["fmri1.nii.gz", "fmri2.nii.gz"])
def test_spheres_and_maps_on_real_oblique_runs(real_data, tmp_path, name, smoothing):
    bold = real_data / "bold" / "nitime" / name
    run = nib.load(bold)
    seeds = nib.affines.apply_affine(run.affine, [[2.2, 3.1, 4.4], [7, 6, 12], [0, 0.3, 17]])
    assert_same(
        extract_timeseries(bold, spheres=seeds, radius=5, smoothing=smoothing),
        peer(maskers.NiftiSpheresMasker, bold, smoothing, seeds=seeds, radius=5),
    )
    maps = save(tmp_path / "maps.nii.gz", random_maps(run.shape[:3], 7), run.affine)
    assert_same(
        extract_timeseries(bold, maps=maps, smoothing=smoothing),
        peer(maskers.NiftiMapsMasker, bold, smoothing, maps_img=image.math_img("1.0*m", m=maps)),
    )


@pytest.mark.parametrize(
    ("name", "smoothing"), [*((name, None) for name in VOLUMES), (SCHAEFER.format(200), 6)]
)
def test_real_atlases_at_full_size(real_data, full_size, name, smoothing):
    labels = real_data / "atlases" / name
    ours = extract_timeseries(full_size, labels, smoothing=smoothing)
    assert ours.shape == (3, VOLUMES[name])
    theirs = peer(maskers.NiftiLabelsMasker, full_size, smoothing, labels_img=labels)
    assert_same(ours[:, np.isfinite(ours[0])], theirs)


def test_published_spheres_at_full_size(full_size):
    seeds = datasets.fetch_coords_dosenbach_2010().rois.to_numpy()[::8]
    theirs = peer(maskers.NiftiSpheresMasker, full_size, 6, seeds=seeds, radius=5)
    assert_same(extract_timeseries(full_size, spheres=seeds, smoothing=6), theirs)


def test_resampled_maps_with_a_mask_at_full_size(full_size, tmp_path):
    affine = np.array([[-4, 0, 0, 90], [0, 4, 0, -126], [0, 0, 4, -72], [0, 0, 0, 1.0]])
    # Given a mask, nilearn leaves out the voxels where no map is positive. So these all are.
    maps = save(tmp_path / "maps.nii", np.abs(random_maps((45, 54, 45), 12)), affine)
    ball = np.linalg.norm(np.indices(AOMIC_SHAPE).T - [32, 38, 29], axis=-1).T < 30
    mask = save(tmp_path / "mask.nii", ball.astype(np.uint8), AOMIC_AFFINE)
    theirs = peer(maskers.NiftiMapsMasker, full_size, 6, mask, maps_img=maps)
    ours = extract_timeseries(full_size, maps=maps, mask=mask, smoothing=6)
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-5 * np.abs(theirs).max())
