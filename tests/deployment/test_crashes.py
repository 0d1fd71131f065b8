"""A run that is killed or runs out of disk. Every path here has a space in it."""

import subprocess
import sys

import pytest
import yaml

from deployment.running import ANALYSIS, TINY_IMAGES, copy_workflow, fault, run, tables
from studies import Study

TARGETS = ["results/series/iq/summary.tsv", "results/series/iq/predictions.tsv.gz"]
IMAGE_TARGET = "results/images/qc/runs.tsv"


class Workflow:
    def __init__(self, folder):
        self.checkout = copy_workflow(folder / "the checkout")
        (self.checkout / ".venv").symlink_to(sys.prefix)
        self.data, self.reference = folder / "the data", folder / "not disturbed"
        series = Study(self.data, subjects=40, regions=8).dataset(analyses={"iq": ANALYSIS})
        images = TINY_IMAGES | {"simulate": TINY_IMAGES["simulate"] | {"subjects": 6}}
        self.config = self.data / "the config.yaml"
        self.config.write_text(yaml.safe_dump({"datasets": {"series": series, "images": images}}))
        self.inputs_at_first = self.inputs()
        self.run(self.reference, *TARGETS, IMAGE_TARGET)

    def run(self, study, *arguments, **options):
        command = [self.checkout / ".venv/bin/python", "-m", "snakemake", *arguments]
        command += ["--directory", study, "--configfile", self.config]
        return run(*command, cwd=self.checkout, minutes=5, **options)

    def inputs(self):
        return {path: path.stat().st_ctime_ns for path in [self.data, *self.data.rglob("*")]}

    def check(self, study):
        """Whatever goes by the name of a table is right, and no input was touched."""
        for name, path in tables(study).items():
            assert path.read_bytes() == tables(self.reference)[name].read_bytes(), name
        assert self.inputs() == self.inputs_at_first


@pytest.fixture(scope="module")
def workflow(tmp_path_factory):
    return Workflow(tmp_path_factory.mktemp("crashes"))


@pytest.fixture
def small_disk(tmp_path):
    """A folder, and the fault that uses up its space."""
    (folder := tmp_path / "small disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True, check=False).returncode:
        yield folder, "limit_file_size"
    else:
        yield folder, "fill_the_disk"
        subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_run_that_is_killed_again_and_again_ends_with_the_same_tables(workflow, tmp_path):
    study = tmp_path / "the study"
    # The second and the last come after the same job has finished another output.
    for at, targets in [
        ("3.npz", [IMAGE_TARGET]),
        ("none.npz", TARGETS),
        ("block1.npz", TARGETS),
        ("scores.tsv", TARGETS),
    ]:
        workflow.run(study, *targets, env=fault("kill_the_run", at), succeeds=False)
        assert list(study.rglob(f".draft*{at}"))
        workflow.check(study)
        workflow.run(study, "--unlock")
    workflow.run(study, *TARGETS, IMAGE_TARGET)
    workflow.check(study)
    assert tables(study).keys() == tables(workflow.reference).keys()
    assert not list(study.rglob(".draft*"))


def test_a_run_goes_on_once_there_is_space_again(workflow, small_disk):
    study, no_space = small_disk
    for at in ("none.f32", "scores.tsv"):
        printed = workflow.run(study, *TARGETS, env=fault(no_space, at), succeeds=False)
        assert "No space left" in printed or "File too large" in printed
        workflow.check(study)
        (study / "ballast").unlink(missing_ok=True)
    workflow.run(study, *TARGETS)
    workflow.check(study)
    assert all((study / target).exists() for target in TARGETS)
    assert not list(study.rglob(".draft*"))
