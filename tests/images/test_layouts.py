"""Finding runs in fMRIPrep and HCP folders, and by patterns."""

import numpy as np
import pytest

from connpredict.errors import InputError
from connpredict.images.layouts import find_bold_runs
from connpredict.images.stored import read_subject
from connpredict.inputs.listing import Listing
from images.synthetic import (
    SHAPE,
    SPACE,
    blocks,
    cleaned,
    cortex,
    found,
    noise,
    resolved,
    save,
    save_dlabel,
    save_dtseries,
)

BOLD = f"{SPACE}_desc-preproc_bold.nii.gz"


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def keys(runs):
    return [(run["subject"], run["session"], run["run"]) for run in runs]


@pytest.fixture
def tree(tmp_path):
    touch(
        tmp_path,
        "sub-01.html",
        f"sub-01/ses-01/func/sub-01_ses-01_task-rest_run-01_{BOLD}",
        f"sub-01/ses-02/func/sub-01_ses-02_task-rest_dir-AP_run-01_{BOLD}",
        f"sub-01/ses-02/func/sub-01_ses-02_task-nback_{BOLD}",
        "sub-01/ses-02/func/sub-01_ses-02_task-rest_space-fsLR_den-91k_bold.dtseries.nii",
        "sub-01/ses-02/func/sub-01_ses-02_task-rest_desc-confounds_regressors.tsv",
        f"sub-02/func/sub-02_task-rest_{BOLD}",
        "sub-02/func/sub-02_task-rest_space-T1w_desc-preproc_bold.nii.gz",
    )
    return tmp_path


def test_a_real_fmriprep_tree(real_data, tmp_path):
    touch(tmp_path, *(real_data / "fmriprep" / "ds000001_file_names.txt").read_text().split())
    runs, exclusions = found(fmriprep=tmp_path)
    assert keys(runs) == [(sub, "", run) for sub in ("10", "11", "13", "16") for run in "123"]
    assert exclusions == []
    stem = f"{tmp_path}/sub-10/func/sub-10_task-balloonanalogrisktask_run-2"
    assert runs[1]["files"] == {
        "bold": f"{stem}_{SPACE}_res-2_desc-preproc_bold.nii.gz",
        "sidecar": f"{stem}_{SPACE}_res-2_desc-preproc_bold.json",
        "mask": f"{stem}_{SPACE}_res-2_desc-brain_mask.nii.gz",
        "confounds": f"{stem}_desc-confounds_timeseries.tsv",
        "confounds_sidecar": f"{stem}_desc-confounds_timeseries.json",
    }


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, [("01", "01", "01"), ("01", "02", "dir-AP_run-01"), ("02", "", "")]),
        ({"sessions": [2]}, [("01", "02", "dir-AP_run-01")]),
        ({"runs": [1]}, [("01", "01", "01"), ("01", "02", "dir-AP_run-01")]),
        ({"entities": {"dir": "AP"}}, [("01", "02", "dir-AP_run-01")]),
        ({"task": ["nback"]}, [("01", "02", "task-nback")]),
    ],
)
def test_filters(tree, filters, expected):
    assert keys(found(fmriprep=tree, **{"task": "rest"} | filters)[0]) == expected


def test_cifti_runs_find_their_confounds(tree):
    ((run,), _) = found(fmriprep=tree, task="rest", space="fsLR")
    assert run["files"]["bold"].endswith("dtseries.nii")
    assert run["files"]["confounds"].endswith("task-rest_desc-confounds_regressors.tsv")


@pytest.mark.parametrize(
    ("block", "mend"),
    [
        ({}, "more than one task: nback, rest"),
        ({"task": "Rest"}, "one that it has: nback, rest"),
        ({"task": "rest", "space": "MNI152NLin6Asym"}, "has: MNI152NLin2009cAsym, T1w, fsLR"),
        ({"task": "rest", "sessions": ["pre"]}, "The files have: 01, 02"),
        ({"atlases": {"own": {"labels": "absent.nii"}}}, "atlases: absent.nii doesn't exist"),
        ({"fmriprep": "nowhere"}, "doesn't exist"),
    ],
)
def test_finding_nothing_names_what_there_is(tree, block, mend):
    with pytest.raises(InputError, match=mend):
        found(**{"fmriprep": tree} | block)


def test_two_resolutions_are_never_taken_for_two_runs(tree):
    touch(tree, f"sub-02/func/sub-02_task-rest_{SPACE}_res-2_desc-preproc_bold.nii.gz")
    with pytest.raises(InputError, match="are the same run"):
        found(fmriprep=tree, task="rest")


def test_a_dangling_link_is_an_exclusion(tree):
    (tree / "sub-02/func/sub-02_task-rest_desc-confounds_timeseries.tsv").symlink_to("annex")
    runs, (exclusion,) = found(fmriprep=tree, task="rest")
    assert ({run["subject"] for run in runs}, exclusion.subject) == ({"01"}, "02")
    assert "datalad get" in exclusion.reason


def test_folders_of_others_are_not_listed(tree):
    class Recording(Listing):
        def names(self, folder):
            listed.append(str(folder))
            return super().names(folder)

    listed = []
    runs, _ = find_bold_runs(resolved(fmriprep=tree), Recording(), lambda name: name == "02")
    assert keys(runs) == [("02", "", "")]
    assert not any("sub-01" in folder for folder in listed)


def test_a_pattern_whose_companion_is_missing_excludes_the_run(tmp_path):
    touch(tmp_path, "a[1]/x_1.nii", "a[1]/x_1.json", "a[1]/x_1.tsv", "a[1]/y_1.nii")
    stem = f"{tmp_path}/a[1]/{{subject}}_{{run}}"
    (run,), (exclusion,) = found(files=f"{stem}.nii", confounds=f"{stem}.tsv")
    assert run["files"]["sidecar"].endswith("x_1.json")
    assert (exclusion.subject, exclusion.run) == ("y", "1")
    assert "y_1.tsv doesn't exist" in exclusion.reason


def hcp_run(root, folder, run, cleaning):
    """A volume whose white matter and ventricle each have a core one voxel inside their edge."""
    segmentation = np.full(SHAPE, 1001, np.int16)
    segmentation[:4, :4, :4], segmentation[5:, 5:8, 2:5] = 3005, 43
    save(root / folder / "MNINonLinear/ROIs/wmparc.2.nii.gz", segmentation)
    save(root / folder / "MNINonLinear/brainmask_fs.2.nii.gz", 1 * np.ones(SHAPE, np.uint8))
    results = root / folder / "MNINonLinear/Results" / run
    save(results / f"{run}_{cleaning}_clean.nii.gz", noise(200), tr=0.72)
    motion = np.zeros((200, 12))
    motion[100:, 1], motion[100:, 4] = 0.2, 0.1
    np.savetxt(results / "Movement_Regressors.txt", motion)
    np.savetxt(results / "Movement_RelativeRMS.txt", 0.3 * np.eye(200)[100])
    return results


@pytest.mark.parametrize(
    ("folder", "run", "cleaning"),
    [("100307", "rfMRI_REST1_LR", "hp2000"), ("HCA6002236_V1_MR", "rfMRI_REST2_PA", "hp0")],
)
def test_hcp_runs_get_tissue_signals_and_motion_in_degrees(tmp_path, folder, run, cleaning):
    hcp_run(tmp_path, folder, run, cleaning)
    (clean,) = cleaned(tmp_path, hcp=tmp_path, smoothing=6, quality={"min_degrees_of_freedom": 1})
    assert (clean.subject, f"rfMRI_{clean.session}_{clean.run}") == (folder.split("_")[0], run)
    assert clean.quality["frames_kept"] == 199
    assert clean.quality["motion"] == pytest.approx((0.2 + 50 * np.radians(0.1)) / 199)
    (raw,) = read_subject(tmp_path / f"{clean.subject}.npz").runs.values()
    values = noise(200).astype(float)
    expected = {
        "white_matter": values[1:3, 1:3, 1:3].mean((0, 1, 2)),
        "csf": values[6, 6, 3],
        "global_signal": values.mean((0, 1, 2)),
    }
    for name, signal in expected.items():
        np.testing.assert_allclose(raw.confounds[name], signal, rtol=1e-7)


def test_hcp_cifti_takes_its_tissue_signals_from_the_volume(tmp_path):
    results = hcp_run(tmp_path, "100307", "rfMRI_REST1_LR", "hp2000")
    values = noise(200, seed=1, shape=(4,)).T
    name = "rfMRI_REST1_LR_Atlas_MSMAll_hp2000_clean.dtseries.nii"
    save_dtseries(results / name, values, cortex(range(4)))
    atlas = save_dlabel(tmp_path / "own.dlabel.nii", [1, 1, 2, 0], cortex(range(4)))
    block = {"atlases": {"own": {"labels": atlas}}, "quality": {"min_degrees_of_freedom": 1}}
    (clean,) = cleaned(tmp_path, hcp=tmp_path, space="fsLR", **block)
    assert clean.values.shape == (199, 2)
    (raw,) = read_subject(tmp_path / "100307.npz").runs.values()
    assert raw.tr == 0.72
    np.testing.assert_allclose(raw.confounds["csf"], noise(200)[6, 6, 3], rtol=1e-7)
    np.testing.assert_allclose(raw.confounds["global_signal"], values.mean(1), rtol=1e-6)


def test_tissue_maps_are_cut_near_their_peak(tmp_path):
    save(tmp_path / "01.nii", noise())
    share = save(tmp_path / "wm.nii", np.select([blocks() == 2, blocks() == 3], [0.99, 0.6]))
    cleaned(tmp_path, files=tmp_path / "0{subject}.nii", white_matter=share)
    (raw,) = read_subject(tmp_path / "1.npz").runs.values()
    expected = noise()[blocks() == 2].mean(0, float)
    np.testing.assert_allclose(raw.confounds["white_matter"], expected, rtol=1e-7)


@pytest.mark.parametrize(
    ("program", "step"),
    [
        ("spm", [1, 0, 0, 0, 0, 0.01]),
        ("fsl", [0, 0, 0.01, 1, 0, 0]),
        ("afni", [np.degrees(0.01), 0, 0, 0, 1, 0]),
    ],
)
def test_motion_formats_agree(tmp_path, program, step):
    save(tmp_path / "01.nii", noise())
    np.savetxt(tmp_path / "01.txt", np.outer(np.arange(80) > 9, step))
    patterns = {"files": tmp_path / "0{subject}.nii", "motion": tmp_path / "0{subject}.txt"}
    cleaned(tmp_path, **patterns, motion_format=program)
    (raw,) = read_subject(tmp_path / "1.npz").runs.values()
    moved = [raw.confounds[name][10] for name in ("trans_x", "rot_z", "framewise_displacement")]
    assert moved == pytest.approx([1, 0.01, 1.5])
