"""Names for the kinds of array that pass between stages, and how several share one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]
else:
    Array = np.ndarray  # importing numpy.typing would slow start-up

GLYPH_SIDE = 28
"""Of the square image that every classifier of one symbol sees."""

Strokes = list[Array]
"""Pen strokes in writing order, each float64 of shape (points, 2), y down."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        """Of the centre."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2


def box_of(points: Array) -> Box:
    """The smallest box around points of shape (n, 2)."""
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def boxes_of(strokes: Strokes) -> list[Box]:
    """Each stroke's box."""
    points, starts = np.concatenate(strokes), [0, *accumulate(map(len, strokes[:-1]))]
    corners = np.minimum.reduceat(points, starts).tolist(), np.maximum.reduceat(points, starts).tolist()
    return [Box(*low, *high) for low, high in zip(*corners, strict=True)]


def enclose(boxes: Iterable[Box]) -> Box:
    """The smallest box around some boxes."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def enclose_each(boxes: Sequence[Box], groups: Iterable[Sequence[int]]) -> list[Box]:
    """The box around each group of some boxes."""
    return [enclose([boxes[one] for one in group]) if group[1:] else boxes[group[0]] for group in groups]


def end_to_end(lengths: list[int]) -> list[tuple[int, int]]:
    """Where each of some sequences starts and ends, when they are laid end to end."""
    return list(pairwise(accumulate(lengths, initial=0)))
