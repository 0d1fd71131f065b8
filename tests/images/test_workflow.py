"""The image rules, run by Snakemake: what they make, and what makes them run again."""

import functools
import http.server
import json
import os
import runpy
import subprocess
import sys
import threading

import numpy as np
import pytest
import yaml
from matplotlib.image import imread

from connpredict.images.stored import read_subject
from images.synthetic import ROOT, blocks, fmriprep_run, means, noise, save

# Snakemake, with every atlas's address pointed at this test's own server.
LAUNCH = """
import sys
from connpredict.images.atlases.named import DOWNLOADS, Download
server = sys.argv.pop(1)
DOWNLOADS.update({file: Download(f"{server}/{file}") for file in DOWNLOADS})
from snakemake.cli import main
main()
"""
SUBJECTS = ["01", "02", "03", "04"]


@pytest.fixture
def server(tmp_path):
    (folder := tmp_path / "served").mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever).start()
        yield folder, f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def snakemake(folder, address, bold, subjects, *targets):
    """Run, and return the time of each subject's signals."""
    dataset = {"participants": {"tables": ["people.tsv"]}, "bold": {"fmriprep": "data"} | bold}
    (folder / "config.yaml").write_text(yaml.safe_dump({"datasets": {"own": dataset}}))
    signals = {name: f"results/own/timeseries/sub-{name}.npz" for name in subjects}
    options = ["-s", ROOT / "Snakefile", "--directory", folder, "--configfile", "config.yaml"]
    command = [sys.executable, "-c", LAUNCH, address, *options, "-c2", *signals.values(), *targets]
    direct = os.environ | {"no_proxy": "127.0.0.1"}
    result = subprocess.run(command, cwd=folder, env=direct, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return {name: (folder / path).stat().st_mtime_ns for name, path in signals.items()}


def test_only_new_and_mended_runs_are_read_again(tmp_path, server):
    served, address = server
    warped = "res-02_atlas-Schaefer2018_desc-100Parcels17Networks_dseg.nii.gz"
    save(served / f"tpl-MNI152NLin2009cAsym_{warped}", blocks())
    rows = [f"{label}\t17Networks_LH_ContA_{label}\t1\t2\t3\t0\n" for label in range(1, 101)]
    (served / "Schaefer2018_100Parcels_17Networks_order.txt").write_text("".join(rows))
    (tmp_path / "people.tsv").write_text("participant_id\tage\n")
    with (tmp_path / "people.tsv").open("a") as table:
        table.writelines(f"sub-{name}\t2{name[1]}\n" for name in SUBJECTS)
    files = {name: fmriprep_run(tmp_path / "data", name, int(name)) for name in SUBJECTS[:3]}
    whole = files["02"]["bold"].read_bytes()
    files["02"]["bold"].write_bytes(whole[:9000])
    learnt = {"learn": "ica", "components": 3, "subjects": ["01", "03"]}
    bold = {"atlases": {"named": "schaefer100", "spheres": "dosenbach160", "learnt": learnt}}
    results = tmp_path / "results" / "own"

    overlay = "results/own/qc/overlay_named.png"
    first = snakemake(tmp_path, address, bold, SUBJECTS[:3], overlay)
    assert "cut short" in read_subject(results / "timeseries/sub-02.npz").runs["", ""]
    described = json.loads((results / "work/atlases/named.json").read_text())
    assert [region["network"] for region in described["regions"]] == 4 * ["ContA"]
    picture = imread(tmp_path / overlay)
    assert (np.ptp(picture[..., :3], axis=-1) > 0.3).mean() > 0.1  # the atlas's colours

    files["02"]["bold"].write_bytes(whole)
    os.utime(files["02"]["bold"], (1e9, 1e9))  # as a copy that keeps its date would be
    fmriprep_run(tmp_path / "data", "04", 4)
    others = {"denoise": ["24p", "sasse"], "quality": {"max_motion": 0.3}, "tr": 1.5}
    second = snakemake(tmp_path, address, bold | others, SUBJECTS)
    assert [name for name in SUBJECTS if first.get(name) != second[name]] == ["02", "04"]
    with np.load(results / "timeseries/sub-02.npz") as stored:  # as the manual says to read it
        about = json.loads(stored["about"].item())
        series, learnt_series = stored["0/signals/named"], stored["0/signals/learnt"]
    assert (about["version"], about["runs"][0]["tr"]) == (1, 2)
    assert about["atlases"]["named"]["digest"] == described["digest"]
    np.testing.assert_allclose(series, means(noise(seed=2), blocks()), rtol=1e-6)
    assert learnt_series.shape == (80, 3)


def test_the_benchmark_prints_its_table(capsys):
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "images.py"))
    benchmark["main"]("smoke", 1, ["100 maps", "Six label atlases, long run"])
    maps, long_run = capsys.readouterr().out.splitlines()[2:]
    assert (maps.count(" MB"), long_run.count(" MB")) == (2, 1)
