"""Decide which straight lines belong to the paper (rules, squares, margins, frames) and remove them.

Level ones are called rules here, and upright ones posts.
"""

import numpy as np

from inkdigit.picture.filters import Floats, Grey
from inkdigit.picture.lines import Line, rub_out
from inkdigit.picture.marks import Marks
from inkdigit.picture.pen import Pen
from inkdigit.picture.strikes import is_strike
from inkdigit.picture.tracing import find_lines

WIDEST_CELL = 1.3
"""A picture up to this many times as wide as high may be the cell of a single digit."""
FROM_END_TO_END = 0.97
HAIRLINE = 40
"""A line this many times as long as thick is seldom a pen's."""


def remove_ruling(darkness: Grey, grain: Floats, pen: Pen) -> Marks | None:
    """Rub the paper's lines out of `darkness`, in place, and return the marks left; None if it has none."""
    level, upright = (
        find_lines(plane, pen.finest, shortest=max(8 * pen.finest, plane.shape[1] // 12, 24))
        for plane in (darkness, darkness.T)
    )
    if not level and not upright:
        return None

    # The stem of a large 1 is a straight line too. Only what else is written can tell the two apart.
    original = darkness.copy()
    rub_out(darkness, level, upright)
    rest = Marks(darkness, grain, pen)
    writing = rest.height if rest.height > 3.5 * rest.thickness else 0
    rules = _choose_rules(level, rest, writing)
    posts = _choose_posts(upright, rest, writing, rules)
    if len(rules) + len(posts) == len(level) + len(upright):
        return rest
    darkness[:] = original
    rub_out(darkness, rules, posts)
    return Marks(darkness, grain, pen) if rules or posts else None


def _choose_rules(level: list[Line], rest: Marks, writing: float) -> list[Line]:
    """`rest` is what would be left without any of the lines, and `writing` its height, or 0."""
    height, width = rest.mask.shape
    fills_cell = width < WIDEST_CELL * height and writing > 0.65 * height
    if fills_cell and rest.blobs.width[rest.tall].max() > 0.6 * width:
        return []  # the bar of such a digit may well span the picture
    rules = [line for line in level if _is_rule(line, writing, height, width)]
    return [line for line in rules + _of_a_kind(level, rules) if not is_strike(line, rest)]


def _is_rule(line: Line, writing: float, height: int, width: int) -> bool:
    if line.length < min(18 * line.thickness, width - 2) and writing > 0.45 * height:
        return False  # the feet of two digits
    inset = line.inset(height)
    reaches_side = line.xs[0] < 0.015 * width + 1 or line.xs[-1] > 0.985 * width - 2
    may_span = reaches_side or width > WIDEST_CELL * height
    if may_span and line.length > (0.7 if inset < 0.15 else 0.9) * width:
        return True
    if writing:
        return line.length > max((1.3 if inset < 0.06 else 3) * writing, 30 * line.thickness)
    return (may_span and line.length > HAIRLINE * line.thickness) or inset < 0.1


def _choose_posts(upright: list[Line], rest: Marks, writing: float, rules: list[Line]) -> list[Line]:
    height, width = rest.mask.shape
    if not rules and width < 2 * height:  # 41 is all straight lines, and leaves nothing else to go by
        inner = [line.length for line in upright if line.inset(width) > 0.25 and line.strength > 0.3]
        writing = max([writing, *(length for length in inner if 0.5 < length / height < FROM_END_TO_END)])
    posts = [line for line in upright if _is_post(line, rest, writing, _count_met(line, rules))]
    return posts + _of_a_kind(upright, posts)


def _count_met(upright: Line, rules: list[Line], slack: int = 8) -> int:
    column, top, bottom = int(upright.ys[upright.length // 2]), upright.xs[0] - slack, upright.xs[-1] + slack
    rows = np.array([rule.ys[min(max(column - int(rule.xs[0]), 0), rule.length - 1)] for rule in rules])
    return int(((rows >= top) & (rows <= bottom)).sum())


def _is_post(line: Line, rest: Marks, writing: float, rules_met: int) -> bool:
    """The first of these signs that applies decides."""
    height, width = rest.mask.shape
    share, inset, is_cell = line.length / height, line.inset(width), width < WIDEST_CELL * height
    spans = share > FROM_END_TO_END
    # A frame may end on another that is lost at the edge.
    is_frame, leaves = share > 0.8 and inset < 0.2, line.xs[0] == 0 or line.xs[-1] == height - 1

    if rules_met >= 8 or (rules_met >= 3 and line.length > (2.5 * writing or 0.7 * height)):
        return True  # part of a grid
    if abs(line.slope) > 0.13 and writing > 0.2 * line.length:
        return False  # it leans as a hand does
    if spans and rules_met and is_cell:
        return True
    if writing > 0.8 * line.length or width < 0.6 * height or _is_written(line, rest):
        return False
    dwarfs_writing = writing and line.length > max(5 * writing, 0.3 * height, 25 * line.thickness)
    is_margin = spans and (rules_met or 0 < writing < 0.7 * height or inset < (0.15 if writing else 0.25))
    if dwarfs_writing or is_margin or (is_frame and leaves and is_cell):
        return True
    return writing < 0.6 * line.length and (inset < 0.08 or (is_frame and bool(rules_met or writing)))


def _is_written(line: Line, rest: Marks) -> bool:
    """Whether a line looks made by the same pen as the rest, and leans or stops short of the edges."""
    stops_short = line.xs[0] > 1 and line.xs[-1] < len(rest.mask) - 2 and line.length < 3 * rest.height
    is_alike = abs(line.strength - rest.typical_strength) < 0.15 and abs(line.thickness - rest.thickness) < 2
    return bool(is_alike and (stops_short or abs(line.slope) > 0.08))


def _of_a_kind(lines: list[Line], ruling: list[Line]) -> list[Line]:
    """On a ruled page, the other lines that look like its ruling: parts that a fold or a shadow cut off."""
    if len(ruling) < 5:
        return []
    usual, known = sorted(ruling, key=lambda line: line.strength)[len(ruling) // 2], set(ruling)
    return [
        line
        for line in lines
        if line not in known
        and line.length > HAIRLINE * line.thickness
        and line.strength < 1.25 * usual.strength
        and line.thickness <= usual.thickness + 1
    ]
