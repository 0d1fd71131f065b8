import numpy as np
import pytest
from scipy.stats import zscore

from connpredict import cofluctuation, connectome
from connpredict.config.selections import expand_selections, parse_selection
from connpredict.errors import InputError


def plain_rss(series):
    z = zscore(series.astype(float))
    first, second = np.tril_indices(z.shape[1], -1)
    return np.sqrt(((z[:, first] * z[:, second]) ** 2).sum(axis=1))


def plain_selections(series):
    order = np.argsort(-plain_rss(series), kind="stable")
    bins, tenth = np.array_split(order, 7), round(len(order) / 10)
    return {
        "all": order,
        "bin1of7": bins[0],
        "bin7of7": bins[6],
        "bin2and5of7": np.concatenate([bins[1], bins[4]]),
        "high10": order[:tenth],
        "low10": order[-tenth:],
    }


def test_real_runs_match_the_edge_time_series(abide_series, hcp_sample):
    for series in [*abide_series[::20], *(run for run, _ in hcp_sample.values())]:
        np.testing.assert_allclose(cofluctuation(series), plain_rss(series), rtol=1e-9)
        for name, frames in plain_selections(series).items():
            expected = np.corrcoef(series[frames].T)[np.tril_indices(series.shape[1], -1)]
            np.testing.assert_allclose(connectome(series, frames=name), expected, atol=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_any_shape_scale_and_offset_match_the_definition(seed):
    rng = np.random.default_rng(seed)
    series = rng.standard_normal((rng.integers(100, 300), rng.integers(3, 20)))
    raw = series * rng.uniform(1e-3, 1e3, series.shape[1]) + 1e4
    for name, frames in plain_selections(series).items():
        expected = np.corrcoef(series[frames].T)[np.tril_indices(series.shape[1], -1)]
        np.testing.assert_allclose(connectome(raw, frames=name), expected, atol=1e-7)


def test_ties_are_ranked_by_time():
    half = np.random.default_rng(0).integers(-3, 4, (15, 4)).astype(float)
    series = np.concatenate([half, -half])  # each frame ties with its mirror image
    frames = np.argsort(-cofluctuation(series), kind="stable")[:15]
    expected = np.corrcoef(series[frames].T)[np.tril_indices(4, -1)]
    np.testing.assert_allclose(connectome(series, "bin1of2"), expected, atol=1e-12)


def test_random_frames_follow_their_seed():
    series = np.random.default_rng(0).standard_normal((200, 5))
    first, again, other = (connectome(series, "random20", random_state=s) for s in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).all()
    np.testing.assert_allclose(connectome(series, "random100"), connectome(series), atol=1e-12)


def test_the_paper_has_233_selections():
    assert len(expand_selections(["all", "bins20", "pairs20", "thresholds", "high5"])) == 233


@pytest.mark.parametrize("name", ["all", "bin1of20", "bin20of20", "bin3and9of20", "high1", "low15"])
def test_the_shortest_run_is_the_first_that_is_long_enough(name):
    selection = parse_selection(name)
    shortest = selection.shortest_run(10)
    assert selection.size(shortest - 1) < 10 <= selection.size(shortest)


@pytest.mark.parametrize(
    ("change", "frames", "message"),
    [
        (lambda series: series, "bin7of20", "holds 5 of 100 frames.*a run of 187"),
        (lambda series: series, "bin21of20", "from 1 to the number of bins"),
        (lambda series: series, "top5", "isn't known"),
        (lambda series: series * [1, 0, 1], "all", "columns 1 are constant"),
        (lambda series: series[:, 0], "all", "frames × regions"),
    ],
)
def test_bad_input_is_refused(change, frames, message):
    with pytest.raises(InputError, match=message):
        connectome(change(np.random.default_rng(0).standard_normal((100, 3))), frames)
