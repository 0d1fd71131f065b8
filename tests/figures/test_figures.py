import numpy as np
import pandas as pd
import pytest
from PIL import Image

from connpredict.config.selections import expand_selections
from connpredict.figures.folders import analysis_sheets, dataset_sheets
from connpredict.figures.sheets import draw, table_of
from connpredict.figures.tables import read_results
from connpredict.figures.writing import write_figures
from connpredict.tsv import write_records
from figures.synthetic import (
    KEY,
    ODD_NAME,
    against_all_frames,
    result,
    results,
    write_analysis,
    write_cohort,
    write_patterns,
)

STYLE = {"dpi": 50, "font_size": 8}
FRAMES = expand_selections(["all", "bins3", "pairs3", "high10", "high50", "low10", "low50"])
SEMI_BLIND = {"side_info": ["0.3", "0.5"], "model": ["side_only", "sml_el"]}


def sheets_of(folder, rows, **tables):
    paths = write_analysis(folder, rows, against_all_frames(rows), **tables)
    return {sheet.name: sheet for sheet in analysis_sheets(paths)}


def drawn(sheet):
    return draw(sheet, table_of(sheet))


def words_of(sheet):
    return " ".join(" ".join(text.get_text() for text in drawn(sheet).texts).split())


@pytest.mark.parametrize(
    ("levels", "kinds"),
    [
        ({}, set()),
        (SEMI_BLIND, {"by_side_info"}),
        ({"atlas": ["a", "b"], "sizes": [(90, 50), (200, 50)]}, {"by_atlas", "by_sample_size"}),
        ({"denoise": ["24p", "36p"]}, {"by_denoising"}),
        ({"frames": FRAMES}, {"bins", "bin_pairs", "thresholds"}),
        ({"frames": ["high10", "low10"]}, {"thresholds"}),
    ],
)
def test_figures_follow_what_the_analysis_varies(tmp_path, levels, kinds):
    expected = {f"{kind}-{version}" for kind in kinds | {"by_model"} for version in ("r2", "r")}
    assert set(sheets_of(tmp_path, results(**levels))) == expected


def test_targets_with_different_numbers_of_subjects_are_not_a_sample_size_curve(tmp_path):
    rows = results(target=["a"]) + results(target=["b"], sizes=[(250, 80)])
    assert set(sheets_of(tmp_path, rows)) == {"by_model-r2", "by_model-r"}


def test_classes_get_both_accuracies(tmp_path):
    sheets = sheets_of(tmp_path, results(model=["ridge_classifier"]))
    assert set(sheets) == {"by_model-accuracy", "by_model-balanced_accuracy"}


def test_brain_r_is_beside_every_r2_and_says_what_it_is_adjusted_for(tmp_path):
    rows = [
        row | {"brain_r_adjusted_for": "site, motion"}
        for row in results(frames=FRAMES, atlas=["a", "b"])
    ]
    with_r2 = [sheet for sheet in sheets_of(tmp_path, rows).values() if sheet.version == "r2"]
    assert len(with_r2) == 5
    for sheet in with_r2:
        assert [panel.table["metric"].iloc[0] for panel in sheet.panels[:2]] == ["r2", "brain_r"]
        assert "adjusted for site and motion" in words_of(sheet)


def test_written_tables_hold_the_input_numbers(tmp_path):
    paths = write_analysis(tmp_path, results(**SEMI_BLIND))
    write_figures(tmp_path / "figures", analysis_sheets(paths), STYLE)
    assert len(list((tmp_path / "figures").iterdir())) == 4 * 3
    summary = read_results(paths["summary"]).set_index(["side_info", "model"])
    table = read_results(tmp_path / "figures/by_side_info-r2.tsv").dropna(subset="value")
    assert len(table) == 4 + 4 + 2
    for row in table.itertuples():
        source = summary.loc[row.side_info, row.model]
        ends = [f"{row.metric}{suffix}" for suffix in ("", "_low", "_high")]
        assert [row.value, row.low, row.high] == list(source[ends])
    assert np.allclose(table["observed"].dropna(), 0.5**2)


def test_points_stand_at_their_sample_size(tmp_path):
    rows = results(sizes=[(1000, 80), (90, 80), (200, 80)])
    axes = drawn(sheets_of(tmp_path, rows)["by_sample_size-r"]).axes[0]
    assert [tick.get_text() for tick in axes.get_xticklabels()] == ["90/80", "200/80", "1000/80"]
    assert np.allclose(
        axes.lines[0].get_xydata(), [[0, rows[1]["r"]], [1, rows[2]["r"]], [2, rows[0]["r"]]]
    )


def test_points_stand_beside_their_model(tmp_path):
    rows = results(target=["a", "b"], model=["krr", "cpm"])
    axes = drawn(sheets_of(tmp_path, rows)["by_model-r"]).axes[0]
    labels = {text.get_position()[1]: text.get_text() for text in axes.texts}
    dots = sorted((y, x) for line in axes.lines[:2] for x, y in line.get_xydata())
    assert list(labels.values()) == ["a", "krr", "cpm", "b", "krr", "cpm"]
    assert [labels[y] for y, _ in dots] == [row["model"] for row in rows]
    assert np.allclose([x for _, x in dots], [row["r"] for row in rows])


def test_heat_map_has_single_bins_on_the_diagonal_and_all_frames_in_the_corner(tmp_path):
    scores = dict.fromkeys(FRAMES, 0.5) | {"bin2of3": 0.1, "bin1and3of3": 0.9, "all": 0.51}
    rows = [result(frames=name, r=value) for name, value in scores.items()]
    axes = drawn(sheets_of(tmp_path, rows)["bin_pairs-r"]).axes[0]
    expected = [[0.5, np.nan, 0.51], [0.5, 0.1, np.nan], [0.9, 0.5, 0.5]]
    np.testing.assert_array_equal(axes.images[0].get_array().filled(np.nan), expected)
    less, equal, greater = (marks.get_offsets().tolist() for marks in axes.collections)
    assert (less, len(equal), greater) == ([[2, 2]], 4, [[1, 3]])


def test_many_targets_are_paged_and_none_is_lost(tmp_path):
    targets = [f"t{number}" for number in range(25)]
    sheets = sheets_of(tmp_path, results(target=targets, frames=["all", "bin1of2", "bin2of2"]))
    pages = [sheet for name, sheet in sheets.items() if name.startswith("bins-r2")]
    assert [page.name for page in pages[:2]] == ["bins-r2", "bins-r2-page2"]
    assert list(pd.concat(map(table_of, pages))["target"].unique()) == targets


def test_a_stack_is_shown_with_each_of_its_members(tmp_path):
    rows = results(atlas=["a", "b"], connectome=["tangent", "partial"])
    rows += results(atlas=["a", "b"], connectome=["stack"], model=["bml_stack"])
    panels = sheets_of(tmp_path, rows)["by_atlas-r"].panels
    assert [set(panel.table["model"]) for panel in panels] == [{"krr", "bml_stack"}] * 4


@pytest.mark.parametrize("simulated", ["no", "cohort, side information"])
def test_only_simulated_results_are_marked(tmp_path, simulated):
    words = words_of(sheets_of(tmp_path, results(simulated=simulated))["by_model-r"])
    assert ("SIMULATED cohort and side information" in words) == (simulated != "no")


def test_odd_names_and_undefined_scores_are_drawn(tmp_path):
    names = [ODD_NAME, "NA", "007"]
    rows = [result(np.nan, target=name, r2=0.1, within_site_r=0.2) for name in names]
    sites = [KEY | {"target": "NA", "site": "$^$", "n_subjects": 9, "r": 0.3, "simulated": "no"}]
    paths = write_analysis(tmp_path / "tables", rows, sites=sites)
    write_figures(tmp_path / "figures", analysis_sheets(paths), STYLE)
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.pdf")}
    assert written == {f"figures/{name}.pdf" for name in ("by_model-r2", "within_site", "by_site")}
    assert list(read_results(tmp_path / "figures/by_model-r2.tsv")["target"]) == names


def test_patterns_are_ordered_by_network_and_drawn_between_their_regions(tmp_path):
    edges = {(1, 2): 0.1, (1, 3): -0.7, (2, 3): 0.0}
    paths = write_analysis(tmp_path, results())
    paths |= write_patterns(tmp_path, "vmv", edges, lambda i: {"x": i, "y": 10 * i, "z": -i})
    sheets = {sheet.name: sheet for sheet in analysis_sheets(paths)}
    cells = drawn(sheets["pattern_matrix"]).axes[0].images[0].get_array()
    assert cells[0].tolist() == [None, -0.7, 0.1]
    from_above = drawn(sheets["pattern_brain"]).axes[2].collections[-1].get_segments()
    assert np.array(from_above).tolist() == [[[1, 10], [3, 30]], [[1, 10], [2, 20]]]


def test_no_brain_is_drawn_without_coordinates(tmp_path):
    paths = write_analysis(tmp_path, results()) | write_patterns(tmp_path, ["", ""], {(1, 2): 1})
    assert {sheet.kind for sheet in analysis_sheets(paths)} == {"by_model", "pattern_matrix"}


def test_quality_tables_count_runs_and_name_no_subject(tmp_path):
    (sheet,) = dataset_sheets(write_cohort(tmp_path))
    table = table_of(sheet)
    assert table[["used", "excluded"]].to_numpy().tolist() == [[1, 0], [1, 0], [0, 1]]
    assert "subject" not in table


def test_coupling_has_the_range_over_subjects_as_its_band(tmp_path):
    paths = write_cohort(tmp_path) | {"structure_function": tmp_path / "coupling.tsv"}
    numbers = {"r": 0.3, "r_min": 0.1, "r_max": 0.4, "simulated": "no"}
    write_records(paths["structure_function"], [{"frames": name} | numbers for name in FRAMES])
    *_, sheet = dataset_sheets(paths)
    assert len(drawn(sheet).axes) == 3
    assert table_of(sheet)[["value", "low", "high"]].to_numpy().tolist() == [[0.3, 0.1, 0.4]] * 11


def test_the_page_grows_with_resolution_and_font(tmp_path):
    paths = write_cohort(tmp_path)
    write_figures(tmp_path, dataset_sheets(paths), {"dpi": 100, "font_size": 16})
    with Image.open(tmp_path / "runs.png") as image:
        assert image.width == 1440


def test_long_names_that_differ_in_the_middle_stay_apart(tmp_path):
    atlases = ["schaefer_200_17networks", "schaefer_400_17networks"]
    axes = drawn(sheets_of(tmp_path, results(atlas=atlases))["by_atlas-r"]).axes[0]
    assert len({tick.get_text() for tick in axes.get_xticklabels()}) == 2
