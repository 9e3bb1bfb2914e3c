"""Decide which straight lines belong to the paper (rules, squares, margins, frames) and remove them."""

import numpy as np

from inkdigit.picture.filters import Floats, Grey
from inkdigit.picture.lines import Line, rub_out
from inkdigit.picture.marks import Marks
from inkdigit.picture.pen import Pen
from inkdigit.picture.strikes import is_strike
from inkdigit.picture.tracing import find_lines


def remove_ruling(darkness: Grey, grain: Floats, pen: Pen) -> Marks | None:
    """Rub the paper's lines out of `darkness`, in place, and return the marks left; None if it has none."""
    height, width = darkness.shape
    level = find_lines(darkness, pen.finest, max(8 * pen.finest, width // 12, 24))
    upright = find_lines(darkness.T, pen.finest, max(8 * pen.finest, height // 12, 24))
    if not level and not upright:
        return None

    # The stem of a large 1 is a straight line too. Only what else is written can tell the two apart.
    original = darkness.copy()
    rub_out(darkness, level, upright)
    rest = Marks(darkness, grain, pen)
    writing = rest.height if rest.height > 3.5 * rest.thickness else 0
    is_close_crop = writing > 0.65 * height and rest.blobs.width[rest.tall].max() > 0.6 * width
    is_close_crop &= width < 1.3 * height  # of one digit, whose bar may well span the picture
    rules = [line for line in level if not is_close_crop and _is_rule(line, writing, height, width)]
    rules += _of_a_kind(level, rules)
    rules = [line for line in rules if not is_strike(line, rest)]
    for line in upright:  # 41 is all straight lines, and leaves nothing else to go by
        is_stem = _from_edge(line, width) > 0.25 and line.strength > 0.3 and 0.5 < line.length / height < 0.97
        if is_stem and not rules and width < 2 * height:
            writing = max(writing, line.length)
    posts = [line for line in upright if _is_post(line, rest, writing, rules)]
    posts += _of_a_kind(upright, posts)
    if len(rules) + len(posts) == len(level) + len(upright):
        return rest
    darkness[:] = original
    rub_out(darkness, rules, posts)
    return Marks(darkness, grain, pen) if rules or posts else None


def _of_a_kind(lines: list[Line], ruling: list[Line]) -> list[Line]:
    """On a ruled page, the other lines that look like its ruling: parts that a fold or a shadow cut off."""
    if len(ruling) < 5:
        return []
    usual = sorted(ruling, key=lambda line: line.strength)[len(ruling) // 2]
    return [
        line
        for line in lines
        if line not in ruling
        and line.length > 40 * line.thickness
        and line.strength < 1.25 * usual.strength
        and line.thickness <= usual.thickness + 1
    ]


def _from_edge(line: Line, size: int) -> float:
    """How far the line's middle lies from the nearer side of the picture, as a share of `size`."""
    middle = int(line.ys[line.length // 2])
    return min(middle, size - 1 - middle) / size


def _is_rule(line: Line, writing: float, height: int, width: int) -> bool:
    """Whether a level line is the paper's, given the height of the writing (0 for none)."""
    if line.length < 18 * line.thickness and line.length < width - 2 and writing > 0.45 * height:
        return False  # the feet of two digits
    spans = line.xs[0] < 0.015 * width + 1 or line.xs[-1] > 0.985 * width - 2 or width > 1.3 * height
    if spans and line.length > (0.7 if _from_edge(line, height) < 0.15 else 0.9) * width:
        return True
    if writing:
        reach = 1.3 if _from_edge(line, height) < 0.06 else 3
        return line.length > max(reach * writing, 30 * line.thickness)
    return (line.length > 40 * line.thickness and spans) or _from_edge(line, height) < 0.1


def _is_written(line: Line, rest: Marks) -> bool:
    """Whether a line looks made by the same pen as the rest, and leans or stops short of the edges."""
    stops_short = line.xs[0] > 1 and line.xs[-1] < len(rest.mask) - 2 and line.length < 3 * rest.height
    is_alike = abs(line.strength - rest.typical_strength) < 0.15 and abs(line.thickness - rest.thickness) < 2
    return bool(is_alike and (stops_short or abs(line.slope) > 0.08))


def _is_post(line: Line, rest: Marks, writing: float, rules: list[Line]) -> bool:
    """Whether an upright line is the paper's, given the level ones that are."""
    height, width = rest.mask.shape
    middle = line.ys[line.length // 2]
    rows = [rule.ys[np.clip(middle - rule.xs[0], 0, rule.length - 1)] for rule in rules]
    met = sum(line.xs[0] - 8 <= row <= line.xs[-1] + 8 for row in rows)
    if met >= 8 or (met >= 3 and line.length > (2.5 * writing or 0.7 * height)):
        return True
    spans, side = line.length / height, _from_edge(line, width)
    if abs(line.slope) > 0.13 and writing > 0.2 * line.length:
        return False
    if spans > 0.97 and met and width < 1.3 * height:
        return True
    if writing > 0.8 * line.length or width < 0.6 * height or _is_written(line, rest):
        return False
    if writing and line.length > max(5 * writing, 0.3 * height, 25 * line.thickness):
        return True
    if spans > 0.97 and (met or 0 < writing < 0.7 * height or side < (0.15 if writing else 0.25)):
        return True
    leaves = line.xs[0] == 0 or line.xs[-1] == height - 1  # a frame may end on another, lost at the edge
    if leaves and spans > 0.8 and side < 0.2 and width < 1.3 * height:
        return True
    return writing < 0.6 * line.length and (
        (spans > 0.8 and side < 0.2 and bool(met or writing)) or side < 0.08
    )
