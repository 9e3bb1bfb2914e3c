"""The forward steps of every network. Weights have one row per output unit."""

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from inkdigit.nn.arrays import Array

ON_PYODIDE = sys.platform == "emscripten"

_PATCH_VALUES = 1 << 18  # multiplied at a time, so that they stay in the processor's cache


class Window(NamedTuple):
    """How a convolution moves over an image. Each pair is down, then across."""

    size: tuple[int, int]
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (0, 0)
    dilation: tuple[int, int] = (1, 1)

    def places(self, length: int, axis: int) -> int:
        """How often it fits along a padded side."""
        return (length - (self.size[axis] - 1) * self.dilation[axis] - 1) // self.stride[axis] + 1

    def pad(self, images: Array, spare_columns: int = 0) -> Array:
        (count, height, width, channels), (above, beside) = images.shape, self.padding
        shape = count, height + 2 * above, width + 2 * beside + spare_columns, channels
        if shape == images.shape:
            return np.ascontiguousarray(images)
        padded = np.zeros(shape, images.dtype)
        padded[:, above : above + height, beside : beside + width] = images
        return padded


POINT = Window((1, 1))


def product(inputs: Array, weights: Array) -> Array:
    """`inputs @ weights.T`. Pyodide has no BLAS, and there einsum is two to four times as fast."""
    result: Array = np.einsum("ik,jk->ij", inputs, weights) if ON_PYODIDE else inputs @ weights.T
    return result


def dense(inputs: Array, weights: Array, bias: Array) -> Array:
    """Connect everything: (n, ...) to (n, units)."""
    result: Array = product(inputs.reshape(len(inputs), -1), weights) + bias
    return result


def convolve(images: Array, weights: Array, bias: Array, window: Window) -> Array:
    """Apply a dense layer to every patch: (n, rows, columns, channels) to (n, fewer, fewer, units)."""
    sums = correlate(window.pad(images), weights, window)
    sums += bias
    return sums


def correlate(padded: Array, weights: Array, window: Window) -> Array:
    """The product of the weights with each patch of images that already have their padding."""
    count, height, width, channels = padded.shape
    rows, columns = window.places(height, 0), window.places(width, 1)
    image, row, column, value = padded.strides
    (down, across), (gap_down, gap_across) = window.stride, window.dilation
    strides = image, down * row, across * column, gap_down * row, gap_across * column, value
    patches = np.ndarray((count, rows, columns, *window.size, channels), padded.dtype, padded, 0, strides)
    band = max(_PATCH_VALUES // (count * columns * weights.shape[1]), 1)
    bands = [
        product(patches[:, top : top + band].reshape(-1, weights.shape[1]), weights).reshape(
            count, -1, columns, len(weights)
        )
        for top in range(0, rows, band)
    ]
    return np.concatenate(bands, axis=1) if bands[1:] else bands[0]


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
