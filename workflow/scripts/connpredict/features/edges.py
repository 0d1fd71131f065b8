"""Edges as the models get them, with all that doesn't depend on a target computed once."""

from functools import cached_property
from itertools import product

import numpy as np

from connpredict.numerics import divide, predict_linear, residuals

# Work on pieces that stay in the cache.
CACHE_BYTES = 2**19
TILE = 320


def standardise_rows(edges: np.ndarray) -> np.ndarray:
    """z-score each subject's edges, in place."""
    for rows in np.array_split(edges, 1 + edges.nbytes // CACHE_BYTES):
        rows -= rows.mean(axis=1, keepdims=True)
        rows *= divide(1.0, np.sqrt(np.vecdot(rows, rows) / rows.shape[1]))[:, None]
    return edges


class EdgeTable:
    """Subjects × edges in float32, each row z-scored. Takes over the array that it is given."""

    def __init__(self, edges: np.ndarray, standardise: bool = True) -> None:
        self.values = standardise_rows(edges) if standardise else edges
        # Every model centres on its training subjects, so this shift changes no result.
        # It keeps float32 from spending its digits on what all subjects share.
        self.shift = self.values.mean(axis=0)
        self.values -= self.shift

    @cached_property
    def kernel(self) -> np.ndarray:
        """The Pearson kernel, up to centring."""
        return (self.values @ self.values.T) / np.float32(self.values.shape[1])


def _adjust(values: np.ndarray, nuisance: np.ndarray, n_train: int) -> np.ndarray:
    """Remove, in place, the mean and the nuisance as they are in the first `n_train` rows."""
    if nuisance.size:
        values -= predict_linear(nuisance[:n_train], values[:n_train], nuisance)
    else:
        values -= values[:n_train].mean(axis=0)
    return values


class Kernel:
    """The kernel of edges that are adjusted on the first `n_train` of `rows`.

    Adjusting is linear in the subjects, so it can be done, and redone, without the edges.
    """

    def __init__(
        self, products: np.ndarray, rows: np.ndarray, n_train: int, nuisance: np.ndarray
    ) -> None:
        matrix = products.take(rows, axis=0).take(rows, axis=1).astype(np.float64, copy=False)
        self.matrix = _adjust(_adjust(matrix, nuisance, n_train).T, nuisance, n_train).T
        self.n_train, self.nuisance = n_train, nuisance
        self.train = self.matrix[:n_train, :n_train]
        self.test = self.matrix[n_train:, :n_train]

    @cached_property
    def spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        """The training kernel's eigenvalues, and its eigenvectors without what was adjusted for."""
        values, vectors = np.linalg.eigh(self.train)
        return np.maximum(values, 0), residuals(self.nuisance[: self.n_train], vectors)

    def fold(self, fit: np.ndarray, held: np.ndarray) -> "Kernel":
        """An inner split of the training subjects, adjusted anew on those that it fits."""
        rows = np.concatenate([fit, held])
        return Kernel(self.matrix, rows, len(fit), self.nuisance[rows])


class SplitFeatures:
    """One feature set in one split. Rows are the training subjects, then the test subjects.

    Edges are centred on the training subjects. `nuisance` (rows × regressors) is fitted on them
    too, and removed from everyone.
    """

    def __init__(
        self, table: EdgeTable, rows: np.ndarray, n_train: int, nuisance: np.ndarray | None = None
    ) -> None:
        self.table, self.rows, self.n_train = table, rows, n_train
        self.nuisance = np.empty((len(rows), 0)) if nuisance is None else nuisance
        self.fits: dict[int, np.ndarray] = {}  # by seed, for models that build on another

    @cached_property
    def edges(self) -> np.ndarray:
        everyone_trains = np.array_equal(self.rows[: self.n_train], range(len(self.table.values)))
        if everyone_trains and not self.nuisance.size:
            return self.table.values  # centred already
        return _adjust(self.table.values[self.rows], self.nuisance, self.n_train)

    @property
    def train(self) -> np.ndarray:
        return self.edges[: self.n_train]

    @property
    def test(self) -> np.ndarray:
        return self.edges[self.n_train :]

    @cached_property
    def kernel(self) -> Kernel:
        return Kernel(self.table.kernel, self.rows, self.n_train, self.nuisance)

    @cached_property
    def squares(self) -> np.ndarray:
        return np.square(self.edges)

    @cached_property
    def by_edge(self) -> np.ndarray:
        """Edges × training subjects, with zeros that pad each row to whole cache lines."""
        n_edges, width = self.edges.shape[1], -(-self.n_train // 16) * 16
        memory = np.zeros(n_edges * width + 16, np.float32)
        aligned = memory[-memory.ctypes.data % 64 // 4 :][: n_edges * width]
        by_edge = aligned.reshape(n_edges, width)
        for left, top in product(range(0, n_edges, TILE), range(0, self.n_train, TILE)):
            tile = self.train[top : top + TILE, left : left + TILE]
            by_edge[left : left + TILE, top : top + len(tile)] = tile.T
        return by_edge
