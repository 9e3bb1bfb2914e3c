"""Find the strokes that ring or box a drawn number. They would pass for a 0."""

from collections.abc import Sequence

import numpy as np

from inkdigit.nn.arrays import Array, Box, Strokes, enclose

_CROWD = 200  # the most strokes to the right that are looked at, so that a heap of them stays quick
_LEAST_SWEEP = 5.2  # radians


def find_rings(strokes: Strokes, boxes: Sequence[Box]) -> set[int]:
    """The strokes that run round some writing, clear of its middle."""
    order = sorted(range(len(boxes)), key=boxes.__getitem__)
    rings = set()
    for place, outer in enumerate(order, 1):
        _, top, right, bottom = boxes[outer]
        inside = []
        for inner in order[place : place + _CROWD]:
            box = boxes[inner]
            if box.left >= right:
                break
            if box.right < right and top < box.top and box.bottom < bottom:
                inside.append(inner)
        if len(inside) == 1 and _may_be_slash(strokes[inside[0]], boxes[inside[0]], boxes[outer]):
            continue
        if inside and _rings(strokes[outer], bottom - top, enclose([boxes[inner] for inner in inside])):
            rings.add(outer)
    return rings


def _may_be_slash(stroke: Array, box: Box, zero: Box) -> bool:
    """A line inside a 0 is its slash, unless the line is upright and the 0 is round."""
    width, height = box.width, box.height
    is_line = np.hypot(*(stroke[1:] - stroke[:-1]).T).sum() < 1.25 * np.hypot(width, height)
    return bool(is_line) and (width > 0.25 * height or zero.width < 0.8 * zero.height)


def _rings(stroke: Array, height: float, writing: Box) -> bool:
    left, top, right, bottom = writing
    if bottom - top < 0.3 * height:  # the dot or bar of a 0
        return False
    x, y = (stroke - ((left + right) / 2, (top + bottom) / 2)).T
    if ((abs(x) < 0.35 * (right - left)) & (abs(y) < 0.35 * (bottom - top))).any():
        return False
    turns = np.arctan2(x[:-1] * y[1:] - y[:-1] * x[1:], x[:-1] * x[1:] + y[:-1] * y[1:])
    return bool(abs(turns.sum()) > _LEAST_SWEEP)
