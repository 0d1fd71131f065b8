"""Compiled code where the install can't be written to."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from deployment.running import ROOT, run

JOB = """
import numpy as np
from connpredict import connectome
series = np.random.default_rng(0).normal(size=(50, 6))
assert np.allclose(connectome(series), np.corrcoef(series.T)[np.tril_indices(6, -1)], atol=1e-5)
"""


@pytest.fixture
def job(tmp_path):
    """A file in the place of each __pycache__ stops even root, as permissions wouldn't."""
    library = tmp_path / "install/connpredict"
    source = ROOT / "workflow/scripts/connpredict"
    shutil.copytree(source, library, ignore=shutil.ignore_patterns("__pycache__"))
    for package in list(library.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    env = {
        "PYTHONPATH": str(library.parent),
        "HOME": str(tmp_path / "home"),
        "XDG_CACHE_HOME": str(tmp_path / "home/.cache"),
        "NUMBA_CACHE_DIR": "",
        "NUMBA_DEBUG_CACHE": "1",
    }
    return lambda: run(sys.executable, "-c", JOB, cwd=tmp_path, env=env)


def test_jobs_that_start_at_once_leave_a_cache_in_the_home_folder(job, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: job(), range(4)))
    printed = job()
    assert f"data loaded from '{tmp_path / 'home'}" in printed
    assert "data saved" not in printed


def test_a_job_runs_with_nowhere_to_cache(job, tmp_path):
    (tmp_path / "home").touch()
    assert "data saved" not in job()
