"""The `knn` model's classifier: a weighted vote among prototypes, which stand for many samples each."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import product

THUMBNAIL_LEVELS = 5
"""The value of full ink in the pictures of a model's prototypes."""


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

    class_starts = np.searchsorted(classes, np.arange(label_count))
    own_nearest = np.maximum.reduceat(close, class_starts, axis=1)
    logs: Array = np.log(votes, where=votes > 0, out=own_nearest)
    return logs * arrays.get(f"{index}.weights", 1) + arrays.get(f"{index}.bias", 0)
