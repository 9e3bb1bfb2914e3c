"""Nearest neighbours: find the k stored samples closest to a query, and let them vote."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from inkdigit.errors import InkError
from inkdigit.methods.distances import DISTANCES
from inkdigit.nn.arrays import Array

DISTANCES_AT_ONCE = 2**19
_HAIR = 1e-7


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
        k = self._checked(k)
        indices, distances = [], []
        for table in self._tables(queries):
            rows = np.arange(len(table))[:, None]
            found = table.argpartition(k - 1, axis=1)[:, :k]
            in_order = found[rows, table[rows, found].argsort(axis=1)]
            indices.append(in_order)
            distances.append(table[rows, in_order])
        return np.concatenate(indices), np.concatenate(distances)

    def votes(self, queries: Any, k: int) -> Array:
        """(n, classes): each class's share of the k votes.

        Samples that tie for the last place share its vote. Between classes with equal votes, the one
        with the nearest sample gets a hair more.
        """
        k = self._checked(k)
        votes = np.concatenate([self._count_votes(table, k) for table in self._tables(queries)])
        shares: Array = votes / votes.sum(axis=1, keepdims=True)
        return shares

    def predict(self, queries: Any, k: int) -> Array:
        """(n,): the class with most votes."""
        winners: Array = self.votes(queries, k).argmax(axis=1)
        return winners

    def _checked(self, k: int) -> int:
        if not isinstance(k, int | np.integer) or k < 1:
            raise InkError(f"k must be a whole number from 1, not {k!r}")
        return min(k, len(self.classes))

    def _tables(self, queries: Any) -> Iterator[Array]:
        """(queries, samples) tables of distances, a few rows at a time so that memory stays small."""
        rows = max(1, DISTANCES_AT_ONCE // len(self.classes))
        for start in range(0, max(len(queries), 1), rows):
            yield self.distances(np.asarray(queries[start : start + rows]))

    def _count_votes(self, table: Array, k: int) -> Array:
        last_place = np.partition(table, k - 1, axis=1)[:, k - 1]
        # One entry for each voter: which query it votes on, which sample it is, and how far away.
        query, sample = np.divmod(np.flatnonzero(table <= last_place[:, None]), len(self.classes))
        distance, ballot = table[query, sample], (query, self.classes[sample])

        # If three tie for two places, each has 2/3 of a vote. All votes are then counted in thirds,
        # because a sum of fractions would depend on its order.
        tied = distance == last_place[query]
        sharers, places_left = np.bincount(query, tied), k - np.bincount(query, ~tied)
        votes = np.zeros((len(table), self.class_count))
        np.add.at(votes, ballot, np.where(tied, places_left[query], sharers[query]))

        nearness = np.zeros_like(votes)
        np.maximum.at(nearness, ballot, 2 - distance / np.maximum(last_place[query], 1e-30))
        return votes + _HAIR * nearness
