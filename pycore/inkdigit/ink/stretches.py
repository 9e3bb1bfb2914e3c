"""Cut a line into stretches that are read apart: a new stroke costs only its own, and the level may drift."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from inkdigit.ink.lines import DOT, clusters, usual_height
from inkdigit.nn.arrays import Box, enclose

# In heights of the writing.
_LENGTH, _FULL, _CONTEXT, _APART = 4.0, 0.6, 0.7, 1.2


class Stretch(NamedTuple):
    strokes: list[int]
    """Its own, and those of the symbol on each side, against which sizes and levels are judged."""
    left: float
    right: float
    """Its own symbols lie between these."""


def find_stretches(boxes: Sequence[Box], *, only_at_spaces: bool) -> list[Stretch]:
    groups, height = clusters(boxes), usual_height(boxes)
    spans = [enclose(boxes[stroke] for stroke in group) for group in groups]
    cuts = [0]
    for index, (before, after) in enumerate(pairwise(spans), 1):
        lower = min(before.height, after.height)
        is_long = (
            before.right - spans[cuts[-1]].left > _LENGTH * height
            and lower > _FULL * height
            and after.left - before.right > 0.08 * height
        )
        is_level = (
            min(before.bottom, after.bottom) - max(before.top, after.top) > 0.7 * lower
        )  # so no exponent
        is_apart = after.left - before.right > _APART * height and lower > DOT * height
        is_sign = any(
            span.width > 1.3 * span.height and span.height < _FULL * height for span in (before, after)
        )
        if is_level and ((is_long and not only_at_spaces) or (is_apart and not is_sign)):
            cuts.append(index)
    gaps = [math.inf, *(after.left - before.right for before, after in pairwise(spans)), math.inf]
    edges = [-math.inf, *((before.right + after.left) / 2 for before, after in pairwise(spans)), math.inf]
    stretches = []
    for start, end in pairwise([*cuts, len(groups)]):
        seen = groups[start - (gaps[start] < _CONTEXT * height) : end + (gaps[end] < _CONTEXT * height)]
        stretches.append(
            Stretch(sorted(stroke for group in seen for stroke in group), edges[start], edges[end])
        )
    return stretches
