"""What goes wrong with images and atlases, and what we do about it."""

import subprocess
import sys
import tracemalloc

import nibabel as nib
import numpy as np
import pytest

from connpredict.errors import InputError
from connpredict.images.api import extract_timeseries
from connpredict.images.regions import describe_regions
from connpredict.records import Exclusion, RunData
from images.synthetic import (
    AFFINE,
    SHAPE,
    blocks,
    cleaned,
    confound_table,
    fmriprep_run,
    means,
    noise,
    save,
    write_table,
)


def test_a_region_lost_in_resampling_keeps_its_column_and_its_name(tmp_path):
    fine = blocks().repeat(3, 0).repeat(3, 1).repeat(3, 2)
    fine[0, 0, 0] = 5  # between the centres of the run's voxels
    atlas = save(tmp_path / "fine.nii.gz", fine, nib.affines.from_matvec(np.eye(3), [-1, -1, -1]))
    files = fmriprep_run(tmp_path, "01")
    series = extract_timeseries(files["bold"], atlas)
    assert [region["label"] for region in describe_regions(atlas)] == ["2", "3", "5", "10", "40"]
    assert np.isnan(series[:, 2]).all()
    np.testing.assert_allclose(np.delete(series, 2, 1), means(noise(), blocks()), rtol=1e-7)
    (run,) = cleaned(tmp_path, fmriprep=tmp_path, atlases={"own": {"labels": atlas}})
    assert [run.regions[k] for k in np.flatnonzero(np.isnan(run.values).any(0))] == ["5"]


@pytest.mark.parametrize("frames", [slice(None), slice(70, 71)])
def test_a_nan_voxel_is_left_out_and_lowers_coverage(tmp_path, frames):
    values = noise()
    values[3, 3, 3, frames] = np.nan
    save(tmp_path / "01_bold.nii", values)
    (tmp_path / "spheres.csv").write_text("x,y,z\n9,9,9\n")
    others = values[[2, 4, 3, 3, 3, 3], [3, 3, 2, 4, 3, 3], [3, 3, 3, 3, 2, 4]].mean(0)
    series = extract_timeseries(tmp_path / "01_bold.nii", spheres=[9, 9, 9], radius=3)
    np.testing.assert_allclose(series[:, 0], others, rtol=1e-6)
    atlases = {"own": {"spheres": tmp_path / "spheres.csv", "radius": 3}}
    (run,) = cleaned(tmp_path, files=tmp_path / "{subject}_bold.nii", atlases=atlases)
    assert run.quality["coverage_min"] == pytest.approx(6 / 7)


def test_a_sphere_smaller_than_a_voxel_takes_the_nearest(tmp_path):
    bold = save(tmp_path / "bold.nii", noise())
    series = extract_timeseries(bold, spheres=[[4, 7, 10], [900, 0, 0]], radius=0.5)
    np.testing.assert_allclose(series[:, 0], noise()[1, 2, 3], rtol=1e-7)
    assert np.isnan(series[:, 1]).all()


def test_float_labels_with_a_trailing_axis_and_a_nan_background_are_read(tmp_path):
    odd = np.where(blocks() > 0, blocks() * (1 - 1e-7), np.nan)[..., None]
    series = extract_timeseries(save(tmp_path / "b.nii", noise()), save(tmp_path / "a.nii", odd))
    np.testing.assert_allclose(series, means(noise(), blocks()), rtol=1e-7)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [(blocks() / 7, "whole numbers"), (noise(3).round(), "3 volumes"), (0 * blocks(), "no region")],
)
def test_what_is_no_label_image_is_refused(tmp_path, labels, cause):
    with pytest.raises(InputError, match=cause):
        extract_timeseries(save(tmp_path / "b.nii", noise()), save(tmp_path / "a.nii", labels))


@pytest.mark.parametrize("stored", [">i2", "<u1", ">f8"])
def test_scaled_and_big_endian_images_are_read(tmp_path, stored):
    header = nib.Nifti1Header(endianness=stored[0])
    header.set_data_dtype(stored)
    nib.save(nib.Nifti1Image(noise(), AFFINE, header), tmp_path / "bold.nii.gz")
    series = extract_timeseries(tmp_path / "bold.nii.gz", save(tmp_path / "a.nii", blocks()))
    expected = means(nib.load(tmp_path / "bold.nii.gz").get_fdata(), blocks())
    np.testing.assert_allclose(series, expected, rtol=1e-6)


def test_an_atlas_far_from_the_image_is_refused(tmp_path):
    files = fmriprep_run(tmp_path, "01")
    shifted = nib.affines.from_matvec(AFFINE[:3, :3], [15, 15, 0])
    atlas = save(tmp_path / "far.nii", blocks(), shifted)
    with pytest.raises(InputError, match="same space"):
        extract_timeseries(files["bold"], atlas)
    (run,) = cleaned(tmp_path, fmriprep=tmp_path, atlases={"own": {"labels": atlas}})
    assert "same space" in run.reason


def test_a_region_under_half_covered_is_dead(tmp_path):
    values, mask = noise(), np.ones(SHAPE, np.uint8)
    mask[:4, :4, :2] = 0
    values[:4, :4, 2:4] = 0  # outside the slab that was scanned
    mask[4:, :4, :3] = 0
    save(tmp_path / "01_bold.nii", values)
    mask_path = save(tmp_path / "mask.nii", mask)
    (run,) = cleaned(tmp_path, files=tmp_path / "{subject}_bold.nii", mask=mask_path)
    assert np.isnan(run.values).any(0).tolist() == [True, False, False, False]
    assert run.quality["coverage_min"] == pytest.approx(1 / 3)


def cut(path, keep):
    path.write_bytes(path.read_bytes()[:keep])


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("role", "damage", "cause"),
    [
        ("bold", lambda path: cut(path, 50_000), "cut short"),
        ("bold", lambda path: cut(path, -4), "cut short"),
        ("bold", lambda path: cut(path, 60), "cut short"),
        ("bold", lambda path: cut(path, 0), "cut short"),
        ("bold", flip_a_bit, "damaged"),
        ("bold", lambda path: save(path, noise()[..., 0]), "3D image"),
        ("bold", lambda path: save(path, noise().reshape(*SHAPE, 40, 2)), "four axes"),
        ("confounds", lambda path: write_table(path, confound_table(79)), "79 rows"),
        ("confounds", lambda path: cut(path, 0), "empty"),
        ("confounds", lambda path: np.savetxt(path, np.eye(80, 6), delimiter="\t"), "no header"),
        ("sidecar", lambda path: cut(path, 5), "JSON"),
    ],
)
def test_a_bad_file_excludes_its_run_alone(tmp_path, role, damage, cause):
    path = fmriprep_run(tmp_path, "01")[role]
    fmriprep_run(tmp_path, "02")
    damage(path)
    bad, good = cleaned(tmp_path, fmriprep=tmp_path)
    assert (type(bad), type(good)) == (Exclusion, RunData)
    assert str(path) in bad.reason
    assert cause in bad.reason.replace(str(tmp_path), "")


def test_memory_does_not_grow_with_the_run(tmp_path):
    shape = (20, 20, 20)
    atlas = save(tmp_path / "atlas.nii", np.ones(shape, np.uint8))
    bold = save(tmp_path / "bold.nii", noise(3200, shape=shape))
    tracemalloc.start()
    extract_timeseries(bold, atlas)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    tile = 64 * np.prod(shape) * 4  # the run is 50 of them
    assert peak < 6 * tile


@pytest.mark.parametrize(
    ("modules", "unwanted"),
    [
        ("extraction", "nilearn sklearn pandas scipy.signal scipy.sparse matplotlib"),
        ("layouts learning.sample", "numpy nibabel requests charset_normalizer"),
    ],
)
def test_jobs_and_planning_import_little(modules, unwanted):
    imports = ", ".join(f"connpredict.images.{module}" for module in modules.split())
    command = [sys.executable, "-c", f"import sys, {imports}; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not set(unwanted.split()) & set(loaded)
