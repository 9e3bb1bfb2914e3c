"""Guess the strokes behind a scanned digit, so that MNIST's hundreds of hands also teach drawn input."""

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from inkdigit.arrays import Array, Strokes

_ZOOM = 2
_SHORTEST = 6  # in zoomed pixels; anything shorter is a spur of the skeleton
_HEADING_FROM = 5
_STEPS = [complex(x, y) for x in range(-2, 3) for y in range(-2, 3) if x or y]  # two wide, to cross a line


def trace(ink: Array) -> Strokes:
    """Walk the middle of the ink as a pen would: from a high loose end, straight on at every crossing."""
    rows, columns = np.nonzero(skeletonize(ndimage.zoom(ink, _ZOOM, order=1) > 0.4 * ink.max()))
    unvisited = set((columns + 1j * rows).tolist())
    paths = []
    while unvisited:
        start = min(unvisited, key=lambda place: _reluctance(place, unvisited))
        paths.append(_walk(start, unvisited))
    kept = [path for path in paths if len(path) >= _SHORTEST] or paths
    points = [np.array(path).view(np.float64).reshape(-1, 2) for path in kept]
    return [ndimage.uniform_filter1d(stroke, 3, axis=0, mode="nearest") for stroke in points]


def _reluctance(place: complex, unvisited: set[complex]) -> float:
    """Pens start at a loose end, or else on a ring, and high and to the left."""
    neighbours = sum(place + step in unvisited for step in _STEPS if abs(step) < 2)
    return place.imag + 0.3 * place.real + (0 if neighbours < 2 else 12 * _ZOOM)


def _walk(start: complex, unvisited: set[complex]) -> list[complex]:
    """Visit pixels from `start` until none is near."""
    path = [start]
    unvisited.remove(start)
    while steps := [step for step in _STEPS if path[-1] + step in unvisited]:
        heading = path[-1] - path[-_HEADING_FROM:][0] or -1 + 1j  # rings are drawn anticlockwise
        step = min(steps, key=lambda step: 2 * abs(step) + abs(step / abs(step) - heading / abs(heading)))
        path.append(path[-1] + step)
        unvisited.remove(path[-1])
    return path
