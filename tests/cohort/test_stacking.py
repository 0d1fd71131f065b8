import shutil

import numpy as np
import pytest

from connpredict import connectome
from connpredict.cohort.store import Cohort
from connpredict.errors import InputError
from studies import Analysed, Study, plan_of, stack


def stacked(study, **keys):
    paths = stack(plan_of(study.dataset(**keys), study.folder), study.folder)
    return Cohort(paths["cohorts"]["atlas"]["none"])


def kill(study, subject, region, value):
    series = np.load(study.series(subject))
    series[:, region] = value
    np.save(study.series(subject), series)


def test_a_region_dead_in_many_is_dropped_and_one_dead_in_few_excludes_them(study):
    for subject in study.table.participant_id[:6]:
        kill(study, subject, 2, 0.1)
    kill(study, "sub-050", 7, np.nan)
    cohort = stacked(study)
    region, run = cohort.exclusions
    assert (region.region, region.reason) == ("3", "region 3 is dead in 6 of 100 subjects")
    assert run.subject == "sub-050"
    assert "region 8" in run.reason
    assert len(cohort.runs) == 99
    expected = np.delete(np.load(study.series("sub-001")), 2, axis=1)
    np.testing.assert_allclose(
        connectome(cohort.read(cohort.runs[0])), connectome(expected), atol=1e-6
    )


def test_one_scan_under_two_ids_excludes_both(study):
    shutil.copy(study.series("sub-001"), study.series("sub-009"))
    cohort = stacked(study)
    assert [exclusion.subject for exclusion in cohort.exclusions] == ["sub-001", "sub-009"]
    assert "identical data are filed under sub-001, sub-009" in cohort.exclusions[0].reason
    assert len(cohort.runs) == 98


def test_a_copied_session_counts_once(tmp_path):
    study = Study(tmp_path, subjects=8, sessions=2)
    shutil.copy(study.series("sub-001", 1), study.series("sub-001", 2))
    (exclusion,) = stacked(study).exclusions
    assert (exclusion.subject, exclusion.session) == ("sub-001", "2")


def test_a_cohort_that_is_mostly_unreadable_stops_unless_allowed(study):
    for subject in study.table.participant_id[:60]:
        study.series(subject).write_bytes(b"not an array")
    with pytest.raises(InputError, match="60 of 100 subjects have no usable data"):
        stacked(study)
    assert len(stacked(study, allow_missing=True).runs) == 40


def test_a_short_run_leaves_every_selection_and_is_told_the_length_it_needs(study):
    np.save(study.series("sub-004"), np.load(study.series("sub-004"))[:45])
    done = study.analyse(targets=["age"], connectomes=["correlation"], frames=["all", "bins5"])
    (exclusion,) = done.exclusions
    assert exclusion.subject == "sub-004"
    assert "45 frames, and the selection bin5of5 needs a run of 50" in exclusion.reason
    assert {len(values) for values in done.predicted.values()} == {99}
    with pytest.raises(InputError, match=r"no run is left.*needs a run of 200"):
        study.analyse(targets=["age"], frames=["bins20"])


def test_finished_connectomes_give_what_their_time_series_give(study):
    analysis = {"targets": ["age"], "splits": {"folds": 3}}
    (expected,) = study.analyse(connectomes=["correlation"], **analysis).predicted.values()
    subjects = study.table.participant_id[::-1]
    matrices = [np.corrcoef(np.load(study.series(subject)).T).ravel() for subject in subjects]
    np.savetxt(study.folder / "netmats.txt", matrices)
    (study.folder / "ids.txt").write_text("\n".join(subjects))
    dataset = study.dataset(analyses={"a": analysis})
    del dataset["timeseries"]
    dataset["connectomes"] = {"files": {"atlas": "netmats.txt"}, "ids": "ids.txt"}
    ((key, predicted),) = Analysed(dataset, study.folder).predicted.items()
    assert key.connectome == "precomputed"
    np.testing.assert_allclose(predicted, expected, atol=1e-3)
