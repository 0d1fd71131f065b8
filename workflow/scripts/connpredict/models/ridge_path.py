"""Kernel ridge for many targets and penalties at the price of one factorisation.

With K = Q T Qᵀ and T tridiagonal, (K + λI)⁻¹ costs only a tridiagonal solve for each λ.
That form takes a quarter of the time of an eigendecomposition.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import lapack

from connpredict.features.edges import Kernel

# Strongest first, so that ties go to the simpler model.
PENALTIES = np.logspace(4, -4, 17)
_BLOCK = 64


class RidgePath:
    """Ridge with an unpenalised intercept."""

    def __init__(self, kernel: Kernel, targets: np.ndarray) -> None:
        self._mean = targets.mean(axis=0)
        reflectors, self._diagonal, self._beside, scales, _ = lapack.dsytrd(
            kernel.train.T, lower=1, lwork=_BLOCK * kernel.n_train
        )
        # Q leaves the first row alone, and is stored like a QR factor for the others.
        both = np.concatenate([(targets - self._mean).T, kernel.test]).T
        work = _BLOCK * (both.shape[1] + _BLOCK + 1)
        both[1:] = lapack.dormqr("L", "T", reflectors[1:, :-1], scales, both[1:], work)[0]
        self._targets, self._test = np.split(both, [targets.shape[1]], axis=1)

    def at(self, penalty: float, columns: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Test subjects × columns."""
        shifted = self._diagonal + penalty
        dual = lapack.dgtsv(self._beside, shifted, self._beside, self._targets[:, columns])[3]
        return self._test.T @ dual + self._mean[columns]

    def along_grid(self) -> Iterator[np.ndarray]:
        return (self.at(penalty) for penalty in PENALTIES)

    def at_each(self, penalties: np.ndarray) -> np.ndarray:
        """The predictions with each column at its own penalty."""
        values = np.empty((self._test.shape[1], len(penalties)))
        for penalty in np.unique(penalties):
            columns = np.flatnonzero(penalties == penalty)
            values[:, columns] = self.at(penalty, columns)
        return values
