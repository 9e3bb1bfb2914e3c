"""Take the light, the paper's colour and the ink's strength out of what the networks see."""

import numpy as np

from inkdigit.nn.arrays import Array

_FAINTEST_INK = 14  # grey levels; anything fainter is left faint, as what shows through the paper should be
_GRAIN = 5  # likewise for the detector
_BLOCK = 8  # pixels


def strip_of(grey: Array, inside: Array | None = None) -> Array:
    """A strip from dark writing in (HEIGHT, width) grey levels. `inside` is false off the picture."""
    if inside is not None:
        grey = np.where(inside, grey, _quantile(grey[inside], 0.6) if inside.any() else 0)
    paper = _closed(grey.astype(np.float32)) + 1
    ink = (1 - grey / paper) * float(paper.mean())
    ink -= _quantile(ink, 0.4)  # the closing lies on top of the paper's grain
    if inside is not None:
        ink *= inside
    strip = np.zeros((*grey.shape, 3), np.float32)
    strip[..., 0] = (ink / max(_quantile(ink[6:-6], 0.985), _FAINTEST_INK)).clip(-0.5, 1.5)
    return strip


def local_contrast(grey: Array) -> Array:
    """The detector's input: each pixel against the mean and spread around it. Sides are multiples of 8."""
    detail = grey - _neighbourhood(grey)
    detail /= np.sqrt(_neighbourhood(detail * detail)) + _GRAIN
    result: Array = detail[..., None]
    return result


def _closed(grey: Array) -> Array:
    """The bare paper, shadows and all: a morphological closing by a square of 9 pixels."""
    for extreme in (np.maximum, np.minimum):
        for _ in range(2):
            grey = grey.take(np.arange(-4, len(grey) + 4).clip(0, len(grey) - 1), axis=0)
            for reach in (1, 2, 4, 1):
                grey = extreme(grey[reach:], grey[:-reach])
            grey = grey.T
    return grey


def _neighbourhood(values: Array) -> Array:
    rows, columns = values.shape
    blocks = values.reshape(-1, _BLOCK, columns).sum(axis=1).reshape(rows // _BLOCK, -1, _BLOCK).sum(axis=2)
    means = _smooth(_smooth(blocks / _BLOCK**2, 3, 0), 3, 1)
    return _enlarge(_enlarge(means.T).T)


def _enlarge(values: Array) -> Array:
    """`_BLOCK` times as many rows, by linear interpolation."""
    places = ((np.arange(len(values) * _BLOCK, dtype=np.float32) + 0.5) / _BLOCK - 0.5).clip(
        0, len(values) - 1
    )
    before = places.astype(np.intp)
    slopes = values[np.minimum(np.arange(1, len(values) + 1), len(values) - 1)] - values
    result: Array = values[before] + slopes[before] * (places % 1)[:, None]
    return result


def _smooth(values: Array, size: int, axis: int) -> Array:
    """The running mean along one axis."""
    length = values.shape[axis]
    around = (np.arange(length) + np.arange(size)[:, None] - size // 2).clip(0, length - 1)
    result: Array = values.take(around, axis=axis).sum(axis=axis) / np.float32(size)
    return result


def _quantile(values: Array, share: float) -> float:
    rank = int(share * (values.size - 1))
    return float(np.partition(values, rank, axis=None)[rank])
