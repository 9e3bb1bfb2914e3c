"""Give each stroke to the symbol in whose box it lies, so that corrections and teaching get exact ink."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inkdigit.ink.lines import DOT
from inkdigit.nn.arrays import Array, Box, Strokes, boxes_of, enclose

Part = tuple[int, slice]
"""A stroke, and which of its points."""

_NEAR, _COMMA = 0.13, 0.42  # in heights of the writing
_IN_PIECES = ("I", "÷", "=", ":")  # whose dots and bars may stand well apart
_WHOLE = slice(None)


class Ownership(NamedTuple):
    parts: list[list[Part]]
    """Of each symbol."""
    dots: list[int]
    """The taps between digits that were not read as points."""
    strays: list[int]
    """The strokes that nothing explains."""


def assign(strokes: Strokes, symbols: Sequence[Box], labels: Sequence[str]) -> Ownership:
    boxes, owned = boxes_of(strokes), Ownership([[] for _ in symbols], [], [])
    if not symbols:
        return owned._replace(strays=list(range(len(strokes))))
    writing, height = enclose(symbols), max(symbol.height for symbol in symbols)
    points, sizes, corners = np.concatenate(strokes), np.array(list(map(len, strokes))), np.array(symbols)
    starts = sizes.cumsum() - sizes
    outside = (
        np.maximum(corners[:, :2] - points[:, None], points[:, None] - corners[:, 2:]).clip(0).sum(axis=2)
    )
    misses = np.add.reduceat(outside, starts) / sizes[:, None]
    # A point may lie in a slanted digit's box too, so a stroke prefers a box like its own.
    owners = (misses + 0.02 * np.abs(np.array(boxes)[:, None] - corners).sum(axis=2)).argmin(axis=1).tolist()
    inkless = [index for index, label in enumerate(labels) if index not in owners and label not in (".", ",")]

    for stroke, (owner, box) in enumerate(zip(owners, boxes, strict=True)):
        own, size = slice(starts[stroke], starts[stroke] + sizes[stroke]), max(box.width, box.height) / height
        distances = outside[own]
        if joined := [
            index
            for index in inkless
            if box.left < symbols[index].x < box.right and not distances[:, index].min()
        ]:
            _share(owned, stroke, distances, sorted({owner, *joined}))
        elif size < _COMMA and labels[owner].isdigit() and _may_be_point(box, symbols, height):
            owned.dots.append(stroke)
        elif misses[stroke, owner] < _NEAR * height or (
            labels[owner] in _IN_PIECES and size < 0.5 and abs(box.x - symbols[owner].x) < height / 2
        ):
            owned.parts[owner].append((stroke, _WHOLE))
        elif size >= DOT and not _is_rule_or_ring(box, writing, height):
            is_long_bar = (distances[:, owner] < _NEAR * height).mean() > 0.3 and box.height < height / 2
            if is_long_bar or distances.min(axis=1).mean() < _NEAR * height:
                owned.parts[owner].append((stroke, _WHOLE))
            else:
                owned.strays.append(stroke)
    return owned


def _share(owned: Ownership, stroke: int, distances: Array, symbols: list[int]) -> None:
    """A stroke that joins symbols goes to each from where it first enters its box to where it last leaves."""
    nearest = distances[:, symbols].argmin(axis=1)
    for place, symbol in enumerate(symbols):
        if len(inside := (nearest == place).nonzero()[0]):
            owned.parts[symbol].append((stroke, slice(int(inside[0]), int(inside[-1]) + 1)))


def _may_be_point(dot: Box, symbols: Sequence[Box], height: float) -> bool:
    """A tap or a comma at the foot of the line, between two symbols."""
    before, after = [one for one in symbols if one.x < dot.x], [one for one in symbols if one.x > dot.x]
    if not before or not after or dot.width > DOT * height:
        return False
    is_low = -0.22 < (dot.y - min(before[-1].bottom, after[0].bottom)) / height < 0.4
    return is_low and before[-1].right - 0.3 * before[-1].width < dot.x < after[0].left + 0.3 * after[0].width


def _is_rule_or_ring(box: Box, writing: Box, height: float) -> bool:
    shared = min(box.right, writing.right) - max(box.left, writing.left)
    is_rule = box.width > 2 * box.height and abs(box.y - writing.y) > 0.35 * writing.height
    is_around = box.top < writing.top and box.bottom > writing.bottom and box.width > writing.width
    return shared > min(writing.width, height) / 2 and (is_rule or is_around)
