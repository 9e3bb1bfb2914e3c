"""Taught examples, searched by nearest neighbours: how far is a glyph from each label?"""

from typing import NamedTuple

import numpy as np

from inkdigit.arrays import Array
from inkdigit.methods.knn import Neighbours

_NEIGHBOURS, _FEW_NEIGHBOURS = 20, 4
_PEN_WEIGHT = 0.6
_SHAPE_FOR_PEN = 0.65  # a picture has no pen, so its difference in shape is counted again in its place
_MOST_FOR_PEN = 0.06  # the same shape drawn backwards is still the same symbol
_STIFFNESS = 0.3
_GRAIN = 1e-4


class Distances(NamedTuple):
    """Squared distances, each (glyphs, labels), infinite for a label with no example among the neighbours."""

    nearest: Array
    """To the label's nearest example."""
    blended: Array
    """To the best blend of its examples, which stands for the ways of writing that lie between them."""
    second: Array
    """To its second nearest example."""

    def of(self, labels: slice) -> "Distances":
        return Distances(*[table[:, labels] for table in self])


class Memory:
    """`descriptions` are those of `likeness.describe`; `classes` number their labels from 0."""

    def __init__(self, descriptions: Array, classes: Array, label_count: int) -> None:
        self.descriptions, self.label_count = descriptions, label_count
        self._neighbours = Neighbours(descriptions[:, 0], classes)

    def closest(self, queries: Array) -> Array:
        """(n, 1): the squared distance to the nearest example of any label."""
        found, _ = self._neighbours.nearest(queries[:, 0], _FEW_NEIGHBOURS)
        squares = _squares(_gaps(queries[:, None], self.descriptions[found]))
        least: Array = squares.min(axis=1).astype(float) + _GRAIN
        return least

    def distances(self, queries: Array, leave_out: Array | None = None) -> Distances:
        """`leave_out` gives, for each query, the index of an example to pass over."""
        found, _ = self._neighbours.nearest(queries[:, 0], _NEIGHBOURS)
        classes = self._neighbours.classes[found]
        gaps = _gaps(queries[:, None], self.descriptions[found])
        products = np.einsum("nid,njd->nij", gaps, gaps).astype(float)
        squares = np.einsum("nii->ni", products) + _GRAIN
        counted = np.ones(found.shape, dtype=bool) if leave_out is None else found != leave_out[:, None]
        alike = (classes[:, :, None] == classes[:, None]) & counted[:, :, None] & counted[:, None]

        # The weights w that sum to one and make |Σ w·gap|² least are G⁻¹1, scaled, and that least value is
        # 1 / Σ G⁻¹1. Zeroing G between labels solves for all labels at once; stiffness keeps w moderate.
        system = products * alike + _STIFFNESS * squares[:, :, None] * np.eye(found.shape[1])
        weights = np.linalg.solve(system, counted[:, :, None].astype(float))[:, :, 0]
        blended = 1 / ((1 + _STIFFNESS) * np.maximum((alike * weights[:, None]).sum(axis=2), 1e-30))
        ranked = np.sort(np.where(alike, squares[:, None], np.inf), axis=2)
        second = ranked[:, :, 1] if found.shape[1] > 1 else np.full(found.shape, np.inf)

        table = np.full((3, len(queries), self.label_count), np.inf)
        rows, places = np.nonzero(counted)
        table[:, rows, classes[rows, places]] = np.array([ranked[:, :, 0], blended, second])[:, rows, places]
        return Distances(*table)


def _gaps(queries: Array, examples: Array) -> Array:
    """(n, 1, 2, d) queries and their (n, k, 2, d) examples to the (n, k, 2d) vectors between them."""
    shape = examples[:, :, 0] - queries[:, :, 0]
    pen = _PEN_WEIGHT * (examples[:, :, 1] - queries[:, :, 1])
    stand_in = _SHAPE_FOR_PEN * shape
    allowed = _squares(stand_in) + _MOST_FOR_PEN
    pen *= np.sqrt(allowed / np.maximum(_squares(pen), allowed))
    both_drawn = (_squares(examples[:, :, 1]) > 0) & (_squares(queries[:, :, 1]) > 0)
    return np.concatenate([shape, np.where(both_drawn, pen, stand_in)], axis=2)


def _squares(vectors: Array) -> Array:
    lengths: Array = np.einsum("...d,...d->...", vectors, vectors)[..., None]
    return lengths
