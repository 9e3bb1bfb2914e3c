"""List the groups of pieces that could be one symbol, each with the cost of its shape in nats."""

import math
from operator import itemgetter
from typing import NamedTuple

from inkdigit.lattice.layout import Layout
from inkdigit.nn.arrays import Box
from inkdigit.pieces import Group, Pieces

HOPELESS = 7.0
"""A cost past which a group is not worth showing to the classifier."""

_REACH = 3
_HAIRLINE = 0.02
_MOST_EXCESS = 1.0
_LEFT = itemgetter(0)
_COMMA_COST = 3.0


class Shape(NamedTuple):
    """What an alphabet's symbols look like, in line heights."""

    shortest: float
    widest: float
    gap_cost: float
    symbol_odds: float
    """What each further symbol costs a path. A classifier can tell that a glyph is two symbols, but not
    that a stem is half a V, so a good whole must beat good parts."""
    extra_pieces: int = 0

    def cost_of_gap(self, gap: float) -> float:
        """Of a blank stretch, in line heights, inside a symbol."""
        return self.gap_cost * (gap - _HAIRLINE) if gap > _HAIRLINE else 0.0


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
    boxes, height = [layout.boxes[piece] for piece in layout.pieces], layout.height
    spans = [_span(box, height) for box in boxes]
    hanging = {position for position, box in enumerate(boxes) if _hangs(box, layout)}
    count, largest = len(boxes), pieces.largest_group + shape.extra_pieces
    found: dict[tuple[int, ...], Candidate] = {}

    def consider(positions: tuple[int, ...], limit: float) -> None:
        box, cost = boxes[positions[0]], 0.0
        if len(positions) > 1:
            box, cost = _sprawl([boxes[position] for position in positions], height, shape)
            cost += 0 if hanging.isdisjoint(positions) else _COMMA_COST
        if cost < limit:
            group = layout.group(positions)
            cost += _overlap(positions, _span(box, height), spans, height) + pieces.grouping_cost(group)
            if cost <= limit:
                found[positions] = Candidate(positions, group, box, min(cost, 3 * HOPELESS))

    widest = (shape.widest + _MOST_EXCESS) * height
    for first in range(count):
        consider((first,), math.inf)
        reached = boxes[first][2]
        for last in range(first + 1, min(first + largest, count)):
            if boxes[last][2] - boxes[first][0] > widest:
                break
            ahead = min(map(_LEFT, boxes[last : last + _REACH]))
            if shape.gap_cost * (ahead - reached) > HOPELESS * height:
                break
            reached = max(reached, boxes[last][2])
            consider(tuple(range(first, last + 1)), HOPELESS)
            if last - first >= 2 and _interleaved(boxes[last - 2], boxes[last - 1], boxes[last], height):
                consider((*range(first, last - 1), last), HOPELESS)
    if whole:
        consider(tuple(range(count)), math.inf)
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


def _sprawl(members: list[Box], height: float, shape: Shape) -> tuple[Box, float]:
    """The box around several pieces, and the cost of its width and of the gaps in it."""
    members.sort()
    (left, top, right, bottom), cost = members[0], 0.0
    for start, high, end, low in members[1:]:
        cost += shape.cost_of_gap((start - right) / height)
        top, right, bottom = min(top, high), max(right, end), max(bottom, low)
    excess = (right - left) / height - shape.widest
    return (left, top, right, bottom), cost + 2.5 * max(0.0, excess) + 10 * max(0.0, excess - 0.55)


def _overlap(
    positions: tuple[int, ...], span: tuple[float, float], spans: list[tuple[float, float]], height: float
) -> float:
    """The cost of leaving other pieces out: symbols overlap a little, the strokes of one symbol a lot."""
    (left, right), cost = span, 0.0
    first = max(positions[0] - _REACH, 0)
    for outside, (start, end) in enumerate(spans[first : positions[-1] + _REACH + 1], first):
        if start < right and end > left and outside not in positions:
            narrower, wider = sorted((right - left, end - start))
            # A stem under the long bar of its neighbour is not much of an overlap.
            shared = (min(right, end) - max(left, start)) / max(narrower, min(wider / 3, 0.3 * height))
            cost += 1.2 * shared**2
    return cost


def _span(box: Box, height: float) -> tuple[float, float]:
    """From left to right, giving even a straight stem some width."""
    growth = max(0.0, 0.15 * height - (box[2] - box[0])) / 2
    return box[0] - growth, box[2] + growth
