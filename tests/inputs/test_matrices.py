import numpy as np
import pandas as pd
import pytest
from nilearn.connectome import sym_matrix_to_vec
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import loadmat, savemat
from scipy.sparse import csc_array
from scipy.spatial.distance import squareform

from connpredict.errors import InputError
from connpredict.inputs.listing import Listing
from connpredict.inputs.matrices import read_connectomes, read_structure
from connpredict.inputs.patterns import find_files
from connpredict.records import Region

K = 9  # its 36 edges would also fill a square
RNG = np.random.default_rng(0)
STACK = np.array([np.corrcoef(RNG.normal(size=(K, 30))) for _ in range(3)])
C = STACK[0]
UPPER = np.triu(RNG.integers(0, 3000, (K, K)), 1)
NAMES = list("abcdefghi")


def edges(matrix):
    return matrix[np.tril_indices(len(matrix), -1)][np.newaxis]


def functional(runs, **settings):
    return list(read_connectomes(runs, {"files": {"own": "{subject}"}, **settings}, "own", str))


def structural(runs, weights="given", regions=None):
    return list(read_structure(runs, {"weights": weights}, K, regions))


@pytest.mark.parametrize(
    ("content", "order"),
    [
        (C, None),
        (np.triu(C), None),
        (np.where(np.tri(K), C, np.nan), None),
        (np.where(np.eye(K), np.inf, C), None),
        (C.reshape(1, -1), None),
        (pd.DataFrame(C, NAMES, NAMES).rename_axis("Node").to_csv(sep="\t"), None),
        (pd.DataFrame(C, NAMES, NAMES)[::-1].to_csv(), None),
        (pd.DataFrame(C).to_csv(index=False), None),
        (sym_matrix_to_vec(C, discard_diagonal=True), "lower"),
        (sym_matrix_to_vec(C)[np.newaxis], "lower_with_diagonal"),
        (squareform(C, checks=False), "upper"),
        (C[np.triu_indices(K)], "upper_with_diagonal"),
    ],
    ids=range(12),
)
def test_forms_of_a_connectome(runs_of, content, order):
    (run,) = functional(runs_of(".csv", content), edge_order=order)
    assert len(run.regions) == K
    assert_allclose(run.values, edges(C))


def test_the_order_of_bare_edges_is_never_guessed(runs_of):
    with pytest.raises(InputError, match="Set edge_order: lower"):
        functional(runs_of(".npy", edges(C)))
    with pytest.raises(InputError, match="Set edge_order: lower_with_diagonal"):
        functional(runs_of(".npy", sym_matrix_to_vec(C)), edge_order="lower")


def test_regions_are_matched_by_label(runs_of):
    whole = pd.DataFrame(C, NAMES, NAMES)
    frames = whole, whole, whole.iloc[::-1, ::-1], whole.drop(index="c", columns="c")
    *_, reversed_run, lacking = functional(runs_of(".csv", *(frame.to_csv() for frame in frames)))
    assert_allclose(reversed_run.values, edges(C))
    holed = C.copy()
    holed[2] = holed[:, 2] = np.nan
    assert_allclose(lacking.values, edges(holed))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (C + np.tri(K), "isn't symmetric"),
        (C[1:], "is 8 × 9"),
        (C[1:, 1:], "has 8 regions"),
        (np.eye(K), "no two edges that differ"),
        (np.where(C[1, 0].round(9) == C.round(9), np.inf, C), "infinite"),
        (np.arange(37.0), "neither a square nor a triangle"),
    ],
    ids=range(6),
)
def test_a_faulty_connectome_is_excluded(runs_of, content, reason):
    assert reason in functional(runs_of(".npy", C, C, content))[2].reason


@pytest.mark.parametrize("name", ["netmats2.txt", "all.csv.gz", "all.npy", "all.mat"])
def test_a_stacked_file_follows_its_list(write, name):
    path = write(name, STACK if name == "all.npy" else STACK.reshape(3, -1))
    if name == "all.mat":
        savemat(path, {"fc": np.moveaxis(STACK, 0, 2)})
    settings = {"files": {"own": path}, "ids": write("ids.txt", "Subject\r\n30\r\n20\r\n10\r\n")}
    runs = list(read_connectomes([], settings, "own", {"10": "sub-10", "30": "sub-30"}.get))
    assert [run.subject for run in runs] == ["sub-10", "sub-30"]
    assert_allclose([run.values for run in runs], [edges(STACK[2]), edges(STACK[0])], rtol=1e-6)


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        ("1\n2", "each of the 2 IDs"),
        ("1\n2\n3\n4", "each of the 4 IDs"),
        ("1\n2\nsub-1", "lists 1 2 times"),
        ("1,a\n2,b\n3,c", "one subject ID on each line"),
        (None, "Add `ids`"),
    ],
)
def test_a_list_that_does_not_fit_is_refused(write, ids, message):
    path = write("netmats.txt", STACK.reshape(3, -1))
    with pytest.raises(InputError, match=message):
        functional([], files={"own": path}, ids=ids and write("ids.txt", ids))


def test_structure_is_mirrored_or_averaged(runs_of):
    mrtrix = "# command_history: tck2connectome a b c\n" + pd.DataFrame(UPPER).to_csv(
        header=False, index=False
    )
    both = UPPER + UPPER.T
    numbered = pd.DataFrame(both, columns=range(1, K + 1)).to_csv(index=False)
    runs = runs_of(".csv", mrtrix, UPPER.T, both, numbered, 0.5 * UPPER + 1.5 * UPPER.T)
    for run in structural(runs):
        assert_array_equal(run.values, edges(both))
    assert_allclose(structural(runs, "log")[0].values, np.log(1 + edges(both)))


def test_labelled_structure_takes_the_order_of_the_atlas(runs_of):
    regions = [
        Region(label=str(n), name=name, network="", position=None) for n, name in enumerate(NAMES)
    ]
    text = pd.DataFrame(UPPER, NAMES, NAMES).iloc[::-1, ::-1].to_csv()
    assert_array_equal(structural(runs_of(".csv", text), regions=regions)[0].values, edges(UPPER.T))


def test_sparse_matlab_structure(runs_of):
    runs = runs_of(".mat", "")
    savemat(runs[0]["files"]["data"], {"sc": csc_array(UPPER.astype(float))})
    assert_array_equal(structural(runs)[0].values, edges(UPPER.T))


def test_faulty_structure_is_excluded(runs_of):
    holed = np.where(UPPER[0, 1] == UPPER, np.nan, UPPER)
    small, missing, negative = structural(runs_of(".npy", UPPER[1:, 1:], holed, -UPPER), "log")
    assert "has 8 regions, and the atlas has 9" in small.reason
    assert "missing weights" in missing.reason
    assert "negative weights" in negative.reason


def test_real_streamline_counts(real_data):
    files = find_files(f"{real_data}/hcp_sample/{{subject}}/DTI_CM.mat", Listing())
    for run, file in zip(read_structure(files, {"weights": "given"}, 94), files, strict=True):
        assert_array_equal(run.values, edges(loadmat(file["files"]["data"])["sc"]))
