"""From the forms in which a connectome is saved to a full square matrix."""

import math

import numpy as np

from connpredict.errors import InputError
from connpredict.inputs.grids import Grid
from connpredict.inputs.region_labels import labels_of
from connpredict.inputs.text import UnreadableFile
from connpredict.limits import check_limit
from connpredict.numerics import lower_triangle


def as_square(grid: Grid, edge_order: str | None, path: str) -> Grid:
    """A square matrix with a label for each column. A lone triangle is mirrored."""
    values = np.squeeze(grid.values)
    if values.ndim == 1:
        grid = Grid(_unflattened(values, edge_order, path))
        values = grid.values
    if values.ndim != 2 or values.shape[0] != values.shape[1] or len(values) < 3:
        shape = " × ".join(map(str, grid.values.shape))
        raise UnreadableFile(f"{path} is {shape}. It should be a square matrix or a row of edges.")
    check_limit(len(values), "regions", path, "Use a coarser atlas.")
    labels = labels_of(grid.columns or grid.rows, len(values))
    if grid.rows != grid.columns and sorted(grid.rows) == sorted(grid.columns):
        values = values[[grid.rows.index(label) for label in grid.columns]]
    filled = np.nan_to_num(values) != 0
    below = np.tri(len(values), k=-1, dtype=bool)
    for empty in (below, below.T):
        if not filled[empty].any():
            return Grid(np.where(empty, values.T, values), labels)
    return Grid(values, labels)


def is_symmetric(matrix: np.ndarray) -> bool:
    """Up to the rounding of a text file."""
    lower, upper = lower_triangle(matrix), lower_triangle(matrix.T)
    scale = np.abs(lower[np.isfinite(lower)]).max(initial=0)
    return np.allclose(lower, upper, rtol=0, atol=1e-3 * scale, equal_nan=True)


def _unflattened(row: np.ndarray, edge_order: str | None, path: str) -> np.ndarray:
    side = math.isqrt(len(row))
    longest = math.isqrt(2 * len(row))  # the longest row of a triangle with so many values
    is_triangle = longest * (longest + 1) // 2 == len(row)
    if side**2 == len(row) and (not is_triangle or is_symmetric(row.reshape(side, side))):
        return row.reshape(side, side)
    if not is_triangle:
        raise UnreadableFile(
            f"{path} has {len(row)} values in a row, which fill neither a square nor a triangle. "
            "Remove any ID or index, or write it again."
        )
    if edge_order is None:
        raise InputError(
            f"{path} holds a triangle of edges, and nothing shows their order. Set edge_order: "
            "lower (as numpy.tril_indices and nilearn) or upper (as numpy.triu_indices and "
            "squareform). Add _with_diagonal if the diagonal is among them."
        )
    with_diagonal = edge_order.endswith("_with_diagonal")
    size = longest + (not with_diagonal)
    check_limit(size, "regions", path, "Use a coarser atlas.")
    triangle = np.tri(size, k=0 if with_diagonal else -1, dtype=bool)
    is_lower = edge_order.startswith("lower")
    matrix = np.zeros((size, size), row.dtype)
    matrix[triangle if is_lower else triangle.T] = row
    # A diagonal that wasn't declared would pass for the edges of one more region.
    beside = np.diagonal(matrix, -1 if is_lower else 1)
    if not with_diagonal and size > 3 and beside[0] and np.allclose(beside, beside[0]):
        raise InputError(
            f"{path} seems to hold the diagonal. Set edge_order: {edge_order}_with_diagonal."
        )
    return matrix
