import nibabel as nib
import numpy as np
import pytest

from connpredict.errors import InputError
from connpredict.images import scans
from connpredict.images.api import extract_timeseries
from connpredict.images.regions import describe_regions
from images.synthetic import blocks, cortex, save, save_dlabel, save_dtseries

SCHAEFER = "tpl-fsLR_atlas-Schaefer2018v0143_den-32k_desc-{}Parcels17Networks_dseg.dlabel.nii"


def test_parcel_means_match_workbench(real_data):
    stem = real_data / "cifti" / "Conte69.MyelinAndCorrThickness.32k_fs_LR"
    labels = real_data / "cifti" / "Conte69.parcellations_VGD11b.32k_fs_LR.dlabel.nii"
    known = nib.load(f"{stem}.ptseries.nii")
    ours = extract_timeseries(f"{stem}.dtseries.nii", labels)
    names = [region["name"] for region in describe_regions(labels)]
    order = [names.index(name) for name in known.header.get_axis(1).name]
    assert sorted(order) == list(range(54))
    np.testing.assert_allclose(ours[:, order], known.get_fdata(), rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "count", "network"),
    [
        (SCHAEFER.format(200), 200, "VisCent"),
        (SCHAEFER.format(400), 400, "VisCent"),
        ("atlas-Glasser_space-fsLR_den-32k_dseg.dlabel.nii", 360, ""),
    ],
)
def test_published_dlabel_atlases_load(real_data, name, count, network):
    labels = real_data / "atlases" / name
    regions = describe_regions(labels)
    assert (len(regions), regions[0]["network"]) == (count, network)
    run = real_data / "cifti" / "Conte69.MyelinAndCorrThickness.32k_fs_LR.dtseries.nii"
    assert np.isfinite(extract_timeseries(run, labels)).sum() == 2 * count


def test_vertices_and_voxels_meet_by_place_across_tiles(tmp_path, monkeypatch):
    monkeypatch.setattr(scans, "TILE_BYTES", 4 * 10 * 3)

    def thalamus(voxels, affine):
        where = {"affine": affine, "volume_shape": (4, 4, 4)}
        return nib.cifti2.BrainModelAxis("ThalamusLeft", voxel=np.array(voxels), **where)

    mirrored = np.array([[-2, 0, 0, 6], [0, 2, 0, 0], [0, 0, 2, 0], [0, 0, 0, 1]])
    values = np.random.default_rng(0).normal(100, 1, (10, 8)).astype(np.float32)
    values[5, 1] = np.nan
    brain = cortex([1, 2, 4, 7, 8, 9]) + thalamus([[0, 1, 1], [1, 1, 1]], np.diag([2, 2, 2, 1]))
    run = save_dtseries(tmp_path / "run.dtseries.nii", values, brain)
    atlas_brain = thalamus([[2, 1, 1]], mirrored) + cortex(range(10))
    labels = save_dlabel(tmp_path / "a.dlabel.nii", [9, 5, 5, 5, 5, 5, 0, 0, 2, 2, 5], atlas_brain)
    expected = [values[:, [3, 4]].mean(1), values[:, [0, 2, 5]].mean(1), values[:, 7]]
    np.testing.assert_allclose(extract_timeseries(run, labels).T, expected, rtol=1e-6)


def test_an_atlas_of_another_mesh_or_kind_is_refused(tmp_path):
    values = np.random.default_rng(0).normal(size=(10, 4))
    run = save_dtseries(tmp_path / "run.dtseries.nii", values, cortex(range(4)))
    finer = save_dlabel(tmp_path / "a.dlabel.nii", [1, 1, 2, 2], cortex(range(4), mesh=50))
    with pytest.raises(InputError, match="mesh of 50 vertices"):
        extract_timeseries(run, finer)
    with pytest.raises(InputError, match="for volumes, not CIFTI"):
        extract_timeseries(run, save(tmp_path / "a.nii", blocks()))
    with pytest.raises(InputError, match="no dtseries"):
        extract_timeseries(finer, finer)


@pytest.mark.parametrize("damage", [lambda it: it[:800], lambda it: it.replace(b"Matrix>", b"Mat")])
def test_a_damaged_header_is_named(tmp_path, damage):
    run = save_dtseries(tmp_path / "run.dtseries.nii", np.eye(10, 4), cortex(range(4)))
    atlas = save_dlabel(tmp_path / "a.dlabel.nii", [1, 1, 2, 2], cortex(range(4)))
    run.write_bytes(damage(run.read_bytes()))
    with pytest.raises(InputError, match=r"run\.dtseries\.nii is cut short, damaged"):
        extract_timeseries(run, atlas)
