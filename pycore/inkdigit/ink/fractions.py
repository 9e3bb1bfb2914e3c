"""Find the stacked fractions of a drawing: a bar, with writing centred close above and below it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkdigit.ink.lines import usual_height
from inkdigit.nn.arrays import Array, Box, enclose

_MOST_STROKES = 40


class Fraction(NamedTuple):
    above: list[int]
    bar: int
    below: list[int]

    @property
    def strokes(self) -> list[int]:
        return [*self.above, self.bar, *self.below]


def find_fractions(boxes: Sequence[Box]) -> list[Fraction]:
    """The widest bars are tried first, so that the cap of a 5 under one is already taken."""
    bars = [stroke for stroke, box in enumerate(boxes) if box.width > 2 * box.height]
    if not bars or len(boxes) < 3:
        return []
    corners, height = np.array(boxes).T, usual_height(boxes)
    is_free, fractions = np.ones(len(boxes), bool), []
    for bar in sorted(bars, key=lambda stroke: -boxes[stroke].width):
        if (
            is_free[bar]
            and boxes[bar].width > 0.3 * height
            and (fraction := _around(bar, boxes, corners, is_free, height))
        ):
            fractions.append(fraction)
            is_free[fraction.strokes] = False
    return fractions


def _around(
    stroke: int, boxes: Sequence[Box], corners: Array, is_free: Array, height: float
) -> Fraction | None:
    bar, (left, top, right, bottom) = boxes[stroke], corners
    is_over = (np.abs((left + right) / 2 - bar.x) < bar.width / 2 + 0.2 * height) & is_free
    is_over[stroke] = False
    reach = np.minimum(bar.top - top, bottom - bar.bottom)
    if (is_over & (reach > 0.2 * (bottom - top)) & (right > bar.left) & (left < bar.right)).any():
        return None  # it crosses a stroke, as in 7 and +
    # A minus has writing at its own level, and the lines above and below are then further off.
    is_beside = (
        (reach > 0.2 * height)
        & (right > bar.left - 1.5 * height)
        & (left < bar.right + 1.5 * height)
        & is_free
    )
    gap = 0.6 if is_beside.any() else 1.1
    sides, parts = [], []
    for near, far in ((bar.y - bottom, bar.y - top), (top - bar.y, bottom - bar.y)):
        is_beyond = is_over & (near + far > 0)
        is_close = is_beyond & (near < gap * (far - near) + bar.height / 2) & (far - near > 0.3 * height)
        if not is_close.any():
            return None
        end = far[is_close].max()
        side = (is_beyond & (near < end + 0.12 * height) & (far < 1.8 * end)).nonzero()[0].tolist()
        sides.append(side)
        parts.append(part := enclose(boxes[one] for one in side))
        is_small = max(part.width, part.height) < 0.33 * min(bar.width, 3 * height)  # the dot of a ÷
        if (
            is_small
            or len(side) > _MOST_STROKES
            or abs(part.x - bar.x) > 0.15 * bar.width + 0.2 * part.height
        ):
            return None
    upper, lower = parts
    is_cap = lower.top - bar.bottom < 0.08 * lower.height and bar.left > lower.left - 0.05 * lower.height
    is_column = (
        is_over
        & (bottom < upper.y)
        & (bottom > upper.top - 0.6 * upper.height)
        & (bottom - top > 0.7 * upper.height)
    )
    return (
        None
        if is_cap or (is_column.any() and upper.width > upper.height)
        else Fraction(sides[0], stroke, sides[1])
    )
