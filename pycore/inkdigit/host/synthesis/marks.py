"""A mark is one thing that was written on a line. A line is one unit high, with its top at zero."""

from typing import NamedTuple

import numpy as np

from inkdigit.nn.arrays import Array, Box, Strokes, box_of


class Mark(NamedTuple):
    label: str
    """A class of the line network, or "" for ink that it is to pass over."""
    strokes: Strokes
    """Of a scanned or printed mark, one stroke: its corners, clockwise from the top left."""
    image: Array | None = None
    """The ink of such a mark, as uint8."""
    part: int = 0
    """Not zero for each mark but the first of a stacked fraction, whose bar comes first."""

    @property
    def box(self) -> Box:
        return box_of(np.concatenate(self.strokes))

    def moved(self, scale: float | Array, x: float = 0, y: float = 0) -> "Mark":
        offset = np.array([x, y])
        return self._replace(strokes=[stroke * scale + offset for stroke in self.strokes])

    def mapped(self, matrix: Array) -> "Mark":
        return self._replace(strokes=[stroke @ matrix for stroke in self.strokes])


def pictured_mark(label: str, image: Array, top: float = 0, height: float = 1) -> Mark:
    width = height * image.shape[1] / len(image)
    return Mark(label, [np.array([[0, top], [width, top], [width, top + height], [0, top + height]])], image)


def extent(marks: list[Mark]) -> Box:
    return box_of(np.concatenate([stroke for mark in marks for stroke in mark.strokes]))


def turning(angle: float) -> Array:
    """The matrix that turns rows of points clockwise."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
