"""Strategies and thresholds, from the files of a run to its clean series."""

import shutil

import nibabel as nib
import numpy as np
import pandas as pd
import pytest
from nilearn import signal
from nilearn.interfaces.fmriprep import load_confounds

from connpredict.denoising.strategies import STRATEGIES
from images.synthetic import (
    MOTION,
    blocks,
    cleaned,
    confound_table,
    fmriprep_run,
    means,
    noise,
    save,
    write_table,
)

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

RAW = means(noise(), blocks())
ANY_RUN = {"max_motion": None, "min_frames": 4, "min_degrees_of_freedom": 1}


def assert_like_nilearn(run, raw, keep=slice(None), **options):
    expected = signal.clean(raw.copy(), standardize=None, **{"t_r": 2} | options)[keep]
    ours, expected = run.values - run.values.mean(0), expected - expected.mean(0)
    np.testing.assert_allclose(ours, expected, rtol=0, atol=1e-3 * expected.std())


def run_with(folder, table=None, **block):
    files = fmriprep_run(folder, "01")
    if table is not None:
        write_table(files["confounds"], table)
    return cleaned(folder, fmriprep=folder, **block)[0]


def with_real_table(real_data, folder, name, frames):
    files = fmriprep_run(folder, "01")
    files["confounds"].unlink()
    for suffix in (".tsv", ".json"):
        shutil.copy(
            real_data / "fmriprep" / (name + suffix), files["confounds"].with_suffix(suffix)
        )
    save(files["bold"], noise(frames))
    return files


def test_real_runs_with_their_motion_match_nilearn(real_data, tmp_path):
    haxby = real_data / "bold" / "haxby"
    runs = cleaned(
        tmp_path,
        files=haxby / "task{subject}_run{run}" / "bold_25mm.nii.gz",
        motion=haxby / "task{subject}_run{run}" / "bold_moest.txt",
        motion_format="fsl",
        atlases={"own": {"labels": haxby / "hoc.nii.gz"}},
        denoise={"band": {"base": "6p", "low_pass": 0.1}},
    )
    assert len(runs) == 12
    for run in runs:
        folder = haxby / f"task001_run{run.run}"
        images = nib.load(folder / "bold_25mm.nii.gz"), nib.load(haxby / "hoc.nii.gz")
        raw = means(*(image.get_fdata() for image in images))
        motion = np.loadtxt(folder / "bold_moest.txt")
        assert_like_nilearn(run, raw, confounds=motion, t_r=2.5, high_pass=0.01, low_pass=0.1)
        power = np.abs(np.diff(motion, axis=0)) @ [50, 50, 50, 1, 1, 1]
        np.testing.assert_allclose(run.displacement, np.r_[0, power])
        assert run.quality["motion"] == pytest.approx(power.mean())


@pytest.mark.parametrize(
    ("name", "unsteady"),
    [("test_desc-confounds_regressors", 1), ("test-v21_desc-confounds_timeseries", 3)],
)
@pytest.mark.parametrize(
    ("strategy", "asked"),
    [
        ({"base": "9p"}, {"motion": "basic", "wm_csf": "basic", "global_signal": "basic"}),
        (
            {"confounds": ["csf", "white_matter"], "expand": ["square", "derivative"]},
            {"wm_csf": "full"},
        ),
        (
            {"base": "acompcor", "expand": [], "detrend": False},
            {"motion": "basic", "compcor": "anat_separated", "high_pass": None},
        ),
    ],
)
def test_real_confound_tables(real_data, tmp_path, name, unsteady, strategy, asked):
    files = with_real_table(real_data, tmp_path, name, 30)
    strategy = strategy | {"high_pass": None}
    (run,) = cleaned(tmp_path, fmriprep=tmp_path, denoise={"own": strategy}, quality=ANY_RUN)
    options = {key: value for key, value in asked.items() if value}
    options |= {"n_compcor": 5} if "compcor" in asked else {}
    confounds, _ = load_confounds(str(files["bold"]), tuple(asked), **options)
    confounds = confounds.filter(regex="^(?!.*derivative1_power2)").to_numpy()[unsteady:]
    raw = means(noise(30), blocks())[unsteady:]
    assert_like_nilearn(run, raw, confounds=confounds, detrend=strategy.get("detrend", True))
    assert run.quality["frames_total"] == 30 - unsteady


def test_36p_is_nine_signals_in_four_terms(tmp_path):
    nine = confound_table()[[*MOTION, "white_matter", "csf", "global_signal"]]
    confounds = np.hstack([nine, nine**2, nine.diff().bfill(), nine.diff().bfill() ** 2])
    run = run_with(tmp_path, denoise="36p")
    assert_like_nilearn(run, RAW, confounds=confounds, high_pass=0.01)
    assert run.quality["degrees_of_freedom"] == int(80 * 0.96) - 36 - 2


def test_sasse_regresses_spikes_and_then_drops_their_frames(tmp_path):
    table = confound_table()
    table.loc[[20, 50], "rmsd"] = 0.3
    table.loc[30, "framewise_displacement"] = 0.4  # not the measure that this strategy names
    three = table[["white_matter", "csf", "global_signal"]]
    confounds = np.hstack([three, three**2, three.diff().bfill(), np.eye(80)[:, [20, 50]]])
    run = run_with(tmp_path, table, denoise="sasse", quality=ANY_RUN)
    keep = np.delete(np.arange(80), [20, 50])
    assert_like_nilearn(run, RAW, keep, confounds=confounds, high_pass=0.008, low_pass=0.08)
    np.testing.assert_allclose(run.displacement, table["framewise_displacement"].fillna(0)[keep])


def test_a_tables_own_spike_columns_censor_too(tmp_path):
    table = confound_table().assign(motion_outlier00=np.eye(80)[7], pulse=RAW[::-1, 0])
    run = run_with(tmp_path, table, denoise={"own": {"columns": ["motion_outlier*", "pulse"]}})
    confounds = table[["motion_outlier00", "pulse"]].to_numpy()
    assert_like_nilearn(run, RAW, np.arange(80) != 7, confounds=confounds)


def test_censored_frames_leave_no_trace_and_the_ends_are_not_extrapolated(tmp_path):
    table, values, censored = confound_table(), noise(), [2, 3, 30, 31, 77]
    table.loc[censored, "framewise_displacement"] = 0.9
    table.loc[censored, "trans_x"] = np.nan
    values[..., [0, 1, *censored, 78, 79]] *= 2
    files = fmriprep_run(tmp_path, "01")
    save(files["bold"], values)
    write_table(files["confounds"], table)
    strategy = {"base": "6p_scrub", "drop_first": 2, "drop_last": 2}
    (run,) = cleaned(tmp_path, fmriprep=tmp_path, denoise={"own": strategy})
    # nilearn fails to bridge two frames that mirror each other in the run, so these don't.
    inner = {"confounds": confound_table()[MOTION].to_numpy()[4:77], "high_pass": 0.01}
    assert_like_nilearn(run, RAW[4:77], sample_mask=np.delete(np.arange(73), [26, 27]), **inner)
    assert (run.quality["frames_total"], run.quality["frames_kept"]) == (76, 71)


def test_scrubbing_that_censors_nothing_changes_nothing(tmp_path):
    scrubbed, plain = (run_with(tmp_path, denoise=name) for name in ("24p_scrub", "24p"))
    np.testing.assert_array_equal(scrubbed.values, plain.values)


@pytest.mark.parametrize("kept", [0, 1, 5])
def test_censoring_nearly_all_is_an_exclusion_that_counts_what_is_left(tmp_path, kept):
    table = confound_table().assign(std_dvars=np.where(np.arange(80) < kept, 1, 2))
    reason = run_with(tmp_path, table, denoise="24p_scrub").reason
    assert f"{kept} of 80 frames and 0 degrees of freedom" in reason


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ({"quality": {"max_motion": 0.1}}, "`max_motion` is 0.1"),
        ({"denoise": {"own": {"base": "36p", "low_pass": 0.08}}}, "min_degrees_of_freedom"),
        ({"denoise": {"own": {"censor": {"rmsd": 0.055}}}}, "`min_"),
        ({"denoise": {"own": {"drop_first": 60, "drop_last": 60}}}, "0 of 0 frames"),
        ({"denoise": {"own": {"low_pass": 0.3}}}, "below 0.25 Hz"),
        ({"denoise": {"own": {"columns": ["trans_xx"]}}}, "Did you mean 'trans_x'"),
        ({"denoise": {"own": {"columns": ["pulse*"]}}}, "'pulse*', which the run lacks"),
        ({"denoise": "acompcor"}, "no CompCor components"),
        (
            {"denoise": {"own": {"base": "lohmann", "drop_last": 65}}, "quality": ANY_RUN},
            "more than 18 frames",
        ),
    ],
)
def test_exclusions_say_why(tmp_path, block, cause):
    assert cause in run_with(tmp_path, **block).reason


def test_a_gap_in_a_confound_is_not_filled(tmp_path):
    table = confound_table()
    table.loc[9, "csf"] = np.nan
    assert "'csf' has missing values" in run_with(tmp_path, table).reason


def test_a_confound_table_from_a_spreadsheet_gives_the_same(tmp_path):
    expected = run_with(tmp_path).values
    (table,) = tmp_path.glob("sub-01/func/*.tsv")
    confound_table().to_csv(table, sep=";", decimal=",", index=False, encoding="utf-8-sig")
    np.testing.assert_array_equal(cleaned(tmp_path, fmriprep=tmp_path)[0].values, expected)


@pytest.mark.parametrize(
    ("header", "sidecar", "config", "outcome"),
    [
        ((2000, "msec"), None, None, 2),
        ((1, "sec"), 2.5, None, 2.5),
        ((1, "sec"), 1, None, 1),
        ((3, "sec"), 2.5, 1.5, 1.5),
        ((1, "sec"), None, None, "placeholder"),
        ((2000, "sec"), None, None, "implausible"),
        ((2, "sec"), 2000, None, "implausible"),
        ((0, "sec"), None, None, "Neither"),
    ],
)
def test_the_tr_comes_from_config_sidecar_or_header(tmp_path, header, sidecar, config, outcome):
    save(tmp_path / "01_bold.nii.gz", noise(), tr=header[0], unit=header[1])
    if sidecar:
        (tmp_path / "01_bold.json").write_text(f'{{"RepetitionTime": {sidecar}}}')
    block = {"files": tmp_path / "{subject}_bold.nii.gz"} | ({"tr": config} if config else {})
    (run,) = cleaned(tmp_path, denoise="lohmann", **block)
    if isinstance(outcome, str):
        assert outcome in run.reason
        assert "motion" not in cleaned(tmp_path, denoise="detrend", **block)[0].quality
    else:
        assert_like_nilearn(run, RAW, high_pass=0.01, t_r=outcome)


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_constant_region_stays_dead_under_every_strategy(tmp_path, name):
    values = noise(200)
    values[blocks() == 3] = np.linspace(900, 1100, (blocks() == 3).sum())[:, None]
    files = fmriprep_run(tmp_path, "01")
    save(files["bold"], values)
    components = np.random.default_rng(1).normal(size=(200, 2))
    components = pd.DataFrame(components, columns=["w_comp_cor_00", "c_comp_cor_00"])
    write_table(files["confounds"], confound_table(200).join(components))
    (run,) = cleaned(tmp_path, fmriprep=tmp_path, denoise=name)
    assert np.isnan(run.values).any(0).tolist() == [False, True, False, False]
