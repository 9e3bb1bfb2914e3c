"""Check ink from outside and turn it into arrays."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from inkdigit.errors import InkError
from inkdigit.nn.arrays import Array, Strokes, end_to_end

MAX_STROKES = 5_000
MAX_POINTS = 1_000_000
MAX_COORDINATE = 1e15

_LISTS = (list, tuple, np.ndarray)
_NO_POINTS = np.empty((0, 2))


def parse_strokes(ink: Any) -> Strokes:
    """Take `{"strokes": [[[x, y], ...], ...]}` or just the list; drop empty strokes, time and pressure.

    >>> parse_strokes({"strokes": [[[0, 0, 17], [3, 4, 33]], []]})[0].tolist()
    [[0.0, 0.0], [3.0, 4.0]]
    """
    strokes = ink.get("strokes") if isinstance(ink, Mapping) else ink
    if not isinstance(strokes, _LISTS):
        raise InkError('Ink must look like {"strokes": [[[x, y], ...], ...]}: there is no list of strokes.')
    for number, stroke in enumerate(strokes, 1):
        if not isinstance(stroke, _LISTS):
            raise InkError(f"Stroke {number} is not a list of [x, y] points.")
    lengths = list(map(len, strokes))
    _check_size(lengths)  # before the work of parsing
    parsed = [_parse_points(stroke, number) for number, stroke in enumerate(strokes, 1) if len(stroke)]
    return split_points(np.concatenate([_NO_POINTS, *parsed]), lengths)


def split_points(points: Array, lengths: list[int]) -> Strokes:
    """Cut float64 points of shape (n, 2) into strokes of the given lengths, dropping the empty ones."""
    _check_size(lengths)
    spans = end_to_end(lengths)
    if not _in_range(points):
        number = 1 + [_in_range(points[start:end]) for start, end in spans].index(False)
        raise InkError(f"Stroke {number} has a coordinate that is NaN, infinite or past {MAX_COORDINATE:g}.")
    return [points[start:end] for start, end in spans if end > start]


def _check_size(lengths: list[int]) -> None:
    if len(lengths) > MAX_STROKES:
        raise InkError(f"The ink has {len(lengths):,} strokes; the limit is {MAX_STROKES:,}.")
    if sum(lengths) > MAX_POINTS:
        raise InkError(f"The ink has {sum(lengths):,} points; the limit is {MAX_POINTS:,}.")


def _in_range(points: Array) -> bool:
    return bool(np.abs(points).max(initial=0) <= MAX_COORDINATE)  # false for NaN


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
    return np.ascontiguousarray(axes.T, dtype=np.float64)
