"""Group strokes into lines, from their boxes alone."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from inkdigit.line.chains import Link, chain
from inkdigit.nn.arrays import Box, enclose, enclose_each

# Lengths are in heights of the writing.
_TALL, DOT = 0.45, 0.18
_MOST_PARTS, _MOST_STEPS = 24, 6  # strokes of the exponents of a line; lines that they may have fallen into


def usual_height(boxes: Sequence[Box]) -> float:
    """The height of the stroke that holds the middle of all the strokes' heights."""
    heights = sorted(box.height for box in boxes)
    rest = sum(heights) / 2
    return next((height for height in heights if (rest := rest - height) <= 0), heights[-1])


def find_lines(
    boxes: Sequence[Box], fractions: list[list[int]], is_one_symbol: Callable[[list[int]], bool]
) -> list[list[int]]:
    """The strokes of each line, from the top. Dust is left out, and the strokes of a fraction stay together.

    Others that lie above one another are two lines, unless `is_one_symbol` knows them as an 8 or an i.
    """
    height, least = usual_height(boxes), 1e-9 * enclose(boxes).width
    if not height > least:
        return [list(range(len(boxes)))] if max(box.width for box in boxes) > least else []
    if len(boxes) <= 3 and 3 * max(box.height for box in boxes) < max(box.width for box in boxes):
        return [list(range(len(boxes)))]  # a lone = or ÷
    lines = _lines(boxes, _with_loose(fractions, len(boxes)), height)
    stacks = list(filter(is_one_symbol, _stacks(boxes, lines, height))) if len(lines) > 1 else []
    # One stem may happen to touch another on the next line, so most of a line must be such parts.
    stacked = {stroke for stack in stacks for stroke in stack}
    partial = {stroke for line in lines if 2 * len(stacked.intersection(line)) > len(line) for stroke in line}
    if stacks := [stack for stack in stacks if partial.intersection(stack)]:
        return _lines(boxes, _with_loose([*fractions, *stacks], len(boxes)), height)
    return lines


def _with_loose(parts: list[list[int]], count: int) -> list[list[int]]:
    """Each stroke once: in the first part that has it, or else alone."""
    owners = {stroke: index for index, part in reversed(list(enumerate(parts))) for stroke in part}
    kept = ([stroke for stroke in part if owners[stroke] == index] for index, part in enumerate(parts))
    return [*filter(None, kept), *([stroke] for stroke in range(count) if stroke not in owners)]


def clusters(boxes: Sequence[Box], overlap: float = 0.0) -> list[list[int]]:
    """From left to right, the boxes that overlap along x by more than that share of the narrower."""
    groups: list[list[int]] = []
    left = right = 0.0
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index].left):
        box = boxes[index]
        if not groups or min(right, box.right) - box.left < overlap * min(box.width, right - left):
            groups.append([])
            left, right = box.left, box.right
        groups[-1].append(index)
        right = max(right, box.right)
    return groups


def slope_of(boxes: Sequence[Box]) -> float:
    """The slope from each symbol to the next, if most agree on it. One step up is an exponent."""
    height = usual_height(boxes)
    tall = [box for box in boxes if box.height > _TALL * height]
    symbols = enclose_each(tall, clusters(tall, 0.5))
    steps = sorted((b.y - a.y) / (b.x - a.x) for a, b in pairwise(symbols) if b.x > a.x)
    if len(steps) < 2:
        return 0.0
    return min(steps[len(steps) // 2], steps[(len(steps) - 1) // 2], key=abs) * (
        steps[len(steps) // 4] * steps[-1 - len(steps) // 4] > 0
    )


def _lines(strokes: Sequence[Box], parts: list[list[int]], height: float) -> list[list[int]]:
    """Chain the tall parts, and give each of the others to the line beside it."""
    boxes = enclose_each(strokes, parts)
    tall = [index for index, box in enumerate(boxes) if box.height >= _TALL * height]
    links = [Link(box.left, box.right, box.y, box.y, box.height) for box in map(boxes.__getitem__, tall)]
    lines = _join_steps([[tall[link] for link in line] for line in chain(links)], boxes, height)
    small, far = [index for index, box in enumerate(boxes) if box.height < _TALL * height], []
    if small:
        owners = [line for line in lines for _ in line]
        left, top, right, bottom = np.array([boxes[index] for line in lines for index in line]).T
    for index in small:
        box = boxes[index]
        # A comma and an underline hang below their line, and the dot of an i floats above.
        rise, drop = (
            np.maximum(
                top
                - box.y
                + height * (0.25 if box.width > 1.3 * height else 0.1 * (box.width < 2 * box.height)),
                0,
            ),
            np.maximum(box.top - bottom - 0.05 * height, 0),
        )
        aside = np.maximum(np.maximum(left - box.right, box.left - right), 0)
        nearest = int((1.5 * rise + drop + 0.25 * aside).argmin())
        is_dot = max(box.width, box.height) < DOT * height
        if (
            rise[nearest] < (2.5 if max(box.width, box.height) < _TALL * height else 0.5) * height
            and drop[nearest] < height / 2
        ):
            if not is_dot or aside[nearest] < 1.5 * height or _is_over_a_bar(box, boxes, small, height):
                owners[nearest].append(index)
        elif not is_dot:
            far.append(index)
    found = [[stroke for index in line for stroke in parts[index]] for line in lines]
    if far and (smaller := usual_height([boxes[index] for index in far])) > DOT * height / 2:
        found += _lines(strokes, [parts[index] for index in far], smaller)
        found.sort(key=lambda line: strokes[line[0]].y)
    return found


def _is_over_a_bar(dot: Box, boxes: Sequence[Box], small: list[int], height: float) -> bool:
    """The dots of a ÷ are no dust, however far it stands from the digits."""
    bars = (boxes[index] for index in small)
    return any(
        bar.left < dot.x < bar.right and bar.width > _TALL * height > abs(bar.y - dot.y) / 2 for bar in bars
    )


def _join_steps(lines: list[list[int]], boxes: Sequence[Box], height: float) -> list[list[int]]:
    """Exponents and long commas only look like another line."""
    joined: list[list[int]] = []
    for line in lines:
        lower = [boxes[index] for index in line]
        for other in joined[-_MOST_STEPS:]:
            if min(len(other), len(line)) <= _MOST_PARTS and _is_step(
                [boxes[one] for one in other], lower, height
            ):
                other += line
                break
        else:
            joined.append(line)
    return joined


def _is_step(upper: list[Box], lower: list[Box], height: float) -> bool:
    """Whether two rows are near, and yet their digits do not stand over each other, as those of lines do."""
    (left, top, right, bottom), below = np.array(upper).T[..., None], np.array(lower).T
    aside, apart = (
        np.maximum(left - below[2], below[0] - right),
        np.maximum(top - below[3], below[1] - bottom),
    )
    heights = below[3] - below[1]
    hangs = (apart < 0) & (heights < bottom - top)
    is_over = (aside < -0.6 * np.minimum(right - left, below[2] - below[0])) & ~hangs
    is_over = is_over[:, heights > 0.75 * usual_height(lower)]
    is_near = (aside < 1.3 * height) & (apart < 0.9 * height)
    return bool(is_near.any() and max(is_over.any(axis=1).mean(), is_over.any(axis=0).mean()) < 0.4)


def _stacks(boxes: Sequence[Box], lines: list[list[int]], height: float) -> list[list[int]]:
    """What may be one symbol across two lines: a stroke that touches one below, or is small and near."""
    left, top, right, bottom = np.array(boxes).T
    line_of = np.full(len(boxes), -1)
    for index, line in enumerate(lines):
        line_of[line] = index
    stacks = []
    for stroke, box in enumerate(boxes):
        gap = np.where(max(box.width, box.height) < 0.8 * (bottom - top), 1.4, 0.35) * (bottom - top)
        aside = np.maximum(left - box.x, box.x - right)
        is_under = (
            (top > box.y) & (top < box.bottom + gap) & (aside < 0.4 * height) & (line_of != line_of[stroke])
        )
        if is_under.any():
            stacks.append([stroke, int(np.where(is_under, aside, np.inf).argmin())])
    return stacks
