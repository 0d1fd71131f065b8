import os

import pytest

from connpredict.errors import InputError
from connpredict.inputs.listing import Listing
from connpredict.inputs.patterns import find_files


def keys(pattern, listing=None):
    runs = find_files(str(pattern), listing or Listing())
    return [(run["subject"], run["session"], run["run"]) for run in runs]


def test_repeated_placeholders_must_agree_and_the_rest_is_literal(write, tmp_path):
    for name in [
        "sub-02/ses-a/sub-02_ses-a_run-1_ts.tsv",
        "sub-01/ses-b/sub-01_ses-b_run-2_ts.tsv",
        "sub-01/ses-b/sub-01_ses-b_run-1_ts.tsv",
        "sub-01/ses-b/sub-02_ses-b_run-3_ts.tsv",
        "sub-01/ses-b/sub-01_ses-b_run-1_desc-other_ts.tsv",
        "sub-01/ses-b/sub-01_ses-b_run-4_ts_tsv",
    ]:
        write(f"my [data] (v1)*/{name}", "")
    pattern = (
        "my [data] (v1)*/sub-{subject}/ses-{session}/sub-{subject}_ses-{session}_run-{run}_ts.tsv"
    )
    assert keys(tmp_path / pattern) == [("01", "b", "1"), ("01", "b", "2"), ("02", "a", "1")]


def test_relative_patterns_and_ids_with_underscores(write, tmp_path, monkeypatch):
    write("CMU_a_01_2.1D", "")
    write("._CMU_a_01_2.1D", "")
    monkeypatch.chdir(tmp_path)
    assert find_files("{subject}_{run}.1D", Listing()) == [
        {"subject": "CMU_a_01", "session": "", "run": "2", "files": {"data": "CMU_a_01_2.1D"}}
    ]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("dta/{subject}/func/ts.csv", "Nothing is named 'dta' in .* which holds data"),
        ("data/{subject}/fnc/ts.csv", "Nothing is named 'fnc' in .*data/a/, which holds func"),
        ("data/{subject}/func/{subject}.csv", "'a.csv' in .*a/func/, which holds ts.csv"),
        ("data/{sub}/func/ts.csv", "has no {subject}"),
    ],
)
def test_no_match_says_where_the_pattern_stopped(write, tmp_path, pattern, message):
    write("data/a/func/ts.csv", "")
    with pytest.raises(InputError, match=message):
        keys(tmp_path / pattern)


def test_a_second_parse_lists_no_folder(write, tmp_path, monkeypatch):
    write("data/a/ts.csv", "")
    for folder in ("data/a", "data"):
        os.utime(tmp_path / folder, (0, 0))
    first = Listing(tmp_path / "cache.json")
    keys(tmp_path / "data/{subject}/ts.csv", first)
    first.save()
    monkeypatch.setattr(os, "listdir", None)
    again = Listing(tmp_path / "cache.json")
    assert keys(tmp_path / "data/{subject}/ts.csv", again) == [("a", "", "")]
