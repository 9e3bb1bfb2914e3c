"""Taught examples, searched by nearest neighbours: how far is a glyph from each label?

Distances here are squared, and lie between the embeddings of `embedding.embed`.
"""

from typing import NamedTuple

import numpy as np

from inkdigit.methods.distances import squared_lengths
from inkdigit.methods.knn import Neighbours
from inkdigit.nn.arrays import Array
from inkdigit.teaching.embedding import is_drawn

_NEIGHBOURS = 20
_PEN_WEIGHT = 0.36
_SHAPE_FOR_PEN = 0.42  # a picture has no pen, so its difference in shape is counted again in its place
_MOST_FOR_PEN = 0.06  # the same shape drawn backwards is still the same symbol
_GRAIN = 1e-4  # keeps a drawing that has been taught from being at no distance at all


class Distances(NamedTuple):
    """Each is (glyphs, labels), and infinite where too few of a label's examples are among the neighbours."""

    nearest: Array
    """To the label's nearest example."""
    second: Array
    """To its second nearest."""
    blended: Array
    """To a blend of its examples, which stands for the ways of writing that lie between them."""
    scatter: Array
    """From that blend to the examples in it, on average."""
    blend_size: Array
    """In effect, how many examples are in it."""

    def of(self, labels: slice) -> "Distances":
        return Distances(*[table[:, labels] for table in self])


class Memory:
    """Descriptions of shape (m, 2, d), whose `classes` number their labels from 0."""

    def __init__(self, embeddings: Array, classes: Array, label_count: int) -> None:
        self.embeddings, self.label_count = embeddings, label_count
        self._by_shape = Neighbours(embeddings[:, 0], classes)

    def distances(self, queries: Array, leave_out: Array | None = None) -> Distances:
        """`leave_out` gives, for each query, the index of an example to pass over."""
        found, _ = self._by_shape.nearest(queries[:, 0], _NEIGHBOURS)
        examples, classes = self.embeddings[found], self._by_shape.classes[found]
        far = distance(queries[:, None], examples)
        if leave_out is not None:
            classes[found == leave_out[:, None]] = self.label_count  # a spare label, dropped below

        # From here each of a query's k neighbours speaks for its label: [query, i, j] is j as i's fellow.
        fellows = classes[:, :, None] == classes[:, None]
        from_fellows = np.where(fellows, far[:, None], np.inf)
        nearest = from_fellows.min(axis=2)
        is_nearest = from_fellows.argmin(axis=2)[:, :, None] == np.arange(found.shape[1])
        second = np.where(is_nearest, np.inf, from_fellows).min(axis=2)

        weights = fellows / (far * far)[:, None]
        weights /= weights.sum(axis=2, keepdims=True)
        blends = weights @ examples.reshape(*found.shape, -1)
        blended = distance(queries[:, None], blends.reshape(examples.shape))
        scatter = np.einsum("nij,nj->ni", weights, far) - blended
        by_neighbour = [nearest, second, blended, scatter, 1 / squared_lengths(weights)]

        by_label = np.full((len(by_neighbour), len(queries), self.label_count + 1), np.inf)
        by_label[:, np.arange(len(queries))[:, None], classes] = by_neighbour
        return Distances(*by_label[:, :, :-1])


def distance(first: Array, second: Array) -> Array:
    """Between (..., 2, d) embeddings, of drawings or of pictures."""
    parts = squared_lengths(first - second)
    shape, pen = parts[..., 0], _PEN_WEIGHT * parts[..., 1]
    stand_in = _SHAPE_FOR_PEN * shape
    both_drawn = is_drawn(first) & is_drawn(second)
    total: Array = shape + np.where(both_drawn, np.minimum(pen, stand_in + _MOST_FOR_PEN), stand_in) + _GRAIN
    return total
