import json
from pathlib import Path
from types import SimpleNamespace

import nibabel as nib
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import GroupKFold, cross_val_predict

from connpredict.simulation.anatomy import label_image, region_table
from connpredict.simulation.brains import Brains
from connpredict.simulation.cohort import simulate_cohort
from connpredict.simulation.layout import simulated_runs
from connpredict.simulation.people import simulate_people

SETTINGS = {"subjects": 130, "sessions": 2, "frames": 240, "regions": 32, "restless": 2}
LOWER = np.tril_indices(32, -1)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The cohort, measured from its files alone, before and after regressing 36 confounds."""
    folder = tmp_path_factory.mktemp("demo")
    simulate_cohort(str(folder), SETTINGS, seed=0)
    labels = np.asarray(nib.load(folder / "atlas.nii.gz").dataobj).ravel()
    means = np.array([(labels == n) / (labels == n).sum() for n in range(1, 33)])
    raw, clean, motion = [], [], []
    for run in simulated_runs(str(folder), SETTINGS):
        series = (means @ np.asarray(nib.load(run["files"]["bold"]).dataobj).reshape(-1, 240)).T
        table = pd.read_csv(run["files"]["confounds"], sep="\t")
        design = table.drop(columns=["framewise_displacement", "rmsd"]).bfill().to_numpy()
        basis = np.linalg.qr(design - design.mean(axis=0))[0]
        raw.append(np.corrcoef(series.T)[LOWER])
        clean.append(np.corrcoef((series - basis @ (basis.T @ series)).T)[LOWER])
        motion.append(table.framewise_displacement.mean())
    people = pd.read_csv(folder / "participants.tsv", sep="\t")
    return SimpleNamespace(
        folder=folder,
        people=people.assign(sex=np.where(people.sex == "male", 1, -1)),
        raw=np.reshape(raw, (130, 2, -1)),
        clean=np.reshape(clean, (130, 2, -1)),
        motion=np.reshape(motion, (130, 2)),
    )


def identified(edges):
    similarity = np.corrcoef(edges[:, 0], edges[:, 1])[:130, 130:]
    return np.mean(similarity.argmax(axis=1) == np.arange(130))


@pytest.mark.parametrize(
    ("target", "low", "high"), [("iq", 0.5, 0.7), ("age", 0.7, 0.92), ("sex", 0.6, 0.85)]
)
def test_traits_can_be_predicted_from_their_planted_edges(demo, target, low, high):
    edges, trait = demo.clean.mean(axis=1), demo.people[target]
    predicted = cross_val_predict(
        RidgeCV([1, 10, 100]), edges, trait, cv=GroupKFold(4), groups=demo.people.family
    )
    assert low < np.corrcoef(predicted, trait)[0, 1] < high
    effects = np.zeros((33, 33))
    effects[1:, 1:][LOWER] = np.corrcoef(trait, edges.T)[0, 1:]
    planted = pd.read_csv(demo.folder / "planted_edges.tsv", sep="\t").query("target == @target")
    found = effects[planted.region_b, planted.region_a] * planted.sign
    assert np.mean(found >= np.sort(np.abs(effects).ravel())[-len(planted)]) > 0.9


def test_fingerprints_show_once_the_nuisance_is_removed(demo):
    assert identified(demo.raw) < 0.5 < 0.9 < identified(demo.clean)


@pytest.mark.parametrize("group", ["family", "site"])
def test_relatives_and_sites_are_alike(demo, group):
    edges = demo.clean.mean(axis=1)
    pairs = np.tril_indices(130, -1)
    likeness = np.corrcoef(edges - edges.mean(axis=0))[pairs]
    same = np.equal.outer(*[pd.factorize(demo.people[group])[0]] * 2)[pairs]
    assert likeness[same].mean() > likeness[~same].mean() + 0.01


def test_people_and_their_motion(demo):
    schooling = demo.people.education.map({"low": 0, "medium": 1, "high": 2})
    assert 0.35 < np.corrcoef(schooling, demo.people.iq)[0, 1] < 0.55
    assert set(demo.people.family.value_counts()) == {1, 2, 3}
    assert (demo.motion.min(axis=1) > 0.7).sum() == (demo.motion.max(axis=1) > 0.3).sum() == 2


def test_structure_is_an_upper_triangle_that_goes_with_function(demo):
    counts = np.loadtxt(demo.folder / "structure/sub-001.csv", delimiter=",")
    assert not np.tril(counts).any()
    assert 0.2 < np.corrcoef(counts.T[LOWER], demo.clean[0].mean(axis=0))[0, 1] < 0.6


def test_the_layout_names_the_files_and_the_seed_fixes_their_bytes(tmp_path):
    small = SETTINGS | {"subjects": 6, "frames": 20}
    contents = []
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        simulate_cohort(str(tmp_path / name), small, seed)
        runs = simulated_runs(str(tmp_path / name), small)
        paths = sorted(Path(path) for run in runs for path in run["files"].values())
        assert paths == sorted((tmp_path / name).glob("fmriprep/sub-*/*/func/*"))
        contents.append([path.read_bytes() for path in paths])
    assert contents[0] == contents[1] != contents[2]
    sidecar = json.loads(Path(runs[0]["files"]["sidecar"]).read_text())
    assert (
        sidecar["RepetitionTime"] == nib.load(runs[0]["files"]["bold"]).header.get_zooms()[3] == 2
    )


@pytest.mark.parametrize("n_regions", [8, 30, 200])
def test_other_sizes(n_regions):
    assert set(label_image(n_regions).ravel()) == set(range(n_regions + 1))
    assert len(set(region_table(n_regions)["label"])) == n_regions
    series = Brains(simulate_people(10, 0), n_regions, 0).series(3, 1200, run=1)
    assert (series.shape, series.dtype) == ((1200, n_regions), np.float32)
    assert series.std(axis=0) == pytest.approx(1, abs=0.15)
