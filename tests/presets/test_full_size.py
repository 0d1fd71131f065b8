"""What scaling down would hide: every column, and whether the real cohorts fill the splits."""

import csv

import pytest

from connpredict.config.columns import check_columns
from connpredict.config.datasets import resolve_dataset
from connpredict.config.schema import checked, load_schema
from connpredict.inputs.participants import Participants
from presets.cohorts import HCP_SCORES
from presets.scaling import PRESETS, merged
from studies import ROOT

AOMIC_SCANNED = 881
ABIDE_IN_PAPER = 442


def resolved(name, paths=PRESETS, **keys):
    config = checked(merged(paths), load_schema(ROOT / "config/schema"))
    return resolve_dataset(name, config["datasets"][name] | keys)


def largest_split(analysis):
    return max(map(sum, analysis["splits"]["sizes"]))


def test_every_preset_is_tested():
    assert set((ROOT / "config").glob("*.yaml")) == {*PRESETS, ROOT / "config/config.yaml"}


def test_young_adult_needs_no_structural_matrices():
    dataset = resolved("hcp_young_adult", [ROOT / "config/hcp_young_adult.yaml"])
    behaviour = dataset["analyses"]["behaviour"]
    assert "structure" not in dataset
    assert (len(behaviour["targets"]), len(behaviour["frames"])) == (25, 233)


@pytest.mark.parametrize("name", ["hcp_young_adult", "hcp_aging"])
def test_all_hcp_targets_and_confounds_are_in_the_tables(laboratory, name):
    dataset = resolved(name, **laboratory.roots[name])
    participants = Participants(dataset["participants"])
    for analysis in dataset["analyses"].values():
        check_columns(analysis, participants, participants.subjects, has_images=True)
        assert {target["column"] for target in analysis["targets"]} <= {*laboratory.tables[name]}


def test_the_simulated_headers_are_the_real_ones(laboratory, real_data):
    def header(path, delimiter=","):
        with (real_data / path).open(encoding="utf-8-sig", errors="replace") as stream:
            return set(next(csv.reader(stream, delimiter=delimiter)))

    tables = laboratory.tables
    assert set(tables["aomic"]) == header("tables/aomic_id1000_participants.tsv", "\t")
    assert set(tables["abide"]) <= header("abide/Phenotypic_V1_0b_preprocessed1.csv")
    unrestricted = header("tables/hcp_unrestricted_header.csv")
    assert set(HCP_SCORES) <= unrestricted
    dictionary = real_data / "tables/HCP_S1200_DataDictionary_April_20_2018.csv"
    with dictionary.open(encoding="latin-1") as stream:
        described = {row["columnHeader"] for row in csv.DictReader(stream)}
    assert set(tables["hcp_young_adult"]) <= unrestricted | described


def test_the_real_aomic_table_fills_the_splits_whoever_was_scanned(real_data):
    dataset = resolved("aomic")
    table = str(real_data / "tables/aomic_id1000_participants.tsv")
    participants = Participants(dataset["participants"] | {"tables": [table]})
    education = participants.ordered("education_level")
    assert (len(education), set(education.values())) == (928, {0, 1})
    assert min(participants.column("BMI").values()) > 10
    for analysis in dataset["analyses"].values():
        for target in analysis["targets"]:
            lacking = 928 - len(participants.column(target["column"]))
            assert largest_split(analysis) <= AOMIC_SCANNED - lacking


def test_the_real_abide_table_fills_the_splits(real_data):
    dataset = resolved("abide")
    table = str(real_data / "abide/Phenotypic_V1_0b_preprocessed1.csv")
    participants = Participants(dataset["participants"] | {"tables": [table]})
    (analysis,) = dataset["analyses"].values()
    columns = [*(target["column"] for target in analysis["targets"]), participants.motion]
    assert [len(participants.column(column)) for column in columns] == [493, 530, 530]
    assert largest_split(analysis) <= ABIDE_IN_PAPER
