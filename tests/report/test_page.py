import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

from connpredict.config.datasets import resolve_dataset
from connpredict.config.schema import checked, load_schema
from connpredict.figures.folders import analysis_sheets
from connpredict.figures.tables import read_results
from connpredict.figures.writing import write_figures
from connpredict.report.overview import write_overview
from connpredict.report.page import write_report
from figures.synthetic import ODD_NAME, results, write_analysis, write_cohort

SCHEMAS = Path(__file__).parents[2] / "config/schema"
SUBJECT = "<script>sub-17</script>"
TABLE = "https://me:secret@example.org/p.csv?token=secret"


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def report_of(folder, analyses, **exclusion):
    dataset = {
        "participants": {"tables": [TABLE]},
        "timeseries": {"files": {"a": "https://example.org/{subject}.1D"}},
        "analyses": analyses,
    }
    config = checked({"seed": 7, "datasets": {"study": dataset}}, load_schema(SCHEMAS))
    write_cohort(folder, [SUBJECT, "b", "c"], [exclusion] if exclusion else [])
    settings = resolve_dataset("study", config["datasets"]["study"])
    write_report(folder / "report.html", "study", settings, config)
    return folder / "report.html"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    paths = write_analysis(folder / "main", results(target=[ODD_NAME]))
    write_figures(folder / "main/figures", analysis_sheets(paths), {"dpi": 50, "font_size": 8})
    analysis = {"targets": [ODD_NAME], "connectomes": ["correlation"], "splits": {"folds": 4}}
    left_out = {"level": "run", "subject": SUBJECT, "scope": "participants"}
    return report_of(folder, {"main": analysis}, **left_out, reason=f"<b>{SUBJECT} moved")


@pytest.fixture(scope="module")
def page(report):
    return Page(report.read_text(encoding="utf-8"))


def test_markup_in_names_stays_text(page):
    assert f"on {ODD_NAME}." in page.text
    assert "<b>… moved" in page.text
    assert not [tag for tag, attributes in page.tags if tag == "script" or "onerror" in attributes]


def test_no_subject_and_no_password_is_given_away(page):
    assert "sub-17" not in page.text
    assert "secret" not in page.text
    assert "https://example.org/p.csv" in page.text


def test_nothing_is_loaded_from_elsewhere(page):
    addresses = [own[key] for _, own in page.tags for key in ("src", "href") if key in own]
    anchors = {f"#{own['id']}" for _, own in page.tags if "id" in own}
    assert sum(address.startswith("data:image/") for address in addresses) == 2
    assert {address for address in addresses if not address.startswith("data:")} == anchors
    assert not re.search(r"url\(|@import", page.text)


def test_methods_cite_what_ran_and_nothing_else(page):
    assert "4-fold cross-validation" in page.text
    assert "kernel ridge regression" in page.text
    assert "Nadeau and Bengio (2003)" in page.text
    assert "The seed was 7." in page.text
    assert not re.search("Lohmann|Sasse|Varoquaux|ridge classifier", page.text)


def test_a_dataset_without_analyses(tmp_path):
    text = Page(report_of(tmp_path, {}).read_text(encoding="utf-8")).text
    assert "has no analyses" in text
    assert "Nothing was left out." in text


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium isn't on the PATH")
def test_chromium_opens_it_without_a_complaint(report, tmp_path):
    flags = ["headless", "disable-gpu", "no-first-run", "disable-background-networking"]
    flags += ["disable-component-update", "disable-sync", "host-resolver-rules=MAP * ~NOTFOUND"]
    flags += ["enable-logging=stderr", "dump-dom", f"user-data-dir={tmp_path}"]
    flags += ["no-sandbox"] * (os.geteuid() == 0)  # it won't start as root otherwise
    command = ["chromium", *(f"--{flag}" for flag in flags), report.as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert f"on {ODD_NAME}." in Page(shown.stdout).text
    assert "CONSOLE" not in shown.stderr


def test_the_overview_holds_every_row_as_it_was(tmp_path):
    places = [("one", "x"), ("two", "y")]
    rows = results(target=['a\t"b"', "NA"])
    summaries = [write_analysis(tmp_path.joinpath(*own), rows)["summary"] for own in places]
    write_overview(tmp_path / "all.tsv", summaries)
    groups = read_results(tmp_path / "all.tsv").groupby(["dataset", "analysis"])
    assert list(groups.groups) == places
    for _, own in groups:
        assert own.iloc[:, 2:].reset_index(drop=True).equals(read_results(summaries[0]))
