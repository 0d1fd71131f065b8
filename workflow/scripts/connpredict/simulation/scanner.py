"""What a scan adds to the brain's signal, and the table of confounds that measures it."""

import numpy as np

from connpredict.images.confound_names import HEAD_RADIUS, MOTION
from connpredict.simulation.brains import slow_noise

BASELINE, AMPLITUDE = 1000.0, 10.0


def scan(
    series: np.ndarray, labels: np.ndarray, restless: bool, rng: np.random.Generator
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The 4D image of frames × regions, and fMRIPrep's confounds for it."""
    n_frames, n_regions = series.shape
    motion = _head_motion(n_frames, restless, rng)
    tissues = slow_noise(n_frames, 2, rng)
    # Nuisance is the same throughout a region, so that averaging can't stand in for denoising.
    sources = np.column_stack([motion, tissues])
    weights = rng.normal([1.0] * 6 + [0.3] * 2, [1.5] * 6 + [0.15] * 2, (n_regions, 8))
    regions = (series + sources @ weights.T).T.astype(np.float32)
    inside = labels > 0
    noise = 0.5 * rng.standard_normal((inside.sum(), n_frames), np.float32)
    voxels = np.rint(BASELINE + AMPLITUDE * (regions[labels[inside] - 1] + noise))
    image = np.zeros((*labels.shape, n_frames), np.int16, order="F")
    image[inside] = voxels
    signals = {
        "global_signal": voxels.mean(axis=0, dtype=float),
        "csf": 1.2 * BASELINE + AMPLITUDE * tissues[:, 0],
        "white_matter": 0.8 * BASELINE + AMPLITUDE * tissues[:, 1],
    }
    parameters = dict(zip(MOTION, (motion / np.repeat([1, HEAD_RADIUS], 3)).T, strict=True))
    steps = np.diff(motion, axis=0, prepend=np.nan)
    # Jenkinson's mean over a ball of 80 mm, for small angles.
    squares = steps**2 * np.repeat([1, 0.4 * (80 / HEAD_RADIUS) ** 2], 3)
    return image, {
        **_expanded(signals),
        "framewise_displacement": np.abs(steps).sum(axis=1),
        "rmsd": np.sqrt(squares.sum(axis=1)),
        **_expanded(parameters),
    }


def _head_motion(n_frames: int, restless: bool, rng: np.random.Generator) -> np.ndarray:
    """Frames × 6 in millimetres, rotations as arcs: a drift with a few jerks."""
    tremor = 0.2 if restless else 0.02 * rng.lognormal(sigma=0.25)
    jerks = 1 + 6 * (rng.random((n_frames, 1)) < 0.008)
    return np.cumsum(tremor * jerks * rng.standard_normal((n_frames, 6)), axis=0)


def _expanded(signals: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    columns: dict[str, np.ndarray] = {}
    for name, signal in signals.items():
        change = np.diff(signal, prepend=np.nan)
        columns |= {
            name: signal,
            f"{name}_derivative1": change,
            f"{name}_power2": signal**2,
            f"{name}_derivative1_power2": change**2,
        }
    return columns
