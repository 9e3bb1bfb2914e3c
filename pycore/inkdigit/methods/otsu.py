"""Otsu's threshold: the grey level that best splits a picture into dark and light."""

import numpy as np

from inkdigit.nn.arrays import Array


def otsu_level(counts: Array) -> int:
    """The last dark bin of the histogram `counts`: the split with the most variance between its sides."""
    weight = np.asarray(counts, dtype=np.float64)
    dark = np.cumsum(weight)
    dark_sum = np.cumsum(weight * np.arange(len(weight)))
    light = dark[-1] - dark
    between = (dark_sum * dark[-1] - dark_sum[-1] * dark) ** 2 / np.maximum(dark * light, 1e-12)
    return int(between.argmax())


def otsu_threshold(grey: Array, bins: int = 256) -> float:
    """The value `t` for which `grey > t` is the light side. A flat picture has no light side.

    >>> 20 < otsu_threshold(np.array([10, 20, 200, 210])) < 200
    True
    """
    values = np.asarray(grey, dtype=np.float32).ravel()
    low, high = float(values.min()), float(values.max())
    if low == high:
        return high
    step = (high - low) / bins
    levels = np.minimum(((values - low) / step).astype(np.intp), bins - 1)
    return low + (otsu_level(np.bincount(levels, minlength=bins)) + 1) * step
