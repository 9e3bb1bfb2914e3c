"""The forward steps of every network. Weights have one row per output unit."""

import sys
from collections.abc import Callable
from functools import cache

import numpy as np

from inkdigit.arrays import Array


def product(inputs: Array, weights: Array) -> Array:
    """`inputs @ weights.T`. Pyodide has no BLAS, and there einsum is two to four times as fast."""
    on_pyodide = sys.platform == "emscripten"
    result: Array = np.einsum("ik,jk->ij", inputs, weights) if on_pyodide else inputs @ weights.T
    return result


def dense(inputs: Array, weights: Array, bias: Array) -> Array:
    """Connect everything: (n, ...) to (n, units)."""
    result: Array = product(inputs.reshape(len(inputs), -1), weights) + bias
    return result


def convolve(images: Array, weights: Array, bias: Array, *, size: int, stride: int, padding: int) -> Array:
    """Apply a dense layer to every square patch: (n, side, side, channels) to (n, fewer, fewer, units)."""
    count, side, _, channels = images.shape
    padded = np.zeros((count, side + 2 * padding, side + 2 * padding, channels), dtype=images.dtype)
    padded[:, padding : padding + side, padding : padding + side] = images
    index = _patch_index(side + 2 * padding, size, stride)
    patches = padded.reshape(count, -1, channels).take(index, axis=1)
    outputs = dense(patches.reshape(-1, size * size * channels), weights, bias)
    return outputs.reshape(count, len(index), len(index), -1)


@cache
def _patch_index(side: int, size: int, stride: int) -> Array:
    """Flat positions of the pixels of each patch, with shape (patch row, patch column, size, size)."""
    span = np.arange(0, side - size + 1, stride)[:, None] + np.arange(size)
    index: Array = span[:, None, :, None] * side + span[None, :, None, :]
    return index


def relu(values: Array) -> Array:
    result: Array = values.__array_namespace__().maximum(values, 0)
    return result


def sigmoid(values: Array) -> Array:
    result: Array = 0.5 + 0.5 * values.__array_namespace__().tanh(0.5 * values)  # tanh cannot overflow
    return result


def softmax(scores: Array) -> Array:
    """Turn each row of scores into probabilities."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    result: Array = powers / powers.sum(axis=-1, keepdims=True)
    return result


ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "relu": relu,
    "sigmoid": sigmoid,
    "linear": lambda values: values,
}
"""These and `dense` also run on JAX arrays, which is how they are trained."""
