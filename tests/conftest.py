from pathlib import Path

import numpy as np
import pytest
from scipy.io import loadmat

from studies import Study

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def real_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the real data aren't at ../shared/data")
    return SHARED_DATA


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path)


@pytest.fixture(scope="session")
def abide_series(real_data):
    """Sixty real runs that have no dead region."""
    paths = sorted((real_data / "abide/rois_cc200").iterdir())[::8]
    runs = (np.loadtxt(path) for path in paths)
    return [run for run in runs if np.ptp(run, axis=0).all()][:60]


@pytest.fixture(scope="session")
def hcp_sample(real_data):
    """Each subject's frames × regions and streamline counts."""
    return {
        folder.name: (
            loadmat(folder / "TC_rsfMRI_REST1_LR.mat")["tc"].T,
            loadmat(folder / "DTI_CM.mat")["sc"],
        )
        for folder in sorted((real_data / "hcp_sample").iterdir())
    }
