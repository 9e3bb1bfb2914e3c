"""Embed glyphs so that one symbol, written twice, gives two vectors that lie close together.

The embedding knows no alphabet, so it serves symbols that no model has seen. It has two parts, each
measured in 5×5 zones: which way the edges of the ink face, and how the pen moved.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from inkdigit.glyph.model import read_arrays
from inkdigit.methods.directions import compass_maps, sobel
from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import product
from inkdigit.nn.paths import bundled

PARTS = ("shape", "pen")

# Half the pixels, like the black squares of a chessboard, describe a glyph as well as all of them.
_EVEN, _ODD = np.s_[..., ::2, ::2], np.s_[..., 1::2, 1::2]
_ZONES = np.linspace(-1.6, 1.6, 5, dtype=np.float32)  # their centres, in standard deviations of the ink
_BLUR = 0.4
_KEPT_ASPECT = 0.4
_OUTLINE_WEIGHT, _ENDS_WEIGHT = 0.8, 0.4
_SIGNS = np.array([1, -1], dtype=np.float32)[:, None, None]
_TINY = 1e-6


def embed(glyphs: Array, metric: Sequence[Array] | None = None) -> Array:
    """(n, 28, 28, 3) glyphs to (n, 2, features). The pen's part is zero for a picture.

    `metric` has a matrix for each part. The shipped one plays down the ways in which writers differ.
    """
    metric = metric or [learnt()[part] for part in PARTS]
    parts = [product(values, matrix) for values, matrix in zip(measure(glyphs), metric, strict=True)]
    return np.concatenate(parts, axis=1).reshape(len(glyphs), len(PARTS), -1)


def is_drawn(embeddings: Array) -> Array:
    """Which of (..., 2, features) embeddings are of strokes. A picture's pen is all zeros, so one tells."""
    drawn: Array = embeddings[..., 1, 0] != 0
    return drawn


def measure(glyphs: Array) -> tuple[Array, Array]:
    """The two parts before the metric: (n, 201) of shape and (n, 250) of pen."""
    channels = glyphs.transpose(3, 0, 1, 2)
    ink, across, down = np.add(channels[_EVEN], channels[_ODD], order="C")
    rows, columns = _zones(ink)[:, :, None]

    def by_zone(maps: Array) -> Array:
        return np.sqrt(_shares((rows @ maps @ columns.mT).reshape(len(maps), -1)))

    edges = _edges(channels[0])
    outline = np.log1p(edges.reshape(len(edges), -1).sum(axis=1, keepdims=True))  # 三 has more of it than 二
    shape = by_zone(edges), _OUTLINE_WEIGHT * outline
    pen = by_zone(compass_maps(across, down)), _ENDS_WEIGHT * by_zone(_ends(across, down))
    return np.concatenate(shape, axis=1), np.concatenate(pen, axis=1)


def _edges(ink: Array) -> Array:
    """(n, 8, 14, 14): the strength of the edges that face each way."""
    across, down = sobel(ink)
    even, odd = (compass_maps(across[half], down[half]) for half in (_EVEN, _ODD))
    both: Array = even + odd
    return both


def _ends(across: Array, down: Array) -> Array:
    """(n, 2, 14, 14): where strokes start and where they stop, as the sources and sinks of the pen's flow."""
    divergence = sobel(across)[0] + sobel(down)[1]
    ends: Array = np.maximum(divergence[:, None] * _SIGNS, 0) ** 2
    return ends


def _zones(ink: Array) -> Array:
    """(2, n, 5, side): Gaussian windows on the rows and on the columns, which follow the ink's spread."""
    profiles = _shares(np.array([ink.sum(axis=2), ink.sum(axis=1)]) + _TINY)
    places = np.arange(ink.shape[1], dtype=np.float32)
    offsets = places - (profiles * places).sum(axis=2, keepdims=True)
    spreads = np.sqrt((profiles * offsets * offsets).sum(axis=2, keepdims=True))
    # Stretching a thin mark all the way to a square would blow its wobble up into a shape.
    spreads = spreads ** (1 - _KEPT_ASPECT) * spreads.max(axis=0) ** _KEPT_ASPECT
    distances = ((offsets / spreads)[:, :, None] - _ZONES[:, None]) / _BLUR
    windows: Array = np.exp(-np.minimum(distances * distances / 2, 30))  # tinier numbers are slow to multiply
    return windows


def _shares(amounts: Array) -> Array:
    shares: Array = amounts / (amounts.sum(axis=-1, keepdims=True) + _TINY)
    return shares


@cache
def learnt() -> dict[str, Array]:
    """What `inkdigit train likeness` made: each part's metric, and embeddings of usual shapes."""
    return read_arrays(bundled("models") / "teaching" / "likeness.npz")
