"""Nearest neighbours: find the k stored samples closest to a query, and let them vote."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from inkdigit.arrays import Array
from inkdigit.errors import InkError
from inkdigit.layers import product
from inkdigit.methods.distances import DISTANCES

# Queries go through in groups, so that memory does not grow with queries times samples.
DISTANCES_AT_ONCE = 1 << 19
THUMBNAIL_LEVELS = 5
"""The value of full ink in the pictures of a model's prototypes."""


class Neighbours:
    """Samples of shape (m, d) with their classes, numbered from 0, ready to be searched.

    `distance` is "euclidean", "hamming" or "mahalanobis". No vote depends on the order of the samples.

    >>> Neighbours([[0], [1], [5]], [0, 0, 1]).predict([[2], [4]], k=1).tolist()
    [0, 1]
    """

    def __init__(self, samples: Any, classes: Any, *, distance: str = "euclidean") -> None:
        if distance not in DISTANCES:
            raise InkError(f"distance must be one of {', '.join(DISTANCES)}, not {distance!r}")
        self.classes = np.asarray(classes, dtype=np.intp)
        self.class_count = int(self.classes.max()) + 1
        self.distances = DISTANCES[distance](np.asarray(samples))

    def nearest(self, queries: Any, k: int) -> tuple[Array, Array]:
        """The indices and the distances of each query's k nearest samples, both (n, k), nearest first."""
        found = self._by_group(self._nearest, queries, k)
        return found[:, 0].astype(np.intp), found[:, 1]

    def votes(self, queries: Any, k: int) -> Array:
        """(n, classes): each class's share of the k votes.

        Samples that tie for the last place share its vote. Between classes with equal votes, the one
        with the nearest sample gets a hair more.
        """
        return self._by_group(self._votes, queries, k)

    def predict(self, queries: Any, k: int) -> Array:
        """(n,): the class with most votes."""
        winners: Array = self.votes(queries, k).argmax(axis=1)
        return winners

    def _by_group(self, work: Callable[[Array, int], Array], queries: Any, k: int) -> Array:
        if k < 1:
            raise InkError(f"k must be at least 1, not {k}")
        rows, count = np.asarray(queries), len(self.classes)
        size = max(1, DISTANCES_AT_ONCE // count)
        starts = range(0, max(len(rows), 1), size)
        return np.concatenate([work(self.distances(rows[i : i + size]), min(k, count)) for i in starts])

    def _nearest(self, distances: Array, k: int) -> Array:
        rows = np.arange(len(distances))[:, None]
        found = np.argpartition(distances, k - 1, axis=1)[:, :k]
        found = found[rows, distances[rows, found].argsort(axis=1)]
        return np.stack([found, distances[rows, found]], axis=1)

    def _votes(self, distances: Array, k: int) -> Array:
        last_place = np.partition(distances, k - 1, axis=1)[:, k - 1]
        query, sample = np.divmod(np.flatnonzero(distances <= last_place[:, None]), len(self.classes))
        distance, voted = distances[query, sample], self.classes[sample]

        tied = distance == last_place[query]
        places_left = k - np.bincount(query, ~tied)
        # In whole numbers, since a sum of fractions would depend on their order.
        weight = np.where(tied, places_left[query], np.bincount(query, tied)[query])
        votes = np.zeros((len(distances), self.class_count))
        np.add.at(votes, (query, voted), weight)

        nearness = np.zeros_like(votes)
        np.maximum.at(nearness, (query, voted), 2 - distance / np.maximum(last_place[query], 1e-30))
        votes += 1e-7 * nearness
        shares: Array = votes / votes.sum(axis=1, keepdims=True)
        return shares


def closeness(queries: Any, prototypes: Any) -> Any:
    """(n, m): minus half the squared distances, less a constant for each query. Also runs on JAX arrays."""
    einsum = prototypes.__array_namespace__().einsum
    return product(queries, prototypes) - einsum("md,md->m", prototypes, prototypes) / 2


def layer_scores(
    queries: Array, layer: Mapping[str, Any], arrays: Mapping[str, Array], index: int, label_count: int
) -> Array:
    """A model's "knn" layer: the log of each label's votes, (n, labels). Prototypes are in order of class.

    The k nearest prototypes vote, each with a weight that falls as a Gaussian of its distance. A class with
    none among them gets the weight of its own nearest, so that the model can tell unlikely from impossible.
    If the layer has `weights` and `bias`, they calibrate the result.
    """
    classes = arrays[f"{index}.classes"]
    close = closeness(queries, arrays[f"{index}.prototypes"])
    close -= close.max(axis=1, keepdims=True)
    k, rows = min(layer["k"], len(classes)), np.arange(len(queries))[:, None]
    nearest = np.argpartition(close, -k, axis=1)[:, -k:]
    votes = np.zeros((len(queries), label_count), dtype=np.float32)
    np.add.at(votes, (rows, classes[nearest]), np.exp(close[rows, nearest]))
    own_nearest = np.maximum.reduceat(close, np.searchsorted(classes, np.arange(label_count)), axis=1)
    logs: Array = np.log(votes, where=votes > 0, out=own_nearest)
    return logs * arrays.get(f"{index}.weights", 1) + arrays.get(f"{index}.bias", 0)
