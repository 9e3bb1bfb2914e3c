"""Check ink from outside, in any of the forms that are read, and turn it into arrays."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from inkdigit.errors import InkError
from inkdigit.nn.arrays import Array, Strokes, end_to_end

MAX_STROKES = 5_000
MAX_POINTS = 1_000_000
MAX_COORDINATE = 1e15
MAX_FILE_BYTES = 100_000_000

_LISTS = (list, tuple, np.ndarray)
_NO_POINTS = np.empty((0, 2))
_USUAL_CHANNELS = 4  # x, y, time and pressure
_MOST_CHANNELS = 7  # with two tilts and a twist; longer rows are pixels
_FORMS = 'Ink must look like {"strokes": [[[x, y], ...], ...]}'


def parse_ink_file(content: bytes) -> Strokes:
    """The strokes of an InkML file, or of JSON that `parse_strokes` takes, such as a line of NDJSON."""
    if len(content) > MAX_FILE_BYTES:
        raise InkError(f"The ink file is past the limit of {MAX_FILE_BYTES // 10**6} MB.")
    if not content.strip():
        raise InkError("The file is empty.")
    if content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return parse_strokes({"inkml": content})
    try:
        ink = json.loads(content)
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", "") == "Extra data":
            raise InkError("The ink file goes on after its first drawing. Give one at a time.") from None
        raise InkError(f"The ink file is not valid JSON: {error}.") from None
    return parse_strokes(ink)


def parse_strokes(ink: Any) -> Strokes:
    """Take `{"strokes": [[[x, y], ...], ...]}` or just the list; drop empty strokes, time and pressure.

    A point may be `{"x", "y"}`, and a stroke signature_pad's `{"points"}` or Quick Draw's `[[xs], [ys]]`.
    `{"drawing": ...}` is a record of Quick Draw, and `{"inkml": text}` an InkML document.

    >>> parse_strokes({"strokes": [[[0, 0, 17], [3, 4, 33]], []]})[0].tolist()
    [[0.0, 0.0], [3.0, 4.0]]
    """
    strokes = _listed(ink)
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


def _listed(ink: Any) -> list[Any]:
    """A list of points for each stroke."""
    if isinstance(ink, Mapping):
        ink = ink.get("strokes", ink)
    is_record = isinstance(ink, Mapping)
    if is_record and isinstance(ink.get("inkml"), str | bytes):
        from inkdigit.ink.inkml import parse_inkml

        return parse_inkml(ink["inkml"], MAX_POINTS)
    strokes = ink.get("drawing") if is_record else ink
    if not _is_list(strokes):
        raise InkError(f"{_FORMS}: there is no list of strokes.")
    strokes = [_points_of(stroke, number) for number, stroke in enumerate(strokes, 1)]
    by_axis = all(map(_has_axes, strokes))
    if is_record and not by_axis:
        raise InkError("Each stroke of a Quick Draw drawing must be [[xs], [ys]], equally long.")
    if by_axis and (is_record or _is_quick_draw(strokes)):
        return [list(zip(stroke[0], stroke[1], strict=True)) for stroke in strokes]
    return strokes


def _is_list(value: Any) -> bool:
    return isinstance(value, _LISTS) and getattr(value, "ndim", 1) > 0


def _points_of(stroke: Any, number: int) -> Any:
    if isinstance(stroke, Mapping):
        if stroke.get("compositeOperation") == "destination-out":
            raise InkError(f"Stroke {number} is an eraser's. Read a picture of the signature pad instead.")
        stroke = stroke.get("points")
    if hasattr(stroke, "getbands"):
        raise InkError("This is a list of images. Read them one at a time.")
    if not _is_list(stroke):
        raise InkError(f"Stroke {number} is not a list of [x, y] points.")
    return stroke


def _has_axes(stroke: Any) -> bool:
    """Could this be a row of xs, one of ys, and perhaps one of times?"""
    return len(stroke) in (2, 3) and all(_is_list(row) and len(row) == len(stroke[0]) for row in stroke)


def _is_quick_draw(strokes: list[Any]) -> bool:
    """Short rows could as well be points, unless they fill the square of a simplified drawing."""
    widths = {len(stroke[0]) for stroke in strokes}
    if widths <= {2}:
        return False
    if max(widths) > _USUAL_CHANNELS:
        return True
    axes = [[value for stroke in strokes for value in stroke[axis]] for axis in (0, 1)]
    is_in_square = all(
        isinstance(value, int | float) and 0 <= value <= 255 for axis in axes for value in axis
    )
    return is_in_square and all(0 in axis for axis in axes) and max(axes[0] + axes[1]) >= 254


def _check_size(lengths: list[int]) -> None:
    if len(lengths) > MAX_STROKES:
        raise InkError(f"The ink has {len(lengths):,} strokes; the limit is {MAX_STROKES:,}.")
    if sum(lengths) > MAX_POINTS:
        raise InkError(f"The ink has {sum(lengths):,} points; the limit is {MAX_POINTS:,}.")


def _in_range(points: Array) -> bool:
    return bool(np.abs(points).max(initial=0) <= MAX_COORDINATE)  # false for NaN


def _parse_points(stroke: Any, number: int) -> Array:
    first = stroke[0]
    if _is_list(first) and len(first) > _MOST_CHANNELS:
        raise InkError(
            f"Stroke {number} is {len(stroke)} rows of {len(first)} values, like an image. "
            "Give points as [x, y], or images as arrays, one at a time."
        )
    keys = ("x", "y") if isinstance(first, Mapping) else (0, 1)
    try:
        if isinstance(stroke, np.ndarray):
            axes = np.array([stroke[:, 0], stroke[:, 1]])
        else:
            axes = np.array([[point[key] for point in stroke] for key in keys])
    except (TypeError, LookupError, ValueError):
        raise InkError(f"Stroke {number} has a point that is not [x, y] or {{x, y}}.") from None
    if axes.ndim != 2 or axes.dtype.kind not in "iuf":
        raise InkError(f"Stroke {number} has a coordinate that is not a number.")
    return np.ascontiguousarray(axes.T, dtype=np.float64)
