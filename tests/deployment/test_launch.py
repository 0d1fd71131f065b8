"""Study folders, profiles, and what the launcher prepares for its jobs."""

import sys

import numpy as np
import pytest
from snakemake.cli import parse_args

from connpredict.archives import write_archive
from connpredict.cli import init
from connpredict.cohort.store import StoredRun
from connpredict.config.launch import remove_drafts, shared_plan
from connpredict.config.resources import Shape, cost_of_block, largest_shape
from connpredict.files import atomic
from deployment.running import ANALYSIS, ROOT, TINY_IMAGES, run


def plan_of(folder, subjects, is_launcher=True, **analysis):
    dataset = TINY_IMAGES | {"simulate": {"subjects": subjects}}
    config = {"datasets": {"d": dataset | {"analyses": {"a": ANALYSIS | analysis}}}}
    return shared_plan(config, ROOT / "config/schema", folder, is_launcher)


def test_a_new_study_plans_its_own_config(tmp_path):
    assert init(tmp_path) == []
    config = tmp_path / "config/config.yaml"
    config.write_text(config.read_text().replace("  demo:", "  mine:"))
    assert "results/mine/" in run(sys.executable, "-m", "snakemake", "--dry-run", cwd=tmp_path)


def test_init_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    init(tmp_path)
    edited, removed = tmp_path / "config/config.yaml", tmp_path / "slurm/config.yaml"
    edited.write_text("mine")
    removed.unlink()
    assert init(tmp_path) == [edited]
    assert edited.read_text() == "mine"
    assert removed.read_text() == (ROOT / "slurm/config.yaml").read_text()


@pytest.mark.parametrize(
    ("given", "cores", "jobs"), [([], 3, None), (["-c1"], 1, None), (["--profile=slurm"], 16, 200)]
)
def test_the_default_profile_overrides_nothing(given, cores, jobs, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr("sys.argv", ["snakemake", *given])
    monkeypatch.setattr("snakemake.cli.available_cpu_count", lambda: 3)
    _, options = parse_args(given)
    assert (options.cores, options.jobs, options.rerun_incomplete) == (cores, jobs, True)


def test_a_queued_job_keeps_its_launchers_plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    launched = plan_of(tmp_path, subjects=24)
    assert plan_of(tmp_path, subjects=30, is_launcher=False) == launched
    assert plan_of(tmp_path, subjects=30) != launched


def test_only_the_drafts_of_this_runs_outputs_are_removed(tmp_path):
    with atomic(tmp_path / "a.tsv.gz") as ours, atomic(tmp_path / "b.tsv.gz") as theirs:
        ours.touch()
        theirs.touch()
        remove_drafts([tmp_path / "a.tsv.gz", tmp_path / "no folder/c.tsv"])
        assert (ours.exists(), theirs.exists()) == (False, True)
        ours.touch()


def test_a_cohorts_shape_is_read_from_its_index(tmp_path):
    runs = [StoredRun(subject, "", "", 0, 100, [], {}) for subject in "aab"]
    write_archive(tmp_path / "a.npz", {"runs": runs, "regions": [{}] * 7}, {"x": np.ones(3)})
    assert largest_shape([tmp_path / "a.npz"]) == Shape(subjects=2, regions=7, frames=300)
    assert largest_shape([tmp_path / "a.npz", tmp_path / "not yet.npz"]) == Shape()


def test_training_asks_for_more_with_a_larger_cohort_and_on_retry(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dataset = plan_of(tmp_path, subjects=24, connectomes=["tangent"]).datasets["d"]
    job = dataset.settings["analyses"]["a"], dataset.blocks["a"][0]
    small, large = (cost_of_block(Shape(n, 200, 200 * n), *job) for n in (100, 10_000))
    assert small.megabytes(1) < 3000 < 16_000 < large.megabytes(1) < 24_000
    assert small.minutes(1) < large.minutes(1)
    assert (large.megabytes(2), large.minutes(3)) == (2 * large.megabytes(1), 4 * large.minutes(1))
