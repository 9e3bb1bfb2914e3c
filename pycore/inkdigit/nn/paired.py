"""Two multiplications for the price of one, for a NumPy with neither BLAS nor SIMD.

A float64 has room for two sums of products of small whole numbers: one before its point and one
after. So each row of quantised weights shares its numbers with another, and one product serves both.
"""

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import patches, product

_ROOM = 2.0**26  # for each of the two sums, within float64's 53 bits
_FEWEST_STEPS = 1024  # with coarser inputs than this, rounding them could begin to cost accuracy


class PairedLayer:
    """A layer with the weights `levels * scale`: int8 of shape (units, inputs), and (units, 1)."""

    def __init__(self, levels: Array, scale: Array, bias: Array) -> None:
        half = len(levels) // 2
        self._pairs = levels[:half] + levels[half:] / (2 * _ROOM)
        self._scale = (scale.reshape(2, half) * [[1], [2 * _ROOM]]).ravel()
        self._bias = bias
        self._steps = _most_steps(levels)

    @staticmethod
    def suits(levels: Array, scale: Array) -> bool:
        is_quantised = levels.dtype == np.int8 and scale.shape == (len(levels), 1)
        return is_quantised and len(levels) % 2 == 0 and _most_steps(levels) >= _FEWEST_STEPS

    def __call__(self, inputs: Array, **window: int) -> Array:
        """What `layers.dense` gives or, with a window, `layers.convolve`, for finely rounded inputs."""
        count = len(inputs)
        rows = inputs.reshape(count, -1).astype(np.float64)
        step = np.abs(rows).max(axis=1, keepdims=True, initial=1e-30) / self._steps
        rows *= 1 / step
        whole = np.rint(rows, out=rows)
        if window:
            whole = patches(whole.reshape(inputs.shape), **window)
        both = product(whole.reshape(-1, whole.shape[-1]), self._pairs)
        first = np.rint(both)
        both -= first
        sums = np.concatenate((first, both), axis=1).reshape(count, -1, len(self._bias))
        sums *= (step * self._scale)[:, None]
        outputs: Array = sums.astype(np.float32).reshape(*whole.shape[:-1], -1)
        outputs += self._bias
        return outputs


def _most_steps(levels: Array) -> float:
    """The largest whole input with which no sum can outgrow its room: some thousands."""
    return (_ROOM - 1) // max(int(np.abs(levels.astype(np.int16)).sum(axis=1).max()), 1)
