"""Files that release 0.1.0 wrote, from simulated data. They must open as they are, for good."""

from pathlib import Path

import numpy as np
import pandas as pd

from connpredict.images.stored import read_subject
from connpredict.inputs.participants import Participants
from connpredict.prediction.apply import apply_model
from connpredict.prediction.saved import SavedModel
from images.synthetic import blocks, confound_table, means, noise
from studies import dataset_in, plan_of, read, stack

VERSION1 = Path(__file__).parent / "version1"


def test_a_version_1_model_predicts_what_it_did(tmp_path):
    plan = plan_of(dataset_in(VERSION1), tmp_path)
    rows, _ = apply_model(
        SavedModel.load(VERSION1 / "model.npz"),
        stack(plan, tmp_path),
        Participants(plan.settings["participants"]),
        {"recode": {}, "structure_weights": "given", "simulated": False},
        threads=1,
    )
    expected = read(VERSION1 / "predictions.tsv")
    pd.testing.assert_frame_equal(pd.DataFrame(rows)[expected.columns], expected, atol=1e-4)


def test_version_1_time_series_open_whole():
    stored = read_subject(VERSION1 / "sub-01.npz")
    assert (stored.subject, stored.labels) == ("01", {"blocks": ["2", "3", "10", "40"]})
    run = stored.runs["a", "1"]
    np.testing.assert_allclose(run.signals["blocks"], means(noise(20), blocks()), rtol=1e-6)
    np.testing.assert_array_equal(run.coverage["blocks"], 1)
    pd.testing.assert_frame_equal(pd.DataFrame(run.confounds), confound_table(20))
    assert (run.tr, run.tr_source) == (2, "header")
    assert "cut short" in stored.runs["a", "2"]
