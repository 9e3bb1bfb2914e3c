"""The forward steps of every network. Weights have one row per output unit."""

import sys
from collections.abc import Callable

import numpy as np

from inkdigit.nn.arrays import Array


def product(inputs: Array, weights: Array) -> Array:
    """`inputs @ weights.T`. Pyodide has no BLAS, and there einsum is two to four times as fast."""
    on_pyodide = sys.platform == "emscripten"
    result: Array = np.einsum("ik,jk->ij", inputs, weights) if on_pyodide else inputs @ weights.T
    return result


def dense(inputs: Array, weights: Array, bias: Array) -> Array:
    """Connect everything: (n, ...) to (n, units)."""
    result: Array = product(inputs.reshape(len(inputs), -1), weights) + bias
    return result


def convolve(images: Array, weights: Array, bias: Array, **window: int) -> Array:
    """Apply a dense layer to every square patch: (n, side, side, channels) to (n, fewer, fewer, units)."""
    found = patches(images, **window)
    return dense(found.reshape(-1, found.shape[-1]), weights, bias).reshape(*found.shape[:-1], -1)


def patches(images: Array, *, size: int, stride: int, padding: int) -> Array:
    """The values under each place of a square window: (n, fewer, fewer, size * size * channels)."""
    count, side, _, channels = images.shape
    padded = np.zeros((count, side + 2 * padding, side + 2 * padding, channels), dtype=images.dtype)
    padded[:, padding : padding + side, padding : padding + side] = images
    fewer = (side + 2 * padding - size) // stride + 1
    image, row, column, value = padded.strides
    shape, strides = (
        (count, fewer, fewer, size, size * channels),
        (image, stride * row, stride * column, row, value),
    )
    return np.ndarray(shape, padded.dtype, padded, strides=strides).reshape(count, fewer, fewer, -1)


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
