"""The commands, configs, programs and links in the docs work as they are written."""

import re
import shlex
import subprocess
import sys

import pytest
import yaml

from connpredict.config.schema import checked, load_schema
from connpredict.images.atlases.named import ICBM, named_atlas
from connpredict.simulation.cohort import simulate_cohort
from studies import ROOT, read

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("config/*.md"), *ROOT.glob("docs/*.md")]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def run(command, folder):
    words = shlex.split(command.removeprefix("uv run "), comments=True)
    words = [word.replace("my_study", str(folder)) for word in words]
    done = subprocess.run([sys.executable, "-m", *words], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-3000:]


def test_the_readmes_demo_finds_what_was_planted(tmp_path):
    commands = blocks("README.md", "bash")[0].splitlines()
    (command,) = (
        line.partition("#")[0] for line in commands if line.startswith("uv run snakemake")
    )
    run(f"{command} --directory my_study", tmp_path)
    results = tmp_path / "results/demo"
    assert "simulated" in (results / "report.html").read_text()
    for path in results.rglob("*.tsv*"):
        if path.relative_to(results).parts[0] != "simulated" and len(table := read(path)):
            assert table.simulated.eq("cohort").all(), path

    summary = read(results / "semi_blind/summary.tsv").query("n_train == n_train.max()")
    brain_r = summary.groupby("model").brain_r.mean()
    assert brain_r["sml_stack"] > 0.3 > 0.15 > abs(brain_r["sml_el_shuffled"])
    assert (summary.p_permutation.dropna() < 0.05).all()

    planted = read(results / "simulated/planted_edges.tsv").query("target == 'iq'")
    signs = {frozenset([e.region_a, e.region_b]): e.sign for e in planted.itertuples()}
    edges = read(results / "semi_blind/patterns/edges.tsv.gz").query("model == 'bml_stack'")
    pattern = edges.groupby(["region_a", "region_b"]).pattern.mean()
    top = pattern[pattern.abs().nlargest(len(signs)).index]
    assert sum(
        signs.get(frozenset(edge), 0) * value > 0 for edge, value in top.items()
    ) >= 0.9 * len(signs)


def test_a_study_of_ones_own(tmp_path):
    cohort = {"subjects": 30, "sessions": 1, "frames": 160, "regions": 16, "restless": 0}
    simulate_cohort(str(tmp_path / "derivatives"), cohort, seed=3)
    atlas = named_atlas("schaefer200", ICBM)  # put in place, so that nothing is downloaded
    (tmp_path / atlas["labels"]).parent.mkdir(parents=True)
    (tmp_path / "derivatives/atlas.nii.gz").replace(tmp_path / atlas["labels"])
    (tmp_path / "derivatives/atlas.tsv").replace(tmp_path / atlas["names"])
    table = read(tmp_path / "derivatives/participants.tsv")
    table["iq"] = table.iq.where(table.index >= 2)
    table.to_csv(tmp_path / "participants.tsv", sep="\t", index=False)
    table[:2].to_csv(tmp_path / "later.tsv", sep="\t", index=False)
    for name, text in zip(
        ["study", "sites", "later"], blocks("docs/study.md", "yaml"), strict=True
    ):
        (tmp_path / f"{name}.yaml").write_text(text)
    for command in "".join(blocks("docs/study.md", "bash")).splitlines():
        run(command, tmp_path)

    results = tmp_path / "results"
    assert read(results / "mine/new_site/scores.tsv").split.unique().tolist() == ["north", "south"]
    new = read(results / "mine/iq/new_predictions.tsv").query("connectome == 'stack'")
    applied = read(results / "later/applied/iq.tsv")
    assert applied.predicted.tolist() == pytest.approx(new.predicted.tolist(), abs=1e-3)
    assert len(applied) == 4


def test_the_python_examples_run():
    names = {}
    for code in blocks("docs/api.md", "python"):
        exec(code, names)
    assert names["low"] < names["high"]
    assert names["predicted"].shape == (40,)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_piece_of_config_fits_the_schema_and_each_link_leads_somewhere(page):
    dataset = load_schema(ROOT / "config/schema")["properties"]["datasets"]["additionalProperties"]
    known = dataset["properties"]["bold"]["properties"] | dataset["properties"]
    for piece in map(yaml.safe_load, blocks(page, "yaml")):
        for key in piece.keys() & known.keys():
            checked(piece[key], known[key])
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles
            ], link
