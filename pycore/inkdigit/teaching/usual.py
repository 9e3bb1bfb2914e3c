"""How near a glyph is to what people commonly write, going by shapes that ship with the package."""

from functools import cache

import numpy as np

from inkdigit.methods.distances import Euclidean, squared_lengths
from inkdigit.nn.arrays import Array
from inkdigit.teaching.embedding import learnt
from inkdigit.teaching.memory import distance

_CROWD = 8
_FAIRLY_USUAL = 0.08


def from_usual(embeddings: Array, alphabet: str) -> Array:
    """(n, 1): the squared distance to the nearest usual way of writing a symbol of the alphabet."""
    if alphabet not in learnt():
        return np.full((len(embeddings), 1), _FAIRLY_USUAL)
    least: Array = distance(embeddings[:, None], learnt()[alphabet]).min(axis=1, keepdims=True)
    return least


def crowding(embeddings: Array) -> Array:
    """(n, 1): the mean squared distance to the nearest few common letters, digits, pairs and doodles."""
    nearest = np.partition(_from_common()(embeddings[:, 0]), _CROWD, axis=1)[:, :_CROWD]
    mean: Array = squared_lengths(nearest)[:, None] / _CROWD
    return mean


@cache
def _from_common() -> Euclidean:
    return Euclidean(learnt()["common"])
