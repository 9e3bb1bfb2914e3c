"""Normalise one symbol, drawn or pictured, to the small image that classifiers see.

A glyph is float32 of shape (28, 28, 3): ink from 0 to 1, then the pen's direction along x and along y.
Pictures have no direction, so there those two channels are zero.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from inkdigit.nn.arrays import GLYPH_SIDE, Array, Strokes, end_to_end
from inkdigit.nn.layers import product

SIZE = GLYPH_SIDE
PEN = 0.7
"""Standard deviation of the pen's tip in glyph pixels; its line is about two pixels wide."""

_HEIGHT, _WIDTH = 20.0, 24.0
_CENTRES = np.arange(SIZE, dtype=np.float32) + np.float32(0.5)
_STEP = 0.7
_MOST_STEPS = 1500.5  # not whole, or rounding would decide the count of steps in one long stroke
_LEAST_INK = 1.5  # of a stroke: a dot has no length, yet leaves ink
_THINNEST = 1.7
_PHASES = 128  # places within a pixel at which the pen can stand


def from_strokes(strokes: Strokes, pen: float = PEN) -> Array:
    """Draw strokes as a glyph, whatever their place, size and sampling rate."""
    glyph: Array = from_drawings([strokes], pen)[0]
    return glyph


def from_drawings(drawings: Sequence[Strokes], pen: float = PEN) -> Array:
    """The (n, 28, 28, 3) glyphs of one or more drawings, which is much quicker than one at a time."""
    points, extents = _fitted(drawings)
    places, steps, lengths, counts = _walk(points, drawings)
    spans = end_to_end(counts)

    firsts = [first for first, _ in spans]
    centres = np.add.reduceat(places * lengths, firsts) / np.add.reduceat(lengths, firsts)
    offsets = [
        complex(_offset(centre.real, width), _offset(centre.imag, height))
        for centre, (width, height) in zip(centres.tolist(), extents, strict=True)
    ]
    places += np.array(offsets).repeat(counts)

    # A Gaussian tip is separable, so all the dabs of the pen add up in one matrix product.
    stands = (np.array([places.imag, places.real]) * _PHASES + 0.5).astype(np.intp)
    tips = _tips(round(float(pen), 2))
    amounts = np.array([lengths * 1.3, steps.real, steps.imag], dtype=np.float32) / (2.507 * pen)
    glyphs = np.empty((len(drawings), SIZE, 3 * SIZE), dtype=np.float32)
    for index, (first, end) in enumerate(spans):
        inked = tips.take(stands[:, first:end], axis=0).transpose(0, 2, 1).copy()
        glyphs[index] = product(inked[0], (inked[1, :, None] * amounts[:, first:end]).reshape(3 * SIZE, -1))
    return np.minimum(np.maximum(glyphs, -1, out=glyphs), 1, out=glyphs).reshape(-1, SIZE, SIZE, 3)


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
    small = product(_resampler(ink.sum(axis=1), scale), product(_resampler(ink.sum(axis=0), scale), ink))
    # A fine pen fades when it is scaled down: darken it until it looks like an ordinary one.
    gain = max(1 / float(small.max()), _THINNEST / (_line_width(ink) * scale))
    glyph[:, :, 0] = np.minimum(small * gain, 1)
    return glyph


def _fit(width: float, height: float) -> float:
    return 1 / max(width / _WIDTH, height / _HEIGHT)


def _offset(centre: float, extent: float) -> float:
    """Move the centre of mass to the middle, as far as the ink stays in the frame."""
    return min(max(SIZE / 2 - centre, 1.5), SIZE - 1.5 - extent)


def _fitted(drawings: Sequence[Strokes]) -> tuple[Array, list[tuple[float, float]]]:
    """All the points, as complex numbers in pixels from their drawing's corner; and each drawing's extent."""
    points = np.concatenate([stroke for strokes in drawings for stroke in strokes], dtype=np.float64)
    counts = [sum(map(len, strokes)) for strokes in drawings]
    firsts = [first for first, _ in end_to_end(counts)]
    corners = np.minimum.reduceat(points, firsts)
    scales, extents = [], []
    for width, height in (np.maximum.reduceat(points, firsts) - corners).tolist():
        scales.append(_fit(width + height / 12, height + width / 12) * 0.92 if width or height else 1.0)
        extents.append((width * scales[-1], height * scales[-1]))
    moved = np.subtract(points, corners.repeat(counts, axis=0), order="C").view(np.complex128)[:, 0]
    return moved * np.array(scales).repeat(counts), extents


def _walk(points: Array, drawings: Sequence[Strokes]) -> tuple[Array, Array, Array, list[int]]:
    """Cut strokes into even steps: their midpoints, vectors and amounts of ink; and each drawing's count."""
    travelled = np.zeros(len(points))
    np.abs(points[1:] - points[:-1]).cumsum(out=travelled[1:])
    # Step i, counting through all the strokes, starts at origin + i * stride along the way travelled.
    paces, stroke_counts, drawing_counts = [], [], []
    points_done = steps_done = 0
    for strokes in drawings:
        stretches = []
        for stroke in strokes:
            start = travelled.item(points_done)
            points_done += len(stroke)
            stretches.append((start, travelled.item(points_done - 1) - start))
        step = max(_STEP, sum([length for _, length in stretches]) / _MOST_STEPS)
        for start, length in stretches:
            count = int(length / step) + 1
            paces.append((start - steps_done * length / count, length / count, _LEAST_INK / count))
            stroke_counts.append(count)
            steps_done += count
        drawing_counts.append(sum(stroke_counts[-len(strokes) :]))

    origins, strides, least_ink = np.array(paces).T.repeat(stroke_counts, axis=1)
    marks = origins + strides * np.arange(steps_done)
    tails, heads = np.interp([marks, marks + strides], travelled, points)
    vectors = heads - tails
    return tails + vectors / 2, vectors, np.maximum(np.abs(vectors), least_ink), drawing_counts


@cache
def _tips(pen: float) -> Array:
    """Row i is the pen's ink along a line of 28 pixels, when it stands i / _PHASES pixels from the edge."""
    within = np.arange(_PHASES, dtype=np.float32)[:, None] / _PHASES
    offsets = (np.arange(-SIZE, SIZE, dtype=np.float32) + 0.5 - within) / pen
    ink = np.exp(-np.minimum(offsets * offsets / 2, 30))  # tinier numbers are slow to multiply
    return np.concatenate([ink[:, SIZE - pixel : 2 * SIZE - pixel] for pixel in range(SIZE)])


def _resampler(profile: Array, scale: float) -> Array:
    """The (28, n) matrix that scales and centres one axis, given the ink in each of its n lines."""
    places = (np.arange(len(profile), dtype=np.float32) + np.float32(0.5)) * np.float32(scale)
    places += _offset(float(places @ profile / profile.sum()), len(profile) * scale)
    reach = max(scale, 1.0)
    matrix: Array = np.maximum(1 - np.abs(_CENTRES[:, None] - places) / reach, 0) * (scale / reach)
    return matrix


def _line_width(ink: Array) -> float:
    """Twice the area over the outline, which is the width of a long line."""
    area = float(ink.sum())
    # Each pixel has four sides, less those that it shares with a neighbour.
    shared = float(np.minimum(ink[1:], ink[:-1]).sum() + np.minimum(ink[:, 1:], ink[:, :-1]).sum())
    return 2.5 * area / (4 * area - 2 * shared)  # 2.5, since an outline along the axes is a quarter too long
