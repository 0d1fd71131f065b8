"""One run of all presets together, scaled down."""

import re

import pytest

from connpredict.config.selections import expand_selections
from connpredict.figures.folders import analysis_sheets, dataset_sheets
from presets.cohorts import REGIONS, place_atlases
from presets.scaling import merged, scaled_down
from studies import ROOT, read

DATASETS = merged()["datasets"]
ANALYSES = [(name, analysis) for name, own in DATASETS.items() for analysis in own["analyses"]]
# One for each kind of source. To draw the others' hundred figures would double the time.
REPORTED = ("hcp_netmats", "abide", "hcp_aging")
TABLES = [
    *("summary.tsv", "aomic/exclusions.tsv"),
    *("hcp_young_adult/exclusions.tsv", "hcp_young_adult/qc/runs.tsv"),
    "hcp_young_adult/behaviour/predictions.tsv.gz",
]


@pytest.fixture(scope="module")
def results(laboratory, tmp_path_factory):
    directory = tmp_path_factory.mktemp("all_presets")
    place_atlases(directory)
    wanted = [*TABLES, *(f"{dataset}/report.html" for dataset in REPORTED)]
    laboratory.run(directory, *(f"results/{path}" for path in wanted))
    return directory / "results"


def predicted(results, dataset, analysis, target):
    table = read(results / dataset / analysis / "predictions.tsv.gz")
    return table[table.target == target]


def figures_of(results, folder):
    """The names of those that are drawn, or else of those that the folder's tables would give."""
    dataset, analysis, *_ = folder.split("/")
    own = results / folder
    if dataset in REPORTED:
        return {path.stem for path in own.glob("figures/*.png")}
    tables = {path.stem: path for path in [*own.glob("*.tsv"), *own.glob("qc/*.tsv")]}
    tables |= {"sites": own / "site_scores.tsv", "qcfc": own / "qc/qcfc_histogram.tsv"}
    return {sheet.name for sheet in (analysis_sheets if analysis else dataset_sheets)(tables)}


def test_one_table_holds_every_analysis_of_every_dataset(results):
    summary = read(results / "summary.tsv")
    assert set(zip(summary.dataset, summary.analysis, strict=True)) == set(ANALYSES)
    assert summary.r2.fillna(summary.balanced_accuracy).notna().all()


@pytest.mark.parametrize(("dataset", "analysis"), ANALYSES)
def test_an_analysis_scores_all_that_its_preset_names(results, dataset, analysis):
    summary = read(results / dataset / analysis / "summary.tsv")
    preset = DATASETS[dataset]["analyses"][analysis]
    small = scaled_down("")["datasets"][dataset]["analyses"][analysis]
    assert set(summary.model) - {"sml_el_shuffled"} == set(preset["models"])
    assert set(summary.frames) == set(expand_selections(small.get("frames", ["all"])))
    assert summary.target.nunique() == len(small["targets"])
    if bold := DATASETS[dataset].get("bold"):
        assert set(summary.atlas) == set(preset.get("atlases", bold["atlases"]))
        assert set(summary.denoise) == set(preset.get("denoise", bold["denoise"]))


def test_the_manual_names_figures_that_the_presets_give(results):
    manual = (ROOT / "docs/papers.md").read_text()
    rows = re.findall(r"^\|[^|]+\| `(\w+/(?:\w+/)?)` \|([^|]+)\|$", manual, re.MULTILINE)
    assert {folder for folder, _ in rows} >= {f"{dataset}/{own}/" for dataset, own in ANALYSES}
    for folder, names in rows:
        assert set(re.findall("`(.+?)`", names)) <= figures_of(results, folder), folder


def test_netmats_takes_one_subject_of_each_family(results, laboratory):
    families = laboratory.tables["hcp_netmats"].set_index("Subject").Family_ID
    tested = predicted(results, "hcp_netmats", "sample_sizes", "CogTotalComp_AgeAdj").subject
    assert families[tested.unique()].is_unique


def test_aomic_loses_only_those_without_a_scan_or_a_value(results):
    exclusions = read(results / "aomic/exclusions.tsv")
    assert set(exclusions.subject) == {"sub-0001", "sub-0002", "sub-0003"}
    assert list(exclusions.reason[exclusions.subject == "sub-0003"]) == [
        "not used for BMI: no value for BMI"
    ]


def test_abide_drops_the_stray_column_and_the_code_for_missing(results):
    assert list(read(results / "abide/qc/regions.tsv").region) == list(range(1, REGIONS + 1))
    assert predicted(results, "abide", "simulated_side", "FIQ").observed.min() >= 80


def test_young_adult_keeps_families_together(results, laboratory):
    table = laboratory.tables["hcp_young_adult"].set_index("Subject")
    tested = predicted(results, "hcp_young_adult", "behaviour", "PicSeq_Unadj")
    assert set(tested.subject) == set(table.index[2:])
    assert set(tested.groupby(tested.subject.map(table.Family_ID)).split.nunique()) == {1}


def test_a_subject_without_structure_is_lost_to_that_analysis_alone(results, laboratory):
    last = laboratory.tables["hcp_young_adult"].Subject.iloc[-1]
    exclusions = read(results / "hcp_young_adult/exclusions.tsv")
    scopes = {"analysis structure_removed", "measure structure_function"}
    assert set(exclusions.scope[exclusions.subject == last]) == scopes


def test_aging_trims_its_runs_and_tells_a_code_from_an_age(results, laboratory):
    runs = read(results / "hcp_aging/qc/runs.tsv")
    assert (set(runs.frames_total), set(runs.frames_kept)) == ({440}, {439})
    tested = predicted(results, "hcp_aging", "traits", "sex").subject
    assert set(tested) == set(laboratory.tables["hcp_aging"].src_subject_id[2:])
