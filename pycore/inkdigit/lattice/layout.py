"""Measure one line: the order of its pieces, its height, and where its top and foot run."""

import math
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from itertools import accumulate
from typing import Self

from inkdigit.lattice.lines import extent, typical
from inkdigit.nn.arrays import Box
from inkdigit.pieces import Group, enclose

SPECK = 0.16
"""A piece smaller than this share of the line's height is a dot or dirt, never part of a symbol."""

_TALL = 0.55  # of the line's height: the writing that shows where its top and foot are
_SHORT = 0.8
_HEIGHT_STEP = 1.04


class Layout:
    """`pieces` are those that can belong to symbols, from left to right; `specks` are the rest.

    With `flat_symbols`, a symbol may be as flat as 一, and the specks over or under it, as in ÷, are `dots`
    among the pieces. With `sums`, a rule over the writing is left out, as one under it always is.
    """

    def __init__(
        self, line: Sequence[int], boxes: Sequence[Box], *, flat_symbols: bool = False, sums: bool = False
    ) -> None:
        self.boxes = boxes
        order = sorted(line, key=lambda piece: boxes[piece][0] + boxes[piece][2])
        extents = {piece: extent(boxes[piece]) for piece in order}
        tallest = typical([boxes[piece][3] - boxes[piece][1] for piece in order])
        if not flat_symbols and len(order) > 1:
            order = _without_rules(order, boxes, tallest, above_too=sums)
        self.columns = _columns([boxes[piece] for piece in order if extents[piece] >= 0.3 * tallest])
        flatness = 0.8 if flat_symbols else 0.05
        sizes = [max(bottom - top, (right - left) * flatness) for left, top, right, bottom in self.columns]
        self.height = _steady_height(sizes)
        self._tall = [
            box for box, size in zip(self.columns, sizes, strict=True) if size >= _TALL * self.height
        ]
        self._centres = [(box[0] + box[2]) / 2 for box in self._tall]

        smallest = min(SPECK * self.height, max(map(extents.__getitem__, order)))
        specks = {piece for piece in order if extents[piece] < smallest}
        self.dots = _dotting(order, specks, boxes, 0.1 * self.height) if flat_symbols else set()
        specks -= self.dots
        self.pieces = [piece for piece in order if piece not in specks]
        self.specks = [piece for piece in order if piece in specks]
        self.short = {
            piece for piece in self.pieces if boxes[piece][3] - boxes[piece][1] <= _SHORT * self.height
        }
        """The pieces whose meaning depends on their `place`: they may be marks."""
        self.count = len(self.pieces)
        """Of the whole line's pieces, even in a `part`."""
        self.reached = list(accumulate([boxes[piece][2] for piece in self.pieces], max, initial=-math.inf))
        """How far to the right the ink before each piece goes."""

    def part(self, run: range) -> Self:
        """The same line, with only the pieces at some positions."""
        part = copy(self)
        part.pieces, part.reached = self.pieces[run.start : run.stop], self.reached[run.start : run.stop + 1]
        return part

    def surroundings(self, run: range) -> Hashable:
        """All that a `part` depends on, besides its own ink."""
        pieces, is_whole = self.pieces[run.start : run.stop], len(run) == self.count
        if self.short.isdisjoint(pieces):
            return self.height, is_whole
        left, right = self.reached[run.start], self.reached[run.stop]
        first, last = bisect_left(self._centres, left), bisect_left(self._centres, right)
        beside = self._tall[max(first - 1, 0) : last + 1]
        return self.height, is_whole, left, *beside, *self.dots.intersection(pieces)

    def group(self, positions: Iterable[int]) -> Group:
        """The pieces at some positions."""
        return tuple(sorted(map(self.pieces.__getitem__, positions)))

    def full_height(self) -> float:
        """The height that spaces are measured in."""
        return self.height

    def place(self, box: Box) -> tuple[float, float]:
        """Where a box starts and ends down the line: 0 is the top of the writing beside it, 1 the foot."""
        after = bisect_left(self._centres, (box[0] + box[2]) / 2)
        beside = self._tall[max(after - 1, 0) : after + 1]
        top, foot = (beside[0][1] + beside[-1][1]) / 2, (beside[0][3] + beside[-1][3]) / 2
        middle, height = (top + foot) / 2, max(foot - top, _TALL * self.height)
        return 0.5 + (box[1] - middle) / height, 0.5 + (box[3] - middle) / height

    def tall_before(self, box: Box) -> Box | None:
        """The nearest tall writing to the left of a box."""
        after = bisect_left(self._centres, box[0])
        return self._tall[after - 1] if after else None

    def level(self, box: Box) -> float:
        """The `place` of a box's middle."""
        return sum(self.place(box)) / 2


def _steady_height(sizes: list[float]) -> float:
    """The typical size, in whole steps from the first, so that a new symbol seldom changes it at all."""
    height = typical(sizes)
    first = next(size for size in sizes if size >= _TALL * height)
    return first * _HEIGHT_STEP ** round(math.log(height / first, _HEIGHT_STEP))


def _without_rules(order: list[int], boxes: Sequence[Box], height: float, *, above_too: bool) -> list[int]:
    """Leave out long flat strokes that run below all the writing across from them, or above it."""
    rules = set()
    for piece in order:
        left, top, right, bottom = boxes[piece]
        if right - left > height > 0 and bottom - top < 0.35 * height:
            across = [box for box in map(boxes.__getitem__, order) if box[0] < right and box[2] > left]
            if tall := [box for box in across if box[3] - box[1] >= 0.5 * height]:
                writing = enclose(tall)
                is_under = (top + bottom) / 2 > writing[3] + 0.04 * height
                if is_under or (above_too and _is_sum_line(boxes[piece], writing, height)):
                    rules.add(piece)
    return [piece for piece in order if piece not in rules]


def _is_sum_line(flat: Box, writing: Box, height: float) -> bool:
    """The bar of a 5 can float above it, but is shorter or does not start before it."""
    level, slack = (flat[1] + flat[3]) / 2, 0.04 * height
    is_long = flat[0] < writing[0] - slack and flat[2] - flat[0] > 1.3 * height
    return is_long and slack < writing[1] - level < 0.45 * height


def _dotting(order: list[int], specks: set[int], boxes: Sequence[Box], slack: float) -> set[int]:
    """The specks that are over, under or inside other ink, and not at its foot like a decimal point."""
    found = set()
    for index, speck in enumerate(order):
        if speck in specks:
            x, y = (boxes[speck][0] + boxes[speck][2]) / 2, (boxes[speck][1] + boxes[speck][3]) / 2
            near = [boxes[piece] for piece in order[max(index - 3, 0) : index + 4] if piece not in specks]
            feet = [box[3] for box in near if box[0] - slack < x < box[2] + slack]
            if feet and not -2.5 * slack < y - max(feet) < slack:
                found.add(speck)
    return found


def _columns(boxes: list[Box]) -> list[Box]:
    """Merge pieces that stand above one another, since a symbol can be taller than any of its strokes."""
    columns = boxes[:1]
    for box in boxes[1:]:
        last = columns[-1]
        if min(last[2], box[2]) - max(last[0], box[0]) >= 0.4 * min(last[2] - last[0], box[2] - box[0]):
            columns[-1] = enclose([last, box])
        else:
            columns.append(box)
    return columns
