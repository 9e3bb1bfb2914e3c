"""Cut a line into stretches that are read apart: a new stroke costs only its own, and the level may drift."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from inkdigit.ink.lines import DOT, clusters, usual_height
from inkdigit.nn.arrays import Box, enclose_each

# In heights of the writing.
_LENGTH, _FULL, _CONTEXT, _CLEAR, _APART = 4.0, 0.6, 0.7, 0.08, 1.2
_TOWERING = 1.2  # times the height of the next symbol, as a slash or a bracket is


class Stretch(NamedTuple):
    strokes: list[int]
    """Its own, and those of the symbol on each side, against which sizes and levels are judged."""
    left: float
    right: float
    """Its own symbols lie between these."""


class Row:
    """The strokes of a line, in groups that do not overlap along it."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self.groups, self._height = clusters(boxes), usual_height(boxes)
        self.spans = enclose_each(boxes, self.groups)
        unit, pairs = self._height or 1, list(pairwise(self.spans))
        self._heights = [(span.bottom - span.top) / unit for span in self.spans]
        # These two have an entry before each group, and one after the last.
        self._gaps = [math.inf, *((after.left - before.right) / unit for before, after in pairs), math.inf]
        shared = [(min(one.bottom, two.bottom) - max(one.top, two.top)) / unit for one, two in pairs]
        level = (
            rows >= 0.7 * min(sides) for rows, sides in zip(shared, pairwise(self._heights), strict=True)
        )
        self._is_level = [True, *level, True]  # so no exponent

    def clear_groups(self) -> list[int]:
        """Those that stand clear of their neighbours, at their size and level, and so need no context."""
        heights, count = self._heights, len(self.groups)
        return [
            index
            for index, height in enumerate(heights)
            if height > DOT
            and min(self._gaps[index : index + 2]) > _CLEAR
            and all(self._is_level[index : index + 2])
            and all(
                not (self.is_full(index) and self.is_full(other))
                or 1 / _TOWERING < height / heights[other] < _TOWERING
                for other in (index - 1, index + 1)
                if 0 <= other < count
            )
        ]

    def is_full(self, index: int) -> bool:
        """Whether a group is as high as a digit."""
        return self._heights[index] > _FULL

    def stretches(self, known: Collection[int], *, only_at_spaces: bool) -> list[Stretch]:
        """Of all the groups but those that are `known` already."""
        cuts = [0]
        for index in range(1, len(self.groups)):
            is_long = self.spans[index - 1].right - self.spans[cuts[-1]].left > _LENGTH * self._height
            if index in known or index - 1 in known or self._may_cut(index, is_long and not only_at_spaces):
                cuts.append(index)
        spans = pairwise([*cuts, len(self.groups)])
        return [self._stretch(start, end) for start, end in spans if start not in known]

    def _may_cut(self, index: int, is_long: bool) -> bool:
        gap, lower = self._gaps[index], min(self._heights[index - 1 : index + 1])
        are_full = self.is_full(index - 1) and self.is_full(index)
        is_apart = gap > _APART and lower > DOT and not (self._is_dash(index - 1) or self._is_dash(index))
        return self._is_level[index] and (is_apart or (is_long and are_full and gap > _CLEAR))

    def _is_dash(self, index: int) -> bool:
        return not self.is_full(index) and self.spans[index].width > 1.3 * self.spans[index].height

    def _stretch(self, start: int, end: int) -> Stretch:
        spans, count = self.spans, len(self.groups)
        first = start - (start > 0 and (self._gaps[start] < _CONTEXT or not self.is_full(start)))
        last = end + (end < count and (self._gaps[end] < _CONTEXT or not self.is_full(end - 1)))
        return Stretch(
            sorted(stroke for group in self.groups[first:last] for stroke in group),
            (spans[start - 1].right + spans[start].left) / 2 if start else -math.inf,
            (spans[end - 1].right + spans[end].left) / 2 if end < count else math.inf,
        )
