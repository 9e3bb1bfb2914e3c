"""The three distances of the nearest-neighbour method.

Each is built from samples (m, d), and then called with queries (n, d) to give an (n, m) matrix.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import product

_QUERIES_IN_CACHE = 4


def squared_lengths(vectors: Array) -> Array:
    """(..., d) to (...)."""
    squares: Array = np.einsum("...d,...d->...", vectors, vectors)
    return squares


class Euclidean:
    """The straight-line distance. Between bitmaps it is the root of the quicker Hamming distance."""

    def __init__(self, samples: Array) -> None:
        self.samples = samples
        self.hamming = None if (bits := _as_bits(samples)) is None else Hamming(bits)

    def __call__(self, queries: Array) -> Array:
        if self.hamming and (bits := _as_bits(queries)) is not None:
            squares = self.hamming(bits).astype(np.float32)
        else:
            squares = self._squares(queries)
        return np.sqrt(squares, out=squares)

    def _squares(self, queries: Array) -> Array:
        """|q - s|² = |q|² - 2 q·s + |s|², which is one matrix product."""
        centre, samples, lengths = self._centred
        queries = np.subtract(queries, centre, dtype=samples.dtype)
        squares: Array = product(-2 * queries, samples)
        squares += lengths
        squares += squared_lengths(queries)[:, None]
        return np.abs(squares, out=squares)  # rounding can take a zero to just below

    @cached_property
    def _centred(self) -> tuple[Array, Array, Array]:
        # Centring avoids cancellation. A whole-numbered centre keeps whole numbers whole, so ties stay ties.
        centre = np.rint(self.samples.mean(axis=0)).astype(np.result_type(self.samples, np.float32))
        samples = self.samples - centre
        return centre, samples, squared_lengths(samples)


class Hamming:
    """The number of places where one vector is above a half and the other is not, 64 places at a time."""

    def __init__(self, samples: Array) -> None:
        self.words = np.ascontiguousarray(_pack(samples).T)
        self.count_type = np.min_scalar_type(max(samples.shape[1], 256))

    def __call__(self, queries: Array) -> Array:
        words = _pack(queries)[:, :, None]
        counts = np.empty((len(queries), self.words.shape[1]), dtype=self.count_type)
        for start in range(0, len(queries), _QUERIES_IN_CACHE):
            few = slice(start, start + _QUERIES_IN_CACHE)
            np.bitwise_count(words[few] ^ self.words).sum(axis=1, dtype=self.count_type, out=counts[few])
        return counts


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


def _as_bits(vectors: Array) -> Array | None:
    """The vectors as booleans, if they hold nothing but 0 and 1."""
    bits: Array = vectors == 1
    return bits if (bits | (vectors == 0)).all() else None


def _pack(vectors: Array) -> Array:
    """(n, d) values to (n, d / 64) words of bits, with zeros to fill the last."""
    bits = np.zeros((len(vectors), (vectors.shape[1] + 63) // 64 * 64), dtype=bool)
    bits[:, : vectors.shape[1]] = vectors if vectors.dtype == bool else vectors > 0.5
    return np.packbits(bits, axis=1).view(np.uint64)


DISTANCES: dict[str, Callable[[Array], Callable[[Array], Array]]] = {
    "euclidean": Euclidean,
    "hamming": Hamming,
    "mahalanobis": Mahalanobis,
}
