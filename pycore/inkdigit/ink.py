"""Check ink from outside and turn it into arrays."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from inkdigit.arrays import Array, Strokes
from inkdigit.errors import InkError

MAX_STROKES = 5_000
MAX_POINTS = 1_000_000
MAX_COORDINATE = 1e15

_LISTS = (list, tuple, np.ndarray)


def parse_strokes(ink: Any) -> Strokes:
    """Take `{"strokes": [[[x, y], ...], ...]}` or just the list; drop empty strokes, time and pressure.

    >>> parse_strokes({"strokes": [[[0, 0, 17], [3, 4, 33]], []]})[0].tolist()
    [[0.0, 0.0], [3.0, 4.0]]
    """
    strokes = ink.get("strokes") if isinstance(ink, Mapping) else ink
    if not isinstance(strokes, _LISTS):
        raise InkError('Ink must look like {"strokes": [[[x, y], ...], ...]}: there is no list of strokes.')
    if len(strokes) > MAX_STROKES:
        raise InkError(f"The ink has {len(strokes):,} strokes; the limit is {MAX_STROKES:,}.")
    for number, stroke in enumerate(strokes, 1):
        if not isinstance(stroke, _LISTS):
            raise InkError(f"Stroke {number} is not a list of [x, y] points.")
    if (count := sum(map(len, strokes))) > MAX_POINTS:
        raise InkError(f"The ink has {count:,} points; the limit is {MAX_POINTS:,}.")
    if len(strokes) > 2 and all(isinstance(stroke, list) and stroke for stroke in strokes):
        # All at once is much quicker; only if that fails is each parsed alone, to name the faulty one.
        with suppress(InkError):
            points = _parse_points(list(chain.from_iterable(strokes)), 0)
            return [points[start:end] for start, end in pairwise(accumulate(map(len, strokes), initial=0))]
    return [_parse_points(stroke, number) for number, stroke in enumerate(strokes, 1) if len(stroke)]


def _parse_points(stroke: Any, number: int) -> Array:
    try:
        if isinstance(stroke, np.ndarray):
            axes = np.array([stroke[:, 0], stroke[:, 1]])
        else:
            axes = np.array([[point[0] for point in stroke], [point[1] for point in stroke]])
    except (TypeError, LookupError, ValueError):
        raise InkError(f"Stroke {number} has a point that is not [x, y].") from None
    if axes.ndim != 2 or axes.dtype.kind not in "iuf":
        raise InkError(f"Stroke {number} has a coordinate that is not a number.")
    points = np.ascontiguousarray(axes.T, dtype=np.float64)
    if not np.abs(points).max() <= MAX_COORDINATE:
        raise InkError(f"Stroke {number} has a coordinate that is NaN, infinite or past {MAX_COORDINATE:g}.")
    return points
