import json

import numpy as np
import pandas as pd
import pytest

from connpredict.archives import read_archive, write_archive
from connpredict.errors import InputError
from connpredict.inputs.participants import Participants
from connpredict.prediction.apply import apply_model
from connpredict.prediction.final import FinalTrainer
from connpredict.prediction.saved import SavedModel
from studies import Study, plan_of, stack

SETTINGS = {"recode": {}, "structure_weights": "given", "simulated": False}
PLAIN = {
    "targets": ["iq"],
    "side_info": {"column": "education"},
    "connectomes": ["tangent", "correlation"],
    "models": ["bml_stack", "sml_stack"],
    "splits": {"folds": 2},
}
ELABORATE = PLAIN | {
    "confounds": ["age", "sex"],
    "frames": ["random50", "bin2of3"],
    "stack": ["connectomes", "frames"],
    "remove_structure": True,
    "remove_site": True,
}


def train(study, analysis, n_new=35):
    study.table["iq"] = study.table.iq.where(study.table.index >= n_new)
    study.save_table()
    done = study.analyse(**analysis)
    settings = SETTINGS | {"seed": 0, "min_frames": 10}
    trainer = FinalTrainer(done.design, done.analysis, done.participants, settings)
    trainer.train(done.sources, 1)
    trainer.model.save(study.folder / "model.npz")
    return pd.DataFrame(trainer.rows), SavedModel.load(study.folder / "model.npz")


def apply(model, study, **keys):
    plan = plan_of(study.dataset(**keys), study.folder)
    participants = Participants(plan.settings["participants"])
    settings = SETTINGS | {"recode": plan.settings["participants"]["recode"]}
    rows, exclusions = apply_model(model, stack(plan, study.folder), participants, settings, 1)
    return pd.DataFrame(rows).set_index(["model", "subject"]), exclusions


@pytest.mark.parametrize("analysis", [PLAIN, ELABORATE])
def test_a_saved_model_predicts_each_subject_as_it_did_alone_or_in_a_batch(study, analysis):
    new, model = train(study, analysis)
    new = new.set_index(["model", "subject"])[["predicted", "low", "high"]]
    assert new.predicted.std() > 1
    batch, _ = apply(model, study)
    np.testing.assert_allclose(batch.loc[new.index, new.columns], new, atol=1e-4)
    for row in (3, 20):  # alone, a subject has one level of education, of site and of sex
        study.table.iloc[[row]].to_csv(study.folder / "participants.tsv", sep="\t", index=False)
        alone, _ = apply(model, study)
        np.testing.assert_allclose(alone.predicted, batch.predicted[alone.index], rtol=1e-12)
        assert len(alone) == 2


def test_sml_el_predicts_a_batch_and_refuses_a_few(study):
    truth = study.table.iq[:35].copy()
    analysis = PLAIN | {"models": ["sml_el"], "connectomes": ["tangent"]}
    new, _ = train(study, analysis)
    assert new.subject.tolist() == study.table.participant_id[:35].tolist()
    assert np.corrcoef(new.predicted, truth)[0, 1] > 0.2
    with pytest.raises(InputError, match="or sml_stack"):
        train(Study(study.folder), analysis, n_new=5)


def test_a_saved_model_holds_nothing_of_any_subject(study):
    train(study, ELABORATE)
    about, arrays = read_archive(study.folder / "model.npz")
    assert "sub-0" not in json.dumps(about)
    assert {array.shape for array in arrays.values()} == {(120,), (16, 16)}


def test_subjects_with_a_dead_region_or_an_unknown_value_are_excluded(study):
    _, model = train(study, PLAIN)
    study.table.loc[0, "education"] = "other"
    study.save_table()
    series = np.load(study.series("sub-002"))
    np.save(study.series("sub-002"), series * (np.arange(16) != 4))
    predicted, exclusions = apply(model, study)
    assert predicted.groupby("model").size().to_dict() == {"bml_stack": 99, "sml_stack": 98}
    assert sorted(exclusion.subject for exclusion in exclusions) == ["sub-001", "sub-002"]


def test_data_that_were_made_differently_are_refused(study, tmp_path):
    _, model = train(study, PLAIN)
    with pytest.raises(InputError, match="the atlas differs"):
        apply(model, Study(tmp_path / "coarser", subjects=8, regions=12))
    with pytest.raises(InputError, match="preprocessing is named None"):
        apply(model, study, preprocessing="with gsr")
    recode = {"education": {"low": 0, "medium": 1, "high": 2}}
    with pytest.raises(InputError, match="needs education as one of high, low, medium"):
        apply(model, study, participants={"tables": ["participants.tsv"], "recode": recode})
    for subject in study.table.participant_id:
        table = pd.DataFrame(
            np.load(study.series(subject)), columns=[f"#{16 - i}" for i in range(16)]
        )
        table.to_csv(study.folder / f"series/{subject}.tsv", sep="\t", index=False)
    with pytest.raises(InputError, match="the region order differs"):
        apply(model, study, timeseries={"files": {"atlas": "series/{subject}.tsv"}})


def test_other_files_and_later_formats_are_refused(tmp_path):
    np.savez(tmp_path / "pickled.npz", about=np.array({"a": 1}))
    with pytest.raises(InputError, match="connpredict didn't write it"):
        SavedModel.load(tmp_path / "pickled.npz")
    write_archive(tmp_path / "later.npz", {"format": "connpredict model", "version": 99}, {})
    with pytest.raises(InputError, match="Upgrade connpredict"):
        SavedModel.load(tmp_path / "later.npz")
