"""A simulated hand: it writes skeletons, and varies strokes as writers and devices do."""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from inkdigit.nn.arrays import Array, Strokes

_TIMES = np.linspace(0, 1, 6, endpoint=False)[:, None] ** np.arange(4)
_CATMULL_ROM = _TIMES @ np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2


def write(skeleton: str, rng: Generator) -> Strokes:
    """Strokes one unit high through a skeleton's points (see `styles`), each missed by a little."""
    sloppiness = rng.uniform(1, 4.2)
    strokes = []
    for points, corners in _parse(skeleton):
        moved = points + rng.normal(0, sloppiness, points.shape) + rng.normal(0, sloppiness / 2, 2)
        stops = [0, *(corner for corner in corners if rng.random() < 0.9), len(points) - 1]
        curves = [curve(moved[start : stop + 1]) for start, stop in pairwise(stops)]
        strokes.append(np.concatenate(curves) / 100)
    return strokes


def curve(points: Array) -> Array:
    """A smooth path through points."""
    padded = np.concatenate([2 * points[:1] - points[1:2], points, 2 * points[-1:] - points[-2:-1]])
    windows = np.stack([padded[start : len(padded) - 3 + start] for start in range(4)], axis=1)
    return np.concatenate([(_CATMULL_ROM @ windows).reshape(-1, 2), points[-1:]])


def unit(strokes: Strokes) -> Strokes:
    """Move to the origin and scale to a height of one, or less if the strokes are very flat."""
    points = np.concatenate(strokes)
    low, (width, height) = points.min(axis=0), np.ptp(points, axis=0)
    return [(stroke - low) / max(height, width / 3, 1e-9) for stroke in strokes]


def vary(strokes: Strokes, rng: Generator) -> Strokes:
    """The same symbol by another writer, on another device."""
    strokes = [add_hooks(stroke, rng) for stroke in reshape(strokes, rng)]
    if len(strokes) > 1 and rng.random() < 0.04:  # the pen is dragged to the next stroke
        strokes = [*strokes[:-2], np.concatenate(strokes[-2:])]
    if rng.random() < 0.02:  # written over again
        strokes += [stroke + rng.normal(0, 0.025, 2) for stroke in strokes]
    device = rng.random()
    if device < 0.15:
        strokes = [shake(stroke, rng) for stroke in strokes]
    elif device < 0.3:
        strokes = [coarsen(stroke, rng) for stroke in strokes]
    return [stroke[::-1] if rng.random() < 0.08 else stroke for stroke in strokes]


def reshape(strokes: Strokes, rng: Generator) -> Strokes:
    """Bend, slant, turn and widen; the result is one unit high."""
    turn, slant, widen = rng.normal(0, 0.06), rng.normal(-0.04, 0.15), rng.lognormal(0.04, 0.23)
    matrix = np.array([[widen, turn], [slant - turn, 1]])
    waves, phases = rng.normal(0, 2.6, (2, 3)), rng.uniform(0, 2 * np.pi, 3)
    swell = rng.normal(0, 0.028, (3, 2))
    return unit([(stroke + np.sin(stroke @ waves + phases) @ swell) @ matrix for stroke in unit(strokes)])


def bend(strokes: Strokes, reach: float, rng: Generator) -> Strokes:
    """An elastic distortion of writing one unit high, which moves a point by about `reach`."""
    waves, swell, phases = (
        rng.normal(0, 3, (2, 3)),
        rng.normal(0, reach, (3, 2)),
        rng.uniform(0, 2 * np.pi, 3),
    )
    return [stroke + np.sin(stroke @ waves + phases) @ swell for stroke in strokes]


def shake(stroke: Array, rng: Generator) -> Array:
    """As drawn with a mouse: wobbling, on whole pixels. The symbol is taken to be one unit high."""
    dense = _resample(stroke, 0.025)
    knots = np.arange(0, len(dense) + 6, rng.integers(2, 7))
    offsets = rng.normal(0, rng.uniform(0.006, 0.022), (2, len(knots)))
    wobble = np.stack([np.interp(np.arange(len(dense)), knots, axis) for axis in offsets], axis=1)
    pixel = 1 / rng.uniform(30, 150)
    result: Array = np.round((dense + wobble) / pixel) * pixel
    return result


def coarsen(stroke: Array, rng: Generator) -> Array:
    """As a fast finger is sampled: few points. The symbol is taken to be one unit high."""
    return _resample(stroke, rng.uniform(0.1, 0.26))


def _resample(stroke: Array, step: float) -> Array:
    distance = np.concatenate([[0], np.hypot(*np.diff(stroke, axis=0).T).cumsum()])
    even = np.linspace(0, distance[-1], int(distance[-1] / step) + 2)
    return np.stack([np.interp(even, distance, axis) for axis in stroke.T], axis=1)


def add_hooks(stroke: Array, rng: Generator) -> Array:
    """A pen often slides as it lands and lifts."""
    if rng.random() < 0.1:
        stroke = np.concatenate([stroke[:1] + rng.normal(0, 0.055, 2), stroke])
    if rng.random() < 0.12:
        stroke = np.concatenate([stroke, stroke[-1:] + rng.normal(0, 0.065, 2)])
    return stroke


@cache
def _parse(skeleton: str) -> list[tuple[Array, list[int]]]:
    strokes = []
    for text in skeleton.split("|"):
        words = text.split()
        points = np.array([word.rstrip("!").split(",") for word in words], dtype=float)
        strokes.append((points, [index for index, word in enumerate(words) if word.endswith("!")]))
    return strokes
