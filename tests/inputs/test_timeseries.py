import gzip
import io

import nibabel as nib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy.io import savemat

from connpredict.errors import InputError
from connpredict.inputs import timeseries
from connpredict.inputs.listing import Listing
from connpredict.inputs.patterns import find_files
from connpredict.limits import LIMITS
from connpredict.records import Exclusion, Region

X = np.random.default_rng(0).normal(0, 10, (12, 4)).round(4)
NAMED = pd.DataFrame(X, columns=["L front", "R front", "L back", "R back"])
BARE = NAMED.to_csv(index=False, header=False)
NAMES, NUMBERS = tuple(NAMED), ("1", "2", "3", "4")
UPRIGHT = {"orientation": "frames_by_regions"}


def read(runs, regions=None, **settings):
    defaults = {"orientation": "auto", "drop": {}, "joined": {"sessions": 1, "runs": 1}}
    block = {"files": {"own": "{subject}"}, **defaults, **settings}
    return list(timeseries.read_timeseries(runs, block, regions))


def atlas(labels, names=None):
    pairs = zip(labels, names or labels, strict=True)
    return [Region(label=label, name=name, network="", position=None) for label, name in pairs]


def matlab(**variables):
    savemat(stream := io.BytesIO(), variables)
    return stream.getvalue()


FORMS = {
    "bare": (BARE, NUMBERS),
    "spaces": ("  " + BARE.replace(",", "   "), NUMBERS),
    "gzip": (gzip.compress(BARE.encode()), NUMBERS),
    "comments": ("# made by: a tool\n# so,on\n" + BARE + "# end\n", NUMBERS),
    "indented": (
        "".join(f"\t{line}\t\n" for line in BARE.replace(",", "\t").splitlines()),
        NUMBERS,
    ),
    "afni": ("#1\t#2\t#5\t#9\n" + BARE.replace(",", "\t"), ("1", "2", "5", "9")),
    "numpy header": ("# a,b,c,d\n" + BARE, ("a", "b", "c", "d")),
    "numbered": ("2001,2002,2101,7\n" + BARE, ("2001", "2002", "2101", "7")),
    "pandas": (pd.DataFrame(X).to_csv(), NUMBERS),
    "pandas without index": (pd.DataFrame(X).to_csv(index=False), NUMBERS),
    "index without header": (NAMED.to_csv(header=False), NUMBERS),
    "named": (NAMED.to_csv(sep="\t", index=False), NAMES),
    "r": (NAMED.rename(index=str).to_csv(sep=" ", index_label=False, quoting=2), NAMES),
    "index and time": (NAMED.set_index(NAMED.index * 0.72).reset_index(names="s").to_csv(), NAMES),
    "excel": (("Run 1\n" + NAMED.to_csv(sep=";", decimal=",")).encode("utf-16"), NAMES),
    "quoted decimal commas": (NAMED.to_csv(decimal=",", index=False), NAMES),
    "spaced decimal commas": (BARE.replace(",", " ").replace(".", ","), NUMBERS),
    "trailing delimiter": (",".join(NAMES) + "\r\n" + BARE.replace("\n", ",\r\n"), NAMES),
}


@pytest.mark.parametrize("form", FORMS)
def test_text_forms(runs_of, form):
    content, labels = FORMS[form]
    (run,) = read(runs_of(".txt", content), **UPRIGHT)
    assert run.regions == labels
    assert_array_equal(run.values, X)


@pytest.mark.parametrize("seed", range(30))
def test_any_layout_gives_back_the_series(runs_of, seed):
    rng = np.random.default_rng(seed)
    series = rng.normal(rng.choice([0, 5000]), 300, (rng.integers(20, 200), rng.integers(9, 200)))
    series = series.round(rng.choice([0, 2, 6]))
    frame = pd.DataFrame(series).rename(columns=[int, lambda n: n + 1, "roi {}".format][seed % 3])
    delimiter, mark = rng.choice([",.", ";.", ";,", "\t.", "\t,"])
    header, index, flip = rng.random(3) < 0.5
    text = (frame.T if flip else frame).to_csv(
        sep=delimiter, decimal=mark, header=header, index=index
    )
    (run,) = read(
        runs_of(".csv", text), orientation="regions_by_frames" if flip else "frames_by_regions"
    )
    assert_array_equal(run.values, series)


def test_binary_forms(runs_of):
    (run,) = read(runs_of(".npy", X.astype(np.float32)), **UPRIGHT)
    assert run.values.dtype == np.float32
    assert_array_equal(run.values, X.astype(np.float32))
    (run,) = read(runs_of(".mat", matlab(tc=X, tr=2.0, ids=np.arange(4))), **UPRIGHT)
    assert_array_equal(run.values, X)
    runs = runs_of(".mat", matlab(raw=X + 1, tc=X))
    assert_array_equal(read(runs, variable="tc", **UPRIGHT)[0].values, X)
    with pytest.raises(InputError, match=r"holds raw, tc. Name one with the key `variable`"):
        read(runs, **UPRIGHT)


def test_uncovered_regions_are_nan_and_blank_frames_are_censored(runs_of):
    holed = NAMED.copy()
    holed["L front"] = holed.iloc[[0, 5]] = np.nan
    (run,) = read(runs_of(".tsv", holed.to_csv(sep="\t", index=False, na_rep="n/a")))
    assert_array_equal(run.values, np.delete(holed.to_numpy(), [0, 5], axis=0))


def test_a_lost_region_shifts_no_name(runs_of):
    lacking, shuffled = NAMED.drop(columns="R front"), NAMED.iloc[:, ::-1]
    runs = read(runs_of(".csv", *(f.to_csv() for f in (lacking, lacking, NAMED, shuffled))))
    assert {run.regions for run in runs} == {NAMES}
    assert_array_equal(runs[0].values, np.where([1, 0, 1, 1], X, np.nan))
    assert_array_equal(runs[3].values, X)


def test_a_file_that_only_counts_its_columns_must_have_them_all(runs_of):
    texts = [
        pd.DataFrame(x).rename(columns=lambda n: f"V{n + 1}").to_csv() for x in (X, X, X[:, 1:])
    ]
    for runs in (runs_of(".csv", *texts), runs_of(".npy", X, X, X[:, 1:])):
        assert "has 3 regions" in read(runs, **UPRIGHT)[2].reason


def test_the_atlas_gives_labels_order_and_orientation(runs_of):
    regions = atlas(["10", "20", "30", "40"], NAMES)
    for runs in (runs_of(".npy", X.T), runs_of(".csv", NAMED.iloc[:, ::-1].to_csv())):
        (run,) = read(runs, regions)
        assert run.regions == ("10", "20", "30", "40")
        assert_array_equal(run.values, X)
    with pytest.raises(InputError, match=r"files have 4 regions, and the table .* has 5"):
        read(runs_of(".npy", X), atlas("12345"), **UPRIGHT)


def test_stray_columns_are_dropped_by_label(runs_of):
    runs = runs_of(".1D", "#1\t#2\t#3\t#223\n" + BARE.replace(",", "\t"))
    with pytest.raises(InputError, match=r"without 223.*`drop`"):
        read(runs, atlas("123"))
    (run,) = read(runs, atlas("123"), drop={"own": [223], "other": [1]})
    assert_array_equal(run.values, X[:, :3])


@pytest.mark.parametrize("flip", [False, True])
def test_varying_lengths_or_names_settle_the_orientation(runs_of, flip):
    series = [X[:3], X[:4], X]
    runs = read(runs_of(".npy", *(x.T if flip else x for x in series)))
    for run, expected in zip(runs, series, strict=True):
        assert_array_equal(run.values, expected)
    (run,) = read(runs_of(".csv", (NAMED.T if flip else NAMED).to_csv()))
    assert (run.regions, run.values.shape) == (NAMES, X.shape)


@pytest.mark.parametrize("widths", [[40, 40, 40], [40, 39, 38, 40], [40] * 9 + [20]])
def test_equal_lengths_settle_nothing_even_if_regions_are_lost(runs_of, widths):
    with pytest.raises(InputError, match="orientation: frames_by_regions"):
        read(runs_of(".npy", *(np.ones((30, width)) for width in widths)))


def test_joined_runs_are_split(runs_of):
    *runs, odd = read(runs_of(".txt", X, X[:10]), joined={"sessions": 2, "runs": 2}, **UPRIGHT)
    assert [(r.session, r.run) for r in runs] == [("1", "1"), ("1", "2"), ("2", "1"), ("2", "2")]
    assert_array_equal(runs[2].values, X[6:9])
    assert "10 frames, which can't be 4 runs" in odd.reason


@pytest.mark.parametrize(
    ("suffix", "content", "reason"),
    [
        (".csv", "", "is empty"),
        (".csv", "a,b,c,d\n", "no rows of numbers"),
        (".csv", BARE[:-20], "line 12 has 2 values"),
        (".csv", "1.5,2.5\n" + BARE, "the first row has 2"),
        (".csv", "#DIV/0!,1.5,2.5,3.5\n" + BARE, "line 1: '#DIV/0!'"),
        (".csv", BARE + "#VALUE!,1.5,2.5,3.5\n" + BARE, "line 13: '#VALUE!'"),
        (".csv", "a,b,c,d,e\n" + BARE, "the header has 5 names"),
        (".csv", "a,b,c\n" + BARE, "the header has 3 names"),
        (".csv", "a,b,c,c\n" + BARE, "several regions 'c'"),
        (".csv", "1;2.015;3;3\n4;5;6;7\n", "could be 2.015 or 2015"),
        (".csv", gzip.compress(BARE.encode())[:-20], "cut short"),
        (".npy", b"\x93NUMPY\x01\x00", "damaged"),
        (".npy", np.array([[{}, {}]]), "allow_pickle"),
        (".npy", np.ones((3, 4, 5)), "is 3 × 4 × 5"),
        (".npy", X * 1j, "real numbers"),
        (".npy", X * np.nan, "every value is missing"),
    ],
    ids=range(16),
)
def test_a_faulty_file_is_excluded_and_the_cohort_goes_on(runs_of, suffix, content, reason):
    first, fault, last = read(runs_of(suffix, X, content, X), **UPRIGHT)
    assert isinstance(fault, Exclusion)
    assert fault.subject == "s1"
    assert reason in fault.reason
    assert_array_equal([first.values, last.values], [X, X])


def test_each_file_is_read_once_and_keeps_its_place(runs_of, monkeypatch):
    paths, read_array = [], timeseries.read_array
    monkeypatch.setattr(timeseries, "read_array", lambda p, v: paths.append(p) or read_array(p, v))
    runs = read(runs_of(".npy", *(X + n for n in range(100))), **UPRIGHT)
    assert len(paths) == len(set(paths)) == 100
    assert [(r.subject, r.values[0, 0]) for r in runs] == [
        (f"s{n}", X[0, 0] + n) for n in range(100)
    ]


@pytest.mark.parametrize("unit", ["frames", "regions"])
def test_limits(runs_of, monkeypatch, unit):
    monkeypatch.setitem(LIMITS, unit, 3)
    with pytest.raises(InputError, match=f"{unit}, and the limit is 3"):
        read(runs_of(".npy", X), **UPRIGHT)


def test_real_files(real_data):
    files = find_files(f"{real_data}/abide/rois_cc200/{{subject}}_rois_cc200.1D.gz", Listing())[
        ::60
    ]
    for run, file in zip(read(files), files, strict=True):
        assert run.regions == tuple(str(n) for n in range(1, 201))
        assert_array_equal(run.values, np.loadtxt(file["files"]["data"]))
    files = find_files(f"{real_data}/hcp_sample/{{subject}}/TC_rsfMRI_REST1_LR.mat", Listing())
    assert {run.values.shape for run in read(files, orientation="regions_by_frames")} == {
        (1200, 94)
    }
    files = find_files(f"{real_data}/cifti/{{subject}}.ptseries.nii", Listing())
    (run,) = read(files)
    assert run.regions[:2] == ("MEDIAL.WALL", "BA2_FRB08")
    assert_array_equal(run.values, nib.load(files[0]["files"]["data"]).get_fdata())
