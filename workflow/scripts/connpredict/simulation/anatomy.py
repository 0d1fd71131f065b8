"""A coarse brain in MNI space, cut into regions."""

import numpy as np

from connpredict.simulation.brains import networks_of

SHAPE = (8, 11, 9)
VOXEL = 18.0  # millimetres, as are the centre and the radii
CENTRE = np.array([0.0, -18.0, 8.0])
RADII = np.array([72.0, 90.0, 70.0])
AFFINE = np.diag([VOXEL, VOXEL, VOXEL, 1.0])
AFFINE[:3, 3] = CENTRE - VOXEL * (np.array(SHAPE) - 1) / 2
NETWORKS = ("occipital", "parietal", "central", "frontal")


def label_image(n_regions: int) -> np.ndarray:
    """Odd labels on the left and even ones on the right, from back to front. 0 is outside."""
    offsets = np.moveaxis(np.indices(SHAPE), 0, -1) * VOXEL + AFFINE[:3, 3] - CENTRE
    left = (((offsets / RADII) ** 2).sum(axis=-1) <= 1) & (offsets[..., 0] < 0)
    points = offsets[left]
    parcels = sorted(
        _cut(points, np.arange(len(points)), n_regions // 2), key=lambda p: points[p, 1].mean()
    )
    of_points = np.zeros(len(points), np.int16)
    for number, parcel in enumerate(parcels):
        of_points[parcel] = 2 * number + 1
    labels = np.zeros(SHAPE, np.int16)
    labels[left] = of_points
    return labels + (labels + left)[::-1]


def region_table(n_regions: int) -> dict[str, list]:
    networks = [NETWORKS[network] for network in networks_of(n_regions)]
    return {
        "index": list(range(1, n_regions + 1)),
        "label": [
            f"{'LR'[region % 2]}_{network}_{(region - networks.index(network)) // 2 + 1}"
            for region, network in enumerate(networks)
        ],
        "network": networks,
    }


def _cut(points: np.ndarray, members: np.ndarray, n_parts: int) -> list[np.ndarray]:
    """Parts of nearly equal size, by cutting across the longest side again and again."""
    if n_parts == 1:
        return [members]
    longest = points[members].var(axis=0).argmax()
    in_order = members[points[members, longest].argsort(kind="stable")]
    half = n_parts // 2
    near, far = np.split(in_order, [len(members) * half // n_parts])
    return _cut(points, near, half) + _cut(points, far, n_parts - half)
