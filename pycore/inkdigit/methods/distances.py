"""The three distances of the nearest-neighbour method.

Each is built from samples (m, d), and then called with queries (n, d) to give an (n, m) matrix.
"""

from collections.abc import Callable

import numpy as np

from inkdigit.arrays import Array
from inkdigit.layers import product


class Euclidean:
    """The straight-line distance, from |q - s|² = |q|² - 2 q·s + |s|², which is one matrix product."""

    def __init__(self, samples: Array) -> None:
        # Centring avoids cancellation. A whole-numbered centre keeps bitmaps exact, so their ties stay ties.
        self.centre = np.rint(samples.mean(axis=0)).astype(np.result_type(samples, np.float32))
        self.samples = samples - self.centre
        self.lengths = np.einsum("md,md->m", self.samples, self.samples)

    def __call__(self, queries: Array) -> Array:
        centred = (queries - self.centre).astype(self.samples.dtype, copy=False)
        squares: Array = product(-2 * centred, self.samples)
        squares += self.lengths
        squares += np.einsum("nd,nd->n", centred, centred)[:, None]
        return np.sqrt(np.maximum(squares, 0, out=squares), out=squares)


class Hamming:
    """The number of places where one vector is above a half and the other is not, 64 places at a time."""

    def __init__(self, samples: Array) -> None:
        self.words = np.ascontiguousarray(self._pack(samples).T)

    def __call__(self, queries: Array) -> Array:
        counts = np.empty((len(queries), self.words.shape[1]), dtype=np.uint32)
        for row, query in zip(counts, self._pack(queries), strict=True):
            np.bitwise_count(self.words ^ query[:, None]).sum(axis=0, dtype=np.uint32, out=row)
        return counts

    @staticmethod
    def _pack(vectors: Array) -> Array:
        bits = np.zeros((len(vectors), -(-vectors.shape[1] // 64) * 64), dtype=bool)
        bits[:, : vectors.shape[1]] = vectors > 0.5
        return np.packbits(bits, axis=1).view(np.uint64)


class Mahalanobis:
    """The Euclidean distance once the samples' covariance has been divided out.

    Some pixels never vary, so the covariance is first shrunk towards its mean variance to make it invertible.
    """

    SHRINKAGE = 0.1

    def __init__(self, samples: Array) -> None:
        centred = samples - samples.mean(axis=0, dtype=np.float64)
        variances, axes = np.linalg.eigh(centred.T @ centred / len(samples))
        shrunk = (1 - self.SHRINKAGE) * variances + self.SHRINKAGE * (variances.mean() or 1)
        self.whiten = (axes / np.sqrt(shrunk)).astype(np.result_type(samples, np.float32))
        self.euclidean = Euclidean(samples @ self.whiten)

    def __call__(self, queries: Array) -> Array:
        return self.euclidean(queries @ self.whiten)


DISTANCES: dict[str, Callable[[Array], Callable[[Array], Array]]] = {
    "euclidean": Euclidean,
    "hamming": Hamming,
    "mahalanobis": Mahalanobis,
}
