"""Layers in whole numbers, which every machine computes alike and Pyodide computes three at a time.

Pyodide has neither BLAS nor SIMD, but multiplies an int64 as fast as a float32. An int64 has room for three
sums of 21 bits, so three parts of an image share its numbers, and one product serves them all.
"""

import math
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from inkdigit.nn import layers
from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import ON_PYODIDE, POINT, Window

_LANES, _BITS = 3, 21
_ROOM = 1 << (_BITS - 1)  # no sum is as large
_MOST_INPUTS = 1024  # more would have to be rounded too coarsely to fit


def dequantised(stored: Mapping[str, Array]) -> dict[str, Array]:
    """An array `NAME` that comes with `NAME.scale` is quantised: their product is its value."""
    return {
        name: array * stored[f"{name}.scale"] if f"{name}.scale" in stored else array
        for name, array in stored.items()
        if not name.endswith(".scale")
    }


def linear_layer(stored: Mapping[str, Array], index: int, window: Window | None) -> Callable[[Array], Array]:
    """Layer `index` of a model's stored arrays, before its activation. It is dense if there is no window."""
    weights, bias = stored[f"{index}.weights"], stored[f"{index}.bias"]
    scale = stored.get(f"{index}.weights.scale", np.ones(1, np.float32))
    if weights.dtype == np.int8 and scale.shape == (len(weights), 1) and weights.shape[1] <= _MOST_INPUTS:
        return QuantisedLayer(weights, scale, bias, window)
    multiply: Callable[..., Array] = partial(layers.convolve, window=window) if window else layers.dense
    return partial(multiply, weights=weights * scale, bias=bias)


class QuantisedLayer:
    """A layer with the weights `levels * scale`: int8 of shape (units, inputs), and (units, 1)."""

    def __init__(self, levels: Array, scale: Array, bias: Array, window: Window | None) -> None:
        self._levels: Array = levels.astype(np.int64 if ON_PYODIDE else np.float32)
        self._scale, self._bias, self._window = scale.ravel(), bias, window
        # A sum is at most the length of its weights times that of its inputs, which rounding may lengthen.
        longest = math.sqrt(max(np.einsum("ij,ij->i", self._levels, self._levels).max(), 1))
        taps = math.prod(window.size) if window else 1
        self._reach = (0.99 * _ROOM / longest - math.sqrt(levels.shape[1]) / 2) / math.sqrt(taps)

    def __call__(self, inputs: Array) -> Array:
        """What `layers.convolve` or `layers.dense` gives, for each input rounded to a step of its own."""
        count, window = len(inputs), self._window
        images = inputs if window else inputs.reshape(count, 1, 1, -1)
        squares = np.einsum("ijkc,ijkc->ijk", images, images).reshape(count, -1).max(axis=1, initial=1e-30)
        # To four bits, so that the order in which a machine adds the squares does not matter.
        fraction, exponent = np.frexp(np.sqrt(squares) / self._reach)
        steps = np.ldexp(np.ceil(fraction * 16) / 16, exponent).astype(np.float32)[:, None, None, None]
        whole = images * (1 / steps)
        np.rint(whole, out=whole)
        correlate = _correlate_packed if ON_PYODIDE else _correlate
        if window:
            sums = correlate(whole, self._levels, window)
        else:
            sums = correlate(whole.reshape(1, 1, count, -1), self._levels, POINT).reshape(count, 1, 1, -1)
        sums *= steps * self._scale
        sums += self._bias
        return sums if window else sums[:, 0, 0]


def _correlate(whole: Array, levels: Array, window: Window) -> Array:
    return layers.correlate(window.pad(whole), levels, window)


def _correlate_packed(whole: Array, levels: Array, window: Window) -> Array:
    """The same float32 sums as `layers.correlate`, from a third of the multiplications."""
    columns, stride = window.places(whole.shape[2] + 2 * window.padding[1], 1), window.stride[1]
    share = -(-columns // _LANES)
    padded = window.pad(whole, (_LANES * share - columns) * stride)
    span = padded.shape[2] - (_LANES - 1) * share * stride
    packed = padded[:, :, :span].astype(np.int64)
    for lane in range(1, _LANES):
        packed <<= _BITS
        packed += padded[:, :, lane * share * stride :][:, :, :span].astype(np.int64)

    mixed = layers.correlate(packed, levels, window)
    mixed += sum(_ROOM << _BITS * lane for lane in range(_LANES))  # so that no lane borrows from the next
    sums = np.empty((*mixed.shape[:2], columns, len(levels)), np.float32)
    for lane in range(_LANES):
        shift, part = _BITS * (_LANES - 1 - lane), sums[:, :, lane * share : (lane + 1) * share]
        own = mixed >> shift if shift else mixed
        if lane:
            own &= 2 * _ROOM - 1
        part[...] = own[:, :, : part.shape[2]]
    sums -= _ROOM
    return sums
