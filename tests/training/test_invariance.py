"""What must not change a prediction."""

import numpy as np
import pandas as pd
import pytest

from connpredict.config.catalog import MODELS

EVERYTHING = {
    "targets": ["iq", "age", "sex"],
    "confounds": ["age"],
    "side_info": {"column": "education"},
    "connectomes": ["tangent", "correlation"],
    "models": list(MODELS),
    "remove_site": True,
    "splits": {"sizes": [[60, 32]], "repeats": 3},
}


def assert_same(first, second, atol=0):
    for key, values in first.items():
        np.testing.assert_allclose(second[key], values, rtol=0, atol=atol, err_msg=str(key))


def test_no_model_sees_the_test_targets(study):
    table = study.table
    is_test = table.family.isin(table.family[64:])
    roles = {
        "split": 0,
        "subject": table.participant_id,
        "role": np.where(is_test, "test", "train"),
    }
    pd.DataFrame(roles).to_csv(study.folder / "splits.csv", index=False)
    table["height"] = np.random.default_rng(0).normal(170, 9, len(table))
    study.save_table()
    analysis = EVERYTHING | {"confounds": ["height"], "splits": {"table": "splits.csv"}}
    before = study.analyse(**analysis)
    table.loc[is_test, ["iq", "age"]] = (
        table.loc[is_test, ["iq", "age"]].to_numpy()[::-1].round() + 9
    )
    table.loc[is_test, "sex"] = table.sex[is_test].map({"male": "female", "female": "male"})
    study.save_table()
    after = study.analyse(**analysis)
    assert {key.model for key in before.results} == set(MODELS)
    assert_same(before.predicted, after.predicted)
    for key, series in before.results.items():
        assert (series.observed[0] != after.results[key].observed[0]).mean() > 0.9


def test_threads_blocks_and_row_order_change_nothing(study):
    first = study.analyse(**EVERYTHING)
    study.table = study.table.sample(frac=1, random_state=0)
    study.save_table()
    second = study.analyse(threads=2, splits_per_job=1, **EVERYTHING)
    assert len(second.blocks) > len(first.blocks)
    assert_same(first.predicted, second.predicted)
    pd.testing.assert_frame_equal(first.summary, second.summary, check_exact=True)


@pytest.mark.parametrize("model", ["sml_el", "average", "krr", "sml_stack"])
def test_other_targets_models_and_selections_change_nothing(study, model):
    alone = study.analyse(**EVERYTHING | {"targets": ["iq"], "models": [model]})
    more = {"models": ["bml_el", model, "ridge_classifier"], "frames": ["high50", "all"]}
    assert_same(alone.predicted, study.analyse(**EVERYTHING | more).predicted, atol=1e-8)
