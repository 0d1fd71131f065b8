import json

import numpy as np
import pytest
import yaml

from connpredict.errors import InputError
from connpredict.inputs.participants import Participants
from connpredict.inputs.sentinels import find_sentinels
from connpredict.limits import LIMITS


@pytest.fixture
def read(write):
    """The settings pass through YAML and JSON, as they do in the workflow."""

    def read(*tables, settings="{}"):
        paths = [write(f"table{n}.csv", table) for n, table in enumerate(tables)]
        block = json.loads(json.dumps(yaml.safe_load(settings)))
        return Participants({"tables": paths, "id": "id", **block})

    return read


def with_x(*values):
    return "id,x\n" + "".join(f"s{n:02},{value}\n" for n, value in enumerate(values))


def test_tables_are_stacked_and_joined(read):
    people = read("id,iq\n02,90\n01,110", "IQ,ID\n95,03", "id,age\n3,30\nsub-01,10\n04,40")
    assert people.subjects == ["01", "02", "03", "04"]
    assert people.column("iq") == {"01": 110, "02": 90, "03": 95}
    assert people.column("Age") == {"01": 10, "03": 30, "04": 40}
    assert people.find_column("AGE") == "age"
    with pytest.raises(InputError, match=r"no column 'agee'. Did you mean 'age'"):
        people.column("agee")


def test_rows_that_are_nobody_are_passed_over(read):
    table = "id,x\nThe subject's ID,Score in points\n999,1\n,2\nnone,3\n7,999\nMean,2"
    people = read(table, settings="missing: [none, 999]")
    assert people.subjects == ["7", "999"]
    assert people.column("x") == {"999": 1}


def test_a_repeated_id_must_agree_with_itself(read):
    assert read("id,x,y\n01,1,\nsub-01,1.0,5").column("y") == {"01": 5}
    for tables in (["id,x,y\n01,1,\n01,2,5"], ["id,x,y\n01,1,", "id,y,x\n01,5,2"]):
        with pytest.raises(InputError, match="both have the ID 01, and differ in 'x'"):
            read(*tables)
    with pytest.raises(InputError, match="give 01 different values for 'x'"):
        read("id,x\n01,1", "id,x,y\n01,2,5").column("x")


def test_ids_match_across_spellings_unless_that_is_ambiguous(read):
    people = read("id,x\nsub-01,1\n50002,1\n3.0,1\n7,1\n07,0\nAb,1", settings="keep: {x: [1]}")
    names = ["01", "sub-01", "1", "sub-0050002", "003", "7", "ab", "07", "9"]
    expected = ["sub-01", "sub-01", "sub-01", "50002", "3.0", "7", "Ab", None, None]
    assert [people.match(name) for name in names] == expected
    with pytest.raises(InputError, match="'007' could mean any of 07, 7"):
        people.match("007")
    assert people.match_all(["01", "sub-01", "9"]) == {"01": "sub-01", "sub-01": "sub-01"}
    with pytest.raises(InputError, match="'01' and '1' could both mean sub-01"):
        people.match_all(["01", "1"])


def test_keep_by_value_and_range_quotes_no_value(read):
    table = "id,dx,age,smokes\na,2.0,40,No\nb,1,20,no\nc,2,40.5,no\nd,2,-9999,no\ne,2,18,yes"
    rules = "{missing: [-9999], keep: {dx: [2], age: {min: 18, max: 40}, smokes: [no]}}"
    people = read(table, settings=rules)
    assert people.subjects == ["a"]
    assert people.column("age") == {"a": 40}
    assert sorted(exclusion.subject for exclusion in people.left_out) == ["b", "c", "d", "e"]
    assert not any(c.isdigit() for exclusion in people.left_out for c in exclusion.reason)


@pytest.mark.parametrize(
    ("values", "settings", "expected"),
    [
        (["1", "n/a", "NA", "", "NaN", "2.5"], "{}", [1, 2.5]),
        (["0", "21", "-9999.0"], "missing: [-9999, {X: 0}]", [21]),
        (["yes", "No", "no"], "recode: {x: {no: 0, yes: 1}}", [1, 0, 0]),
        (["1", "2.0", "3"], "recode: {x: {1: male, 2: female, 3: null}}", ["male", "female"]),
        (["1", "2"], "recode: {x: {1: 2, 2: 1}}", [2, 1]),
        (["1", "2", "999"], "recode: {x: {999: 999}}", [1, 2, 999]),
        (["male", "Male", "male.", "male", "f"], "{}", ["male"] * 4 + ["f"]),
        (["3T", "7T", "None"], "{}", ["3T", "7T", "None"]),
    ],
)
def test_column_values(read, values, settings, expected):
    assert list(read(with_x(*values), settings=settings).column("x").values()) == expected


@pytest.mark.parametrize(
    ("values", "settings", "message"),
    [
        ([90, 110, -9999, 999], "{}", "holds -9999, 999, far outside"),
        ([90, "inf"], "{}", "infinite for s01"),
        ([90, 110, "refused"], "{}", r"the text 'refused' \(s02\)"),
        ([90, 110, 100, "?", "?", "?", "?"], "{}", r"the text '\?'"),
        ([1.5, "(2.5)", "(0.5)"], "{}", "but also the text"),
        ([f"{n} years" for n in range(20)], "{}", "but also the text"),
        (["low", "high", "hihg"], "recode: {x: {low: 0, high: 1}}", "'hihg'"),
        (["low", "high"], "recode: {x: {1: 0}}", "none of the values under"),
        (["control"], "keep: {x: [contrl]}", "Did you mean 'control'"),
        (["a"], "keep: {x: {max: 1}}", "min and max don't apply"),
        ([20, 30, -9999], "keep: {x: {max: 40}}", "holds -9999"),
        ([2], "keep: {x: {max: 1}}", "leaves nobody"),
        (["", "n/a"], "{}", "no value for any subject"),
        ([1], "id: subject", "no column 'subject'.* participants: id"),
    ],
)
def test_faulty_columns_are_refused(read, values, settings, message):
    with pytest.raises(InputError, match=message):
        read(with_x(*values), settings=settings).column("x")


@pytest.mark.parametrize(
    ("values", "sentinels"),
    [
        ([1, 2, 9], [9]),
        ([1, 2, 3, 4, 5, 97, 98, 99], [97, 98, 99]),
        ([70, 88, 99, 999], [999]),
        ([-1, 70, 150], [-1]),
        ([-9999, 0, 20_000, 150_000], [-9999]),
        ([-999, -2.5, 2.5], [-999]),
        ([0, 0, 0, *range(16, 40)], [0]),
        ([0, *range(25, 70)], []),
        ([-1, 0, 1], []),
        ([-1, 1], []),
        ([0, 0, 0, 5, 10], []),
        ([500, 999, 800], []),
        ([99, 110, 112], []),
    ],
)
def test_sentinels(values, sentinels):
    assert find_sentinels(values) == sentinels


def test_ordinary_scores_are_never_taken_for_sentinels():
    rng = np.random.default_rng(0)
    for _ in range(500):
        scores = rng.normal(rng.choice([0, 5, 50, 100, 900]), rng.choice([2, 15, 100]), 60).round()
        assert find_sentinels(scores.tolist()) == []


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["Medium", "low", "HIGH"], [1, 0, 2]),
        (["low", "high"], [0, 1]),
        (["yes", "no"], [1, 0]),
        (["36+", "8-12", "22-25"], [2, 0, 1]),
        ([12, 9], [12, 9]),
    ],
)
def test_ordered(read, values, expected):
    assert list(read(with_x(*values)).ordered("x").values()) == expected


def test_text_without_an_order_asks_for_recode(read):
    with pytest.raises(InputError, match=r"no clear order.*recode"):
        read(with_x("school", "college", "trade")).ordered("x")


def test_sites_and_families_are_found_by_name(read):
    table = "id,SITE_ID,Family_ID,fd\na,1,5_6,0.1\nb,999,56,0.2\nc,1.0,,0.3"
    people = read(table, settings="{one_per: family, motion: FD}")
    assert (people.site, people.family, people.one_per, people.motion) == (
        "SITE_ID",
        "Family_ID",
        "Family_ID",
        "fd",
    )
    assert people.labels("Family_ID") == {"a": "5_6", "b": "56"}
    assert people.labels("SITE_ID") == {"a": "1.0", "b": "999", "c": "1.0"}
    assert read(table, settings="site: false").site is None
    assert read("id,site\na,").site is None


def test_too_many_subjects(read, monkeypatch):
    monkeypatch.setitem(LIMITS, "subjects", 2)
    with pytest.raises(InputError, match="3 subjects, and the limit is 2"):
        read(with_x(1, 2, 3))


def test_abide_and_aomic(real_data):
    abide = Participants(
        {
            "tables": [real_data / "abide/Phenotypic_V1_0b_preprocessed1.csv"],
            "id": "FILE_ID",
            "missing": [-9999, "no_filename"],
            "keep": {"DX_GROUP": [2]},
        }
    )
    assert (len(abide.subjects), len(abide.left_out), abide.site) == (530, 505, "SITE_ID")
    assert len(abide.column("FIQ")) == 493
    table = real_data / "tables/aomic_id1000_participants.tsv"
    aomic = Participants({"tables": [table], "id": "participant_id"})
    assert set(aomic.ordered("education_level").values()) == {0, 1, 2}
    assert len(aomic.column("IST_memory")) > 900
    with pytest.raises(InputError, match="'BMI' holds 0"):
        aomic.column("BMI")
