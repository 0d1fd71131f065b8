"""The demo gives the same tables however it is installed and run. See .ci/run."""

import os
import shutil
import sys
from importlib.metadata import version

import pytest
import yaml

from deployment.running import ANALYSIS, ROOT, assert_same_tables, fault, run
from studies import Study

pytestmark = pytest.mark.deployed
SNAKEMAKE = sys.executable, "-m", "snakemake"
# The test cluster keeps no accounts, and can be asked often.
ON_SLURM = (
    "--profile=slurm",
    "--slurm-status-command=squeue",
    "--slurm-init-seconds-before-status-checks=1",
    "--seconds-between-status-checks=1",
)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    run(*SNAKEMAKE, "--directory", study := tmp_path_factory.mktemp("plain"))
    return study


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    run("uv", "build", "--out-dir", folder := tmp_path_factory.mktemp("dist"))
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def with_conda(tmp_path_factory):
    assert shutil.which("conda"), "conda isn't on PATH"
    return "--sdm=conda", f"--conda-prefix={tmp_path_factory.mktemp('conda')}"


@pytest.fixture
def submitted():
    """What reached SLURM during the test: cores, memory, partition and account."""
    assert "CONNPREDICT_TEST_CLUSTER" in os.environ, "run this under .ci/with-slurm"

    def queue():
        listed = run("squeue", "--states=all", "--noheader", "--sort=i", "--format=%k|%C|%m|%P|%a")
        return [line.split("|") for line in listed.splitlines()]

    earlier = len(queue())
    return lambda name: [job for comment, *job in queue()[earlier:] if name in comment]


def install(folder, *packages):
    """Return the programs of a new virtual environment."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run("uv", "pip", "install", "--compile-bytecode", "--python", folder, *packages, cwd=folder)
    return folder / "bin"


def as_locked(name):
    return f"{name}=={version(name)}"


def test_under_conda(demo, with_conda, tmp_path):
    programs = install(tmp_path / "launcher", as_locked("snakemake"))
    run(programs / "python", "-c", "import numpy", succeeds=False)
    run(programs / "snakemake", *with_conda, "--directory", tmp_path / "the study")
    assert_same_tables(tmp_path / "the study", demo)


def test_on_slurm(demo, submitted, tmp_path):
    run(*SNAKEMAKE, *ON_SLURM, "--directory", tmp_path / "the study")
    assert_same_tables(tmp_path / "the study", demo)
    assert 1 < len(submitted("extract_signals")) < 10
    assert {cores for cores, *_ in submitted("extract_signals")} == {"1"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_the_demo(source, demo, wheel, tmp_path):
    package = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    programs = install(tmp_path / "venv", package)
    run(programs / "connpredict", "init", "the study", cwd=tmp_path)
    run(programs / "snakemake", cwd=tmp_path / "the study")
    assert_same_tables(tmp_path / "the study", demo)


def test_what_an_installed_study_submits(wheel, with_conda, submitted, tmp_path):
    """Under conda, from one core of a submit host, with a job that dies at its first attempt."""
    launcher = map(as_locked, ["snakemake", "snakemake-executor-plugin-slurm"])
    programs, study = install(tmp_path / "the launcher", *launcher), tmp_path / "the study"
    run("uv", "pip", "install", "--no-deps", "--python", programs.parent, wheel)
    run(programs / "connpredict", "init", study)
    profile = study / "slurm/config.yaml"
    edited = profile.read_text().replace("# slurm_", "slurm_").replace("my_partition", "other")
    profile.write_text(edited)
    (programs / "sacctmgr").write_text("#!/bin/sh\necho my_account\n")
    (programs / "sacctmgr").chmod(0o755)
    data = Study(tmp_path / "the data", subjects=40, regions=8, sessions=2)
    dataset = data.dataset(analyses={"iq": ANALYSIS}, fingerprints={})
    config = tmp_path / "the config.yaml"
    config.write_text(yaml.safe_dump({"datasets": {"own": dataset}}))

    targets = "results/own/iq/summary.tsv", "results/own/fingerprints.tsv"
    options = *targets, f"--configfile={config}", "--set-threads", "train=16"
    one_core = "taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))
    conda = *with_conda, "--conda-not-block-search-path-envvars"
    env = fault("kill_the_job_once", "block1.npz") | {"PATH": f"{programs}:{os.environ['PATH']}"}
    run(*one_core, programs / "snakemake", *options, *ON_SLURM, *conda, cwd=study, env=env)
    run(*SNAKEMAKE, *options, "--directory", tmp_path / "plain")

    assert_same_tables(study, tmp_path / "plain")
    assert {tuple(job[2:]) for job in submitted("")} == {("other", "my_account")}
    assert [cores for cores, *_ in submitted("fingerprints")] == ["2"]
    first, second = submitted("train_wildcards_own_iq_1")
    assert first[0] == second[0] == "16"
    assert int(second[1].removesuffix("M")) == 2 * int(first[1].removesuffix("M"))
