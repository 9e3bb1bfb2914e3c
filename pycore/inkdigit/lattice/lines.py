"""Sort pieces into lines of writing, from their boxes alone."""

from collections import defaultdict
from collections.abc import Sequence

from inkdigit.arrays import Box
from inkdigit.pieces import enclose

_TALL = 0.35
_FULL = 0.68  # a line needs one piece this tall; long commas alone make none
_STRAY = 0.2
_REMEMBERED = 6


def find_lines(boxes: Sequence[Box], *, flat_symbols: bool = False) -> list[list[int]]:
    """Return the indices of each line's boxes, top line first. Specks that are near no line are left out.

    Tall pieces make the lines, which may slope; small ones then join the line beside them.
    With `flat_symbols`, a wide stroke counts as tall, since it may be a whole symbol such as 一.
    """
    if flat_symbols:
        return _join_storeys(find_lines([_squared(box) for box in boxes]), boxes)
    lines: list[list[int]] = []
    waiting = sorted(range(len(boxes)), key=lambda piece: boxes[piece][0] + boxes[piece][2])
    stray = 0.0
    while seeds := [piece for piece in waiting if extent(boxes[piece]) > stray]:
        sizes = {piece: _stature(boxes[piece]) for piece in seeds}
        size = typical(list(sizes.values()))
        stray = stray or _STRAY * size
        chains = _chain([piece for piece in seeds if sizes[piece] >= _TALL * size], boxes, size)
        found = [line for line in chains if max(map(sizes.__getitem__, line)) >= _FULL * size]
        placed = {piece for line in found for piece in line}
        middling = [piece for piece in seeds if piece not in placed and sizes[piece] >= _TALL * size]
        found += _chain(_adopt(found, middling, boxes, size), boxes, size)
        placed.update(middling)
        waiting = _adopt(found, [piece for piece in waiting if piece not in placed], boxes, size)
        lines += found
    return sorted(lines, key=lambda line: _middle(line, boxes))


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


def _stature(box: Box) -> float:
    return max(box[3] - box[1], (box[2] - box[0]) / 20)


def _squared(box: Box) -> Box:
    left, top, right, bottom = box
    growth = max(0.0, 0.8 * (right - left) - (bottom - top)) / 2
    return left, top - growth, right, bottom + growth


def _middle(line: list[int], boxes: Sequence[Box]) -> float:
    return sum(boxes[piece][1] + boxes[piece][3] for piece in line) / (2 * len(line))


def _rows(box: Box, size: float) -> range:
    """The horizontal strips, each `size` high, that a box lies in."""
    return range(int(box[1] // size), int(box[3] // size) + 1)


def _chain(pieces: list[int], boxes: Sequence[Box], size: float) -> list[list[int]]:
    """From left to right, link each piece to the recent ones that share half its height, or half theirs."""
    line_of: dict[int, list[int]] = {}
    recent: dict[int, list[int]] = defaultdict(list)
    for piece in pieces:
        _, top, _, bottom = boxes[piece]
        line = line_of[piece] = [piece]
        for row in _rows(boxes[piece], size):
            for other in recent[row][-_REMEMBERED:]:
                if line_of[other] is line:
                    continue
                _, other_top, _, other_bottom = boxes[other]
                shared = min(bottom, other_bottom) - max(top, other_top)
                if shared >= 0.5 * min(bottom - top, other_bottom - other_top):
                    shorter, line = sorted((line, line_of[other]), key=len)
                    line += shorter
                    line_of.update(dict.fromkeys(shorter, line))
            recent[row].append(piece)
    return list({id(line): line for line in line_of.values()}.values())


def _join_storeys(lines: list[list[int]], boxes: Sequence[Box]) -> list[list[int]]:
    """Join lines that together are hardly taller than their longest stroke, as the halves of 零 are."""
    joined = lines[:1]
    for line in lines[1:]:
        both = [boxes[piece] for piece in joined[-1] + line]
        _, top, _, bottom = enclose(both)
        if bottom - top <= 1.35 * max(map(extent, both)):
            joined[-1] += line
        else:
            joined.append(line)
    return joined


def _adopt(lines: list[list[int]], small: list[int], boxes: Sequence[Box], size: float) -> list[int]:
    """Add each small piece to the nearest line that is level with it, and return the rest."""
    if not small:
        return []
    cells: dict[tuple[int, int], list[tuple[Box, list[int]]]] = defaultdict(list)
    for line in lines:
        for piece in line:
            for cell in _cells(boxes[piece], 2 * size):
                cells[cell].append((boxes[piece], line))
    orphans: list[int] = []
    for piece in small:
        left, top, right, bottom = boxes[piece]
        level = (top + bottom) / 2
        nearest, home = 1.0, None
        around = enclose([boxes[piece], (left - 3 * size, level - size, right + 3 * size, level + 4 * size)])
        for cell in _cells(around, 2 * size):
            for box, line in cells.get(cell, ())[: 4 * _REMEMBERED]:
                beside = max(box[0] - right, left - box[2], 0) / size
                over, under = (box[1] - level) / size, (level - box[3]) / size
                floating = min(over / 1.6, 0.45 + over / 8)  # the dot of an i can be far above its stem
                distance = max(floating, under / 0.6, 0) + beside / 3
                if bottom - top >= _TALL * size:  # it may be small writing on the next line
                    distance += max(box[1] - bottom, top - box[3], 0) / (0.2 * size)
                if distance < nearest:
                    nearest, home = distance, line
        (orphans if home is None else home).append(piece)
    return orphans


def _cells(box: Box, size: float) -> list[tuple[int, int]]:
    columns = range(int(box[0] // size), int(box[2] // size) + 1)
    return [(row, column) for row in _rows(box, size) for column in columns]
