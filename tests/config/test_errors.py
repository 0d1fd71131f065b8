"""Faults in a config stop the planning, with the cause and the mend."""

import pytest

from connpredict.config.schema import load_schema
from connpredict.errors import InputError
from studies import ROOT, Study, plan_of

SIDE = {"side_info": {"column": "education"}}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return Study(tmp_path_factory.mktemp("study"))


@pytest.mark.parametrize(
    ("analysis", "message"),
    [
        (
            {"modles": ["krr"]},
            "at datasets.d.analyses.a: unknown key 'modles'. Did you mean 'models'",
        ),
        ({"targets": ["iqq"]}, "iqq.*Did you mean 'iq'"),
        ({"targets": "iq"}, "found 'iq'. Write a list"),
        ({"targets": ["iq", "IQ"]}, "iq is listed twice"),
        ({"confounds": ["motion"]}, "motion"),
        ({"models": ["kr"]}, "Did you mean 'krr'"),
        ({"models": ["sml_el"]}, "sml_el needs side information"),
        ({"connectomes": ["tangnet"]}, "Did you mean 'tangent'"),
        ({"connectomes": ["precomputed"]}, "gives no connectomes"),
        ({"atlases": ["other"]}, "isn't among the atlases"),
        ({"frames": ["bin0of5"]}, "from 1 to the number of bins"),
        ({"splits": {"sizes": [[90, 30]]}}, "ask for 120 subjects, and only 100 have iq"),
        ({"splits": {"sizes": [[50, 30]], "folds": 5}}, "Give exactly one"),
        ({"splits": {"table": "none.tsv"}}, "none.tsv"),
        ({"splits": {"leave_out": "site"}, "remove_site": True}, "wholly held out"),
        ({"splits": {"folds": 2, "group": "site"}, "confounds": ["site"]}, "wholly held out"),
        ({**SIDE, "confounds": ["education"]}, "both the side information and a confound"),
        ({**SIDE, "models": ["sml_el"], "splits": {"sizes": [[60, 29]]}}, "or sml_stack"),
        ({"side_info": {"simulate": [0.5]}, "predict": True}, "which new subjects lack"),
        ({"permutations": {"count": 9, "models": ["cpm"]}}, "models that can be tested"),
    ],
)
def test_a_faulty_analysis_is_refused(study, analysis, message):
    with pytest.raises(InputError, match=message) as caught:
        plan_of(study.dataset(analyses={"a": {"targets": ["iq"], **analysis}}), study.folder)
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize(
    ("dataset", "message"),
    [
        ({"timeseries": {"files": {"atlas": "serie/{subject}.npy"}}}, "serie"),
        ({"connectomes": {"files": {"atlas": "{subject}.csv"}}}, "exactly one of bold"),
        ({"structure": {"files": {"atlsa": "{subject}.csv"}}}, "Did you mean 'atlas'"),
        ({"participants": {"tables": ["nowhere.csv"]}}, "nowhere.csv"),
        ({"apply": {"iq": "model.npz"}}, "model.npz doesn't exist"),
        ({"analyses": {"qc": {"targets": ["iq"]}}}, "Choose another"),
        ({"analyses": {"../up": {"targets": ["iq"]}}}, "can't be a name"),
        (
            {"timeseries": {"files": {"atlas": "series/{subject}.npy"}}},
            "the files are of sub-001_1",
        ),
        (
            {"timeseries": {"files": {"atlas": "series/sub-00{subject}_1.npy"}}},
            "91 of 100 participants",
        ),
    ],
)
def test_a_faulty_dataset_is_refused(study, dataset, message):
    with pytest.raises(InputError, match=message):
        plan_of(study.dataset(**dataset), study.folder)


@pytest.mark.parametrize(
    ("analysis", "message"),
    [
        ({"targets": ["sex"], "models": ["krr"]}, "sex is a class.*ridge_classifier"),
        ({"targets": ["iq"], **SIDE}, "sml_el needs 30 or more test subjects"),
        (
            {"targets": ["iq"], "splits": {"folds": 3, "group": "site"}},
            "3 folds need as many groups",
        ),
    ],
)
def test_what_only_the_data_show_is_refused_before_training(study, analysis, message):
    with pytest.raises(InputError, match=message):
        study.analyse(**analysis)


def test_every_block_of_the_schema_is_strict_and_every_key_described():
    def check(node, place):
        if "properties" in node:
            assert node.get("additionalProperties") is False, place
        for key, rule in node.get("properties", {}).items():
            assert rule.get("description"), f"{place}.{key}"
            check(rule, f"{place}.{key}")
        for key in ("items", "additionalProperties"):
            if isinstance(node.get(key), dict):
                check(node[key], place)

    check(load_schema(ROOT / "config/schema"), "")
