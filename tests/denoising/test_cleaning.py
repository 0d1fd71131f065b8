import numpy as np
import pytest
from nilearn import signal as nilearn_signal
from scipy import signal

from connpredict.denoising.cleaning import clean
from connpredict.denoising.filters import Butterworth

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def walks(frames, count, seed):
    return 500 + np.random.default_rng(seed).normal(size=(frames, count)).cumsum(0)


@pytest.mark.parametrize("tr", [0.1, 0.72, 2.5])
@pytest.mark.parametrize("band", [(0.008, 0.08), (0.01, None), (None, 0.1)])
def test_the_filter_is_scipys(tr, band):
    series = walks(301, 4, 0)
    edges = {"high_pass": band[0], "low_pass": band[1]}
    expected = nilearn_signal.butterworth(series, 1 / tr, **edges, copy=True)
    np.testing.assert_allclose(Butterworth(tr, *band)(series), expected, atol=1e-6)


@pytest.mark.parametrize("censored", [[], [5, 6, 7, 50, 198]])
@pytest.mark.parametrize("band", [(0.01, 0.1), (0.01, None), (None, None)])
def test_cleaning_matches_nilearn(censored, band):
    series, confounds = walks(200, 6, 0), walks(200, 5, 1)
    kept = ~np.isin(np.arange(200), censored)
    detrend = any(band) or not censored  # without a filter, nilearn's trend ignores the gaps
    expected = nilearn_signal.clean(
        series.copy(),
        confounds=confounds.copy(),
        sample_mask=np.flatnonzero(kept),
        detrend=detrend,
        standardize=None,
        high_pass=band[0],
        low_pass=band[1],
        t_r=2,
    )
    ours = clean(series, confounds, kept, detrend, Butterworth(2, *band) if any(band) else None)
    np.testing.assert_allclose(ours, expected - expected.mean(0), atol=1e-8)


def test_without_a_filter_the_trend_runs_through_the_gaps():
    series, confounds, kept = walks(60, 3, 0), walks(60, 2, 1), np.arange(60) % 20 > 8
    design = np.column_stack([np.ones(60), np.arange(60), confounds])[kept]
    expected = series[kept] - design @ np.linalg.lstsq(design, series[kept])[0]
    np.testing.assert_allclose(clean(series, confounds, kept, True, None), expected, atol=1e-8)


def test_neither_confounds_nor_stopped_frequencies_come_back():
    rng = np.random.default_rng(0)
    confounds = rng.normal(size=(1200, 5))
    series = rng.normal(size=(1200, 8)) + 5 * confounds @ rng.normal(size=(5, 8))
    ours = clean(series, confounds, np.ones(1200, bool), True, Butterworth(1, 0.02, 0.1))
    filtered = nilearn_signal.butterworth(signal.detrend(confounds, axis=0), 1, 0.1, 0.02)
    assert np.abs(np.corrcoef(ours.T, filtered.T)[:8, 8:]).max() < 1e-9
    frequencies, power = signal.periodogram(ours, window="hann", axis=0)
    assert power[frequencies > 0.2].sum() < 1e-6 * power.sum()


def test_constant_and_repeated_confounds_remove_nothing_more():
    series, confounds = walks(100, 3, 0), walks(100, 2, 1)
    idle = np.column_stack([confounds, 3 * confounds[:, 0], np.full(100, 0.1), np.arange(100) / 7])
    steps = np.ones(100, bool), True, Butterworth(2, 0.01, None)
    np.testing.assert_allclose(clean(series, idle, *steps), clean(series, confounds, *steps))


def test_a_signal_with_nothing_left_is_dead_rather_than_rounding_noise():
    confounds = walks(100, 1, 1)
    empty = [np.full(100, 1234.567), np.zeros(100), np.linspace(900, 950, 100), 2 * confounds]
    faint = 1e-9 * walks(100, 1, 2)
    series = np.column_stack([*empty, faint]).astype(np.float32)
    ours = clean(series, confounds, np.arange(100) != 40, True, None)
    assert np.isnan(ours).all(0).tolist() == [True, True, True, True, False]
