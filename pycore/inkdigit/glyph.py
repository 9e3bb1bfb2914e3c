"""Normalise one symbol, drawn or pictured, to the small image that classifiers see.

A glyph is float32 of shape (28, 28, 3): ink from 0 to 1, then the pen's direction along x and along y.
Pictures have no direction, so there those two channels are zero.
"""

import numpy as np

from inkdigit.arrays import Array, Strokes
from inkdigit.layers import product

SIZE = 28
PEN = 0.7
"""Standard deviation of the pen's tip in glyph pixels; its line is about two pixels wide."""

_HEIGHT, _WIDTH = 20.0, 24.0
_CENTRES = np.arange(SIZE, dtype=np.float32) + np.float32(0.5)
_STEP = 0.7
_MOST_STEPS = 1500
_THINNEST = 1.7


def from_strokes(strokes: Strokes, pen: float = PEN) -> Array:
    """Draw strokes as a glyph, whatever their place, size and sampling rate."""
    points = np.concatenate(strokes)
    low = points.min(axis=0)
    width, height = (points.max(axis=0) - low).tolist()
    scale = _fit(width + height / 12, height + width / 12) * 0.92 if width or height else 1.0
    paths = [((stroke - low) * scale).view(np.complex128)[:, 0] for stroke in strokes]
    places, steps, lengths = _walk(paths)

    centre = complex(places @ lengths) / float(lengths.sum())
    x = places.real + _offset(centre.real, width * scale)
    y = places.imag + _offset(centre.imag, height * scale)
    # A Gaussian tip is separable, so all the dabs of the pen add up in one matrix product.
    spread = (np.array([y, x], dtype=np.float32)[:, None] - _CENTRES[:, None]) * np.float32(0.7071 / pen)
    rows, columns = np.exp(-np.minimum(spread * spread, np.float32(30)))
    amounts = np.array([lengths * 1.3, steps.real, steps.imag], dtype=np.float32) / np.float32(2.507 * pen)
    dabs = product(rows, (columns[:, None] * amounts).reshape(3 * SIZE, -1))
    glyph: Array = np.minimum(np.maximum(dabs, -1), 1).reshape(SIZE, SIZE, 3)
    return glyph


def from_pixels(ink: Array) -> Array:
    """Crop, scale and centre an image of shape (rows, columns), in which 0 is paper and 1 is ink."""
    glyph = np.zeros((SIZE, SIZE, 3), dtype=np.float32)
    peak = float(ink.max(initial=0))
    if peak <= 0:
        return glyph
    inked = ink > 0.1 * peak
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].astype(np.float32) / np.float32(peak)
    scale = _fit(ink.shape[1], ink.shape[0])
    small = _resampler(ink.sum(axis=1), scale) @ ink @ _resampler(ink.sum(axis=0), scale).T
    # A fine pen fades when it is scaled down: darken it until it looks like an ordinary one.
    gain = max(1 / float(small.max()), _THINNEST / (_line_width(ink) * scale))
    glyph[:, :, 0] = np.minimum(small * gain, 1)
    return glyph


def _fit(width: float, height: float) -> float:
    return 1 / max(width / _WIDTH, height / _HEIGHT)


def _offset(centre: float, extent: float) -> float:
    """Move the centre of mass to the middle, as far as the ink stays in the frame."""
    return min(max(SIZE / 2 - centre, 1.5), SIZE - 1.5 - extent)


def _walk(paths: list[Array]) -> tuple[Array, Array, Array]:
    """Cut paths of complex points into even steps: their midpoints, vectors and amounts of ink."""
    distances = [np.concatenate(([0.0], np.abs(path[1:] - path[:-1]).cumsum())) for path in paths]
    step = max(_STEP, sum(distance[-1] for distance in distances) / _MOST_STEPS)
    places, steps, lengths = [], [], []
    for path, distance in zip(paths, distances, strict=True):
        count = int(distance[-1] / step) + 1
        even = np.interp(np.arange(count + 1) * (distance[-1] / count), distance, path)
        vectors = even[1:] - even[:-1]
        places.append(even[:-1] + vectors / 2)
        steps.append(vectors)
        lengths.append(np.maximum(np.abs(vectors), 1.5 / count))  # a dot has no length, yet leaves ink
    return np.concatenate(places), np.concatenate(steps), np.concatenate(lengths)


def _resampler(profile: Array, scale: float) -> Array:
    """The (28, n) matrix that scales and centres one axis, given the ink in each of its n lines."""
    places = (np.arange(len(profile), dtype=np.float32) + np.float32(0.5)) * np.float32(scale)
    places += _offset(float(places @ profile / profile.sum()), len(profile) * scale)
    reach = max(scale, 1.0)
    matrix: Array = np.maximum(1 - np.abs(_CENTRES[:, None] - places) / reach, 0) * (scale / reach)
    return matrix


def _line_width(ink: Array) -> float:
    """Twice the area over the outline, which is the width of a long line."""
    outline = sum(float(np.abs(np.diff(ink, axis=axis, prepend=0, append=0)).sum()) for axis in (0, 1))
    return 2.5 * float(ink.sum()) / outline  # 2.5, since an outline along the axes is a quarter too long
