"""Describe glyphs so that one symbol, written twice, gives two vectors that lie close together.

The description knows no alphabet, so it serves symbols that no model has seen. It has two parts: which way
the edges of the ink face, and which way the pen moved, each in 8 directions and 5×5 zones.
"""

from functools import cache

import numpy as np

from inkdigit.arrays import Array
from inkdigit.glyph import SIZE
from inkdigit.layers import product
from inkdigit.methods.directions import compass_maps, sobel
from inkdigit.model import read_arrays
from inkdigit.paths import bundled

PARTS = ("shape", "pen")

_PLACES = np.arange(SIZE, dtype=np.float32)
_ZONES = np.linspace(-1.5, 1.5, 5, dtype=np.float32)  # in standard deviations of the ink
_BLUR = 0.375
_KEPT_ASPECT = 0.3


def describe(glyphs: Array, metric: list[Array] | None = None) -> Array:
    """(n, 28, 28, 3) glyphs to (n, 2, features). The pen's part is zero for a picture.

    `metric` has a matrix for each part. The shipped one plays down the ways in which writers differ.
    """
    metric = metric or [_learnt()[part] for part in PARTS]
    maps = direction_maps(glyphs)
    return np.stack([product(maps[:, part], matrix) for part, matrix in enumerate(metric)], axis=1)


def direction_maps(glyphs: Array) -> Array:
    """(n, 28, 28, 3) glyphs to (n, 2, 200), each part of length one: the description before the metric."""
    ink = glyphs[..., 0]
    rows, columns = _zones(ink)
    maps = np.stack([compass_maps(*sobel(ink)), compass_maps(glyphs[..., 1], glyphs[..., 2])], axis=1)
    across = np.einsum("nrc,nzc->nzr", maps.reshape(len(ink), -1, SIZE), columns)
    zones = np.einsum("nmr,nzr->nmz", across.reshape(len(ink), -1, SIZE), rows)
    by_part = zones.reshape(len(ink), len(_ZONES), len(PARTS), -1).transpose(0, 2, 1, 3)
    energy = by_part.reshape(len(ink), len(PARTS), -1)
    unit: Array = np.sqrt(energy / (energy.sum(axis=2, keepdims=True) + np.float32(1e-6)))
    return unit


def _zones(ink: Array) -> Array:
    """(2, n, 5, 28): Gaussian windows on the rows and on the columns, which follow the spread of the ink."""
    profiles = np.stack([ink.sum(axis=2), ink.sum(axis=1)]) + np.float32(1e-6)
    profiles /= profiles.sum(axis=2, keepdims=True)
    offsets = _PLACES - (profiles * _PLACES).sum(axis=2, keepdims=True)
    spreads = np.sqrt((profiles * offsets * offsets).sum(axis=2, keepdims=True))
    # Stretching a thin mark all the way to a square would blow its wobble up into a shape.
    spreads = spreads ** (1 - _KEPT_ASPECT) * spreads.max(axis=0) ** _KEPT_ASPECT
    distances = ((offsets / spreads)[:, :, None] - _ZONES[:, None]) / np.float32(_BLUR)
    windows: Array = np.exp(-np.minimum(distances * distances / 2, np.float32(30)))
    return windows


def usual_digits() -> Array:
    """Descriptions of the ways in which digits are commonly written."""
    return _learnt()["digits"]


@cache
def _learnt() -> dict[str, Array]:
    return read_arrays(bundled("models") / "teaching" / "likeness.npz")
