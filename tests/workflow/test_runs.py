"""The rules, run through Snakemake on small studies."""

import filecmp
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

from connpredict.training.keys import Key
from studies import ROOT, SMALL_ENSEMBLE, Study, planned_jobs, read, snakemake

ANALYSIS = {
    "targets": ["iq"],
    "side_info": {"column": "education"},
    "frames": ["bin2of3"],
    "remove_structure": True,
    "models": ["side_only", "sml_el", "sml_stack"],
    "ensemble": SMALL_ENSEMBLE,
    "splits": {"sizes": [[55, 30]], "repeats": 4},
    "predict": True,
}
TABLES = ["summary.tsv", "scores.tsv", "comparisons.tsv", "predictions.tsv.gz"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """One dataset trains and saves a model. Another applies it, in the same run."""
    folder = tmp_path_factory.mktemp("run")
    study = Study(folder / "data")
    study.table["iq"] = study.table.iq.where(study.table.index >= 5)
    study.save_table()
    datasets = {
        "first": study.dataset(analyses={"a": ANALYSIS}),
        "second": study.dataset(apply={"iq": "results/first/a/model.npz"}),
    }
    snakemake(folder, {"datasets": datasets})
    return folder, {"datasets": datasets}


def changed(config, dataset, **keys):
    return {"datasets": config["datasets"] | {dataset: config["datasets"][dataset] | keys}}


def test_sml_el_runs_on_tangent_edges_of_a_middle_bin_without_structure(finished):
    folder, _ = finished
    summary, scores, _, predictions = (read(folder / "results/first/a" / name) for name in TABLES)
    assert summary.model.tolist() == ["side_only", "sml_el", "sml_el_shuffled", "sml_stack"]
    assert summary.iloc[1][list(Key._fields)].tolist() == [
        *("iq", "education", "atlas", "none", "bin2of3", "tangent", True, "sml_el", 55, 30)
    ]
    errors = (predictions.observed - predictions.predicted).abs()
    by_split = errors.groupby([predictions.model, predictions.split]).mean()
    np.testing.assert_allclose(
        by_split[pd.MultiIndex.from_frame(scores[["model", "split"]])], scores.mae, rtol=1e-5
    )
    np.testing.assert_allclose(
        scores.groupby("model").r2.mean()[summary.model], summary.r2, atol=1e-6
    )
    assert len(read(folder / "results/first/exclusions.tsv")) == 5
    assert not (folder / "results/demo").exists()


def test_the_saved_model_gives_the_new_subjects_predictions(finished):
    folder, _ = finished
    new = read(folder / "results/first/a/new_predictions.tsv").query("model == 'sml_stack'")
    applied = read(folder / "results/second/applied/iq.tsv")
    assert new.subject.tolist() == applied.subject[:5].tolist()
    np.testing.assert_allclose(
        applied[["predicted", "low", "high"]][:5], new[["predicted", "low", "high"]], atol=1e-3
    )


def test_cores_blocks_and_row_order_leave_the_tables_byte_for_byte(finished, tmp_path):
    folder, config = finished
    table = read(folder / "data/participants.tsv").sample(frac=1, random_state=0)
    table.to_csv(tmp_path / "shuffled.csv", index=False)
    participants = {"tables": [str(tmp_path / "shuffled.csv")]}
    config = changed(
        config, "first", participants=participants, analyses={"a": ANALYSIS | {"splits_per_job": 2}}
    )
    snakemake(tmp_path, config, *(f"results/first/a/{name}" for name in TABLES), "--cores", 1)
    same, *_ = filecmp.cmpfiles(
        folder / "results/first/a", tmp_path / "results/first/a", TABLES, shallow=False
    )
    assert same == TABLES


def test_a_second_run_does_nothing(finished):
    assert planned_jobs(*finished) == {}


def test_a_change_of_style_redraws_and_refits_nothing(finished):
    folder, config = finished
    jobs = planned_jobs(folder, config | {"figures": {"font_size": 10}})
    assert set(jobs) == {"draw_analysis", "draw_dataset", "write_report"}


def test_a_change_to_one_dataset_reruns_only_what_follows_from_it(finished):
    folder, config = finished
    second = changed(config, "second", analyses={"b": {"targets": ["age"]}})
    assert planned_jobs(folder, second, "results/first/report.html") == {}
    jobs = planned_jobs(
        folder, changed(config, "first", analyses={"a": ANALYSIS | {"confounds": ["age"]}})
    )
    assert {"design", "train", "summarise", "apply_model"} <= set(jobs)
    assert not {"stack_files", "stack_structure", "quality", "measure"} & set(jobs)


def test_a_change_to_the_library_reruns_the_steps_that_use_it(finished, tmp_path):
    for name in ("Snakefile", "config", "envs", "profiles", "rules", "workflow"):
        (shutil.copy2 if name == "Snakefile" else shutil.copytree)(ROOT / name, tmp_path / name)
    assert planned_jobs(*finished, checkout=tmp_path) == {}
    for module, reruns, spared in [
        ("evaluation/inference.py", "summarise", "train"),
        ("models/pls.py", "train", "design"),
    ]:
        with (tmp_path / "workflow/scripts/connpredict" / module).open("a") as source:
            source.write("CHANGED = True\n")
        jobs = planned_jobs(*finished, checkout=tmp_path)
        assert reruns in jobs
        assert not {spared, "stack_files"} & set(jobs)


def test_a_fault_in_the_config_is_one_short_message_before_any_job(tmp_path):
    config = yaml.safe_load((ROOT / "config/config.yaml").read_text())
    config["datasets"]["demo"]["analysis"] = config["datasets"]["demo"].pop("analyses")
    printed = snakemake(tmp_path, config, succeeds=False)
    assert "unknown key 'analysis'. Did you mean 'analyses'?" in printed
    assert len(printed.splitlines()) < 8
    assert not (tmp_path / "results").exists()
