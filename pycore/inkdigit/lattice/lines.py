"""Sort pieces into lines of writing, from their boxes alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, product
from math import floor

from inkdigit.nn.arrays import Box
from inkdigit.pieces import enclose

_TALL = 0.35
_FULL = 0.68  # a line needs one piece this tall; long commas alone make none
_STRAY = 0.2
_NO_SIZE = 1e-100  # dividing a coordinate by less could overflow
_REMEMBERED = 6
_CROWD = 24  # the most pieces of one place that are looked at, so that a heap of strokes stays quick


def find_lines(boxes: Sequence[Box], *, flat_symbols: bool = False) -> list[list[int]]:
    """Return the indices of each line's boxes, top line first. Specks that are near no line are left out.

    Tall pieces make the lines, which may slope; small ones then join the line beside them.
    With `flat_symbols`, a wide stroke counts as tall, since it may be a whole symbol such as 一.
    """
    if flat_symbols:
        storeys = find_lines([_squared(box) for box in boxes])
        return join_lines(storeys, lambda upper, lower: _are_storeys(upper, lower, boxes))
    lines: list[list[int]] = []
    waiting = sorted(range(len(boxes)), key=lambda piece: boxes[piece][0] + boxes[piece][2])
    stray = _NO_SIZE
    while sizes := {piece: _stature(boxes[piece]) for piece in waiting if extent(boxes[piece]) > stray}:
        size = typical(list(sizes.values()))
        stray = stray if lines else max(stray, _STRAY * size)
        tall = [piece for piece, stature in sizes.items() if stature >= _TALL * size]
        found = [
            line for line in _chain(tall, boxes, size) if max(map(sizes.__getitem__, line)) >= _FULL * size
        ]
        middling = _without(tall, chain.from_iterable(found))
        found += _chain(_adopt(found, middling, boxes, size), boxes, size)
        waiting = _adopt(found, _without(waiting, tall), boxes, size)
        lines += found
    return sorted(lines, key=lambda line: _middle(line, boxes)) if len(lines) > 1 else lines


def join_lines(lines: list[list[int]], belong: Callable[[list[int], list[int]], bool]) -> list[list[int]]:
    """Join each line to the one over it, if they belong together."""
    joined = lines[:1]
    for line in lines[1:]:
        if belong(joined[-1], line):
            joined[-1] = joined[-1] + line
        else:
            joined.append(line)
    return joined


def extent(box: Box) -> float:
    """The longer side."""
    return max(box[2] - box[0], box[3] - box[1])


def typical(sizes: list[float]) -> float:
    """The median with each size weighted by its square, so that a crowd of specks does not count."""
    remaining = sum(size * size for size in sizes) / 2
    for size in sorted(sizes, reverse=True):
        remaining -= size * size
        if remaining <= 0:
            break
    return size


def _without(pieces: list[int], others: Iterable[int]) -> list[int]:
    taken = set(others)
    return [piece for piece in pieces if piece not in taken]


def _stature(box: Box) -> float:
    return max(box[3] - box[1], (box[2] - box[0]) / 20)


def _squared(box: Box) -> Box:
    left, top, right, bottom = box
    growth = max(0.0, 0.8 * (right - left) - (bottom - top)) / 2
    return left, top - growth, right, bottom + growth


def _middle(line: list[int], boxes: Sequence[Box]) -> float:
    return sum(boxes[piece][1] + boxes[piece][3] for piece in line) / (2 * len(line))


def _chain(pieces: list[int], boxes: Sequence[Box], size: float) -> list[list[int]]:
    """From left to right, link each piece to the recent ones that share half its height, or half theirs."""
    line_of: dict[int, list[int]] = {}
    recent: dict[int, list[int]] = defaultdict(list)
    for piece in pieces:
        _, top, _, bottom = boxes[piece]
        line = line_of[piece] = [piece]
        for row in _strips(top, bottom, size):
            for other in recent[row][-_REMEMBERED:]:
                if line_of[other] is not line and _are_level(boxes[piece], boxes[other]):
                    line = _merge(line, line_of[other], line_of)
            recent[row].append(piece)
    return list({id(line): line for line in line_of.values()}.values())


def _are_level(a: Box, b: Box) -> bool:
    """Boxes share half the height of the shorter just when either's middle is within the other."""
    return a[1] <= (b[1] + b[3]) / 2 <= a[3] or b[1] <= (a[1] + a[3]) / 2 <= b[3]


def _merge(a: list[int], b: list[int], line_of: dict[int, list[int]]) -> list[int]:
    shorter, longer = (a, b) if len(a) <= len(b) else (b, a)
    longer += shorter
    for piece in shorter:
        line_of[piece] = longer
    return longer


def _are_storeys(upper: list[int], lower: list[int], boxes: Sequence[Box]) -> bool:
    """Whether two lines are together hardly taller than their longest stroke, as the halves of 零 are."""
    both = [boxes[piece] for piece in upper + lower]
    _, top, _, bottom = enclose(both)
    return bottom - top <= 1.35 * max(map(extent, both))


def _adopt(lines: list[list[int]], small: list[int], boxes: Sequence[Box], size: float) -> list[int]:
    """Add each small piece to the nearest line that is level with it, and return the rest."""
    if not small:
        return []
    grid: dict[tuple[int, int], list[tuple[Box, list[int]]]] = defaultdict(list)
    for line in lines:
        for piece in line:
            for cell in _cells(*boxes[piece], 2 * size):
                grid[cell].append((boxes[piece], line))
    orphans: list[int] = []
    for piece in small:
        left, top, right, bottom = box = boxes[piece]
        level = (top + bottom) / 2
        nearest, home = 1.0, orphans
        for cell in _cells(
            left - 3 * size, min(top, level - size), right + 3 * size, level + 4 * size, 2 * size
        ):
            for other, line in grid.get(cell, ())[:_CROWD]:
                beside = max(other[0] - right, left - other[2], 0) / (3 * size)
                if beside < nearest and (distance := beside + _off_level(box, other, size)) < nearest:
                    nearest, home = distance, line
        home.append(piece)
    return orphans


def _off_level(small: Box, other: Box, size: float) -> float:
    """How far a small piece is over or under some writing; from 1, too far to belong to its line."""
    _, top, _, bottom = small
    over, under = (other[1] - (top + bottom) / 2) / size, ((top + bottom) / 2 - other[3]) / size
    floating = min(over / 1.6, 0.45 + over / 8)  # the dot of an i can be far above its stem
    distance = max(floating, under / 0.6, 0)
    if bottom - top >= _TALL * size:  # it may be small writing on the next line
        distance += max(other[1] - bottom, top - other[3], 0) / (0.2 * size)
    return distance


def _cells(left: float, top: float, right: float, bottom: float, size: float) -> Iterator[tuple[int, int]]:
    return product(_strips(top, bottom, size), _strips(left, right, size))


def _strips(start: float, end: float, size: float) -> range:
    """The strips, each `size` wide, that an interval lies in."""
    return range(floor(start / size), floor(end / size) + 1)
