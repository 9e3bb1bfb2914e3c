"""List the groups of pieces that could be one symbol, each with the cost of its shape in nats."""

from typing import NamedTuple

from inkdigit.arrays import Box
from inkdigit.lattice.layout import Layout
from inkdigit.pieces import Group, Pieces, enclose

HOPELESS = 7.0
"""A cost past which a group is not worth showing to the classifier."""

_REACH = 3
_COMMA_COST = 3.0


class Shape(NamedTuple):
    """What an alphabet's symbols look like, in line heights."""

    shortest: float
    widest: float
    gap_cost: float
    extra_pieces: int = 0


class Candidate(NamedTuple):
    positions: tuple[int, ...]
    """Indices into `Layout.pieces`."""
    group: Group
    box: Box
    cost: float


def find_candidates(pieces: Pieces, layout: Layout, shape: Shape, *, whole: bool) -> list[Candidate]:
    """Runs of neighbouring pieces, and runs that leave out a piece which reaches in from next door.

    Every single piece is a candidate, so that a path always exists; with `whole`, so is the entire line.
    """
    boxes = [layout.boxes[piece] for piece in layout.pieces]
    count, largest = len(boxes), pieces.largest_group + shape.extra_pieces
    hanging = {position for position, box in enumerate(boxes) if _hangs(box, layout)}
    found: dict[tuple[int, ...], Candidate] = {}

    def consider(positions: tuple[int, ...], *, always: bool = False) -> None:
        box, cost = _measure(positions, boxes, layout.height, shape)
        if always or cost < HOPELESS:
            group = layout.group(positions)
            cost += pieces.grouping_cost(group)
            if len(positions) > 1 and not hanging.isdisjoint(positions):
                cost += _COMMA_COST
            if always or cost < HOPELESS:
                found[positions] = Candidate(positions, group, box, min(cost, 3 * HOPELESS))

    for first in range(count):
        consider((first,), always=True)
        for last in range(first + 1, min(first + largest, count)):
            if boxes[last][2] - boxes[first][0] > (shape.widest + 1) * layout.height:
                break
            consider(tuple(range(first, last + 1)))
            if last - first >= 2 and _interleaved(
                boxes[last - 2], boxes[last - 1], boxes[last], layout.height
            ):
                consider((*range(first, last - 1), last))
    if whole:
        consider(tuple(range(count)), always=True)
    return list(found.values())


def _hangs(box: Box, layout: Layout) -> bool:
    """Whether a piece hangs from the foot of the line, as a comma does and no stroke of a digit."""
    if not box[2] - box[0] < box[3] - box[1] < 0.7 * layout.height:
        return False
    top, bottom = layout.place(box)
    return top > 0.7 and bottom > 1.05


def _interleaved(before: Box, between: Box, after: Box, height: float) -> bool:
    """Whether `after` can be the long bar of `before`, though its middle lies past `between`."""
    flat = min(after[3] - after[1], before[3] - before[1]) < 0.4 * height
    return flat and after[0] < before[2] + 0.1 * height and between[3] - between[1] > 0.5 * height


def _measure(positions: tuple[int, ...], boxes: list[Box], height: float, shape: Shape) -> tuple[Box, float]:
    box = boxes[positions[0]]
    cost = 0.0
    if len(positions) > 1:
        members = sorted([boxes[position] for position in positions])
        box = enclose(members)
        reached = members[0][2]
        for member in members[1:]:
            cost += shape.gap_cost * max(0.0, (member[0] - reached) / height - 0.02)
            reached = max(reached, member[2])
        excess = (box[2] - box[0]) / height - shape.widest
        cost += 2.5 * max(0.0, excess) + 10 * max(0.0, excess - 0.55)
    left, right = _span(box, height)
    for outside in range(max(positions[0] - _REACH, 0), min(positions[-1] + _REACH + 1, len(boxes))):
        start, end = _span(boxes[outside], height)
        if start < right and end > left and outside not in positions:
            # Neighbouring symbols overlap a little; strokes of one symbol overlap a lot.
            cost += 1.2 * ((min(right, end) - max(left, start)) / min(right - left, end - start)) ** 2
    return box, cost


def _span(box: Box, height: float) -> tuple[float, float]:
    """From left to right, giving even a straight stem some width."""
    growth = max(0.0, 0.15 * height - (box[2] - box[0])) / 2
    return box[0] - growth, box[2] + growth
