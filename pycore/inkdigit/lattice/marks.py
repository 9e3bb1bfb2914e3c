"""Minus signs and decimal separators, told by their size and place, so that every model reads them."""

import math

from inkdigit.lattice.layout import Layout
from inkdigit.nn.arrays import Box


def above(value: float, threshold: float, softness: float) -> float:
    """A soft `value > threshold`, as a probability."""
    return 0.5 + 0.5 * math.tanh((value - threshold) / (2 * softness))


def mark_chances(position: int, layout: Layout) -> dict[str, float]:
    """How well one of the line's pieces fits "-", "." and ",", and "" for a slip of the pen."""
    if layout.pieces[position] not in layout.short or layout.count == 1:
        return {}
    box = layout.boxes[layout.pieces[position]]
    width, height = (box[2] - box[0]) / layout.height, (box[3] - box[1]) / layout.height
    top, bottom = layout.place(box)
    middle, size = (top + bottom) / 2, max(width, height)
    flat = above(width, 1.6 * height, 0.2 * height + 0.005)
    minus = flat * above(middle, 0.15, 0.04) * above(0.85, middle, 0.04) * above(0.42, height, 0.03)
    low = above(top, 0.6, 0.04) * above(1.25, top, 0.05)
    separator = low * above(0.42, width, 0.04) * (1 - flat * above(width, 0.25, 0.02))
    comma = comma_chance(box, layout)
    return {
        "-": minus * _leading_chance(position, layout),
        ",": separator * comma,
        ".": separator * (1 - comma) * above(0.38, size, 0.03),
        "": 0.3 * above(0.22, size, 0.02) * (1 - max(minus, separator)),
    }


def comma_chance(box: Box, layout: Layout) -> float:
    """Whether a separator is a comma: a stroke that is taller than wide, or hangs below the line."""
    width, height = (box[2] - box[0]) / layout.height, (box[3] - box[1]) / layout.height
    hanging = min(max(layout.place(box)[1] - 1.03, -0.05), 0.1) * min(height / 0.12, 1)
    return above(height - 0.55 * width + 0.5 * hanging, 0.11, 0.012)


def _leading_chance(position: int, layout: Layout) -> float:
    """A dash that closely follows other ink is likelier to be the bar of a 5 or 7 than a sign."""
    gap = (layout.boxes[layout.pieces[position]][0] - layout.reached[position]) / layout.height
    return 0.03 + 0.97 * above(gap, 0.3, 0.06)
