"""Measure one line: the order of its pieces, its height, and where its top and foot run."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from inkdigit.arrays import Box
from inkdigit.lattice.lines import extent, typical
from inkdigit.pieces import Group, enclose

SPECK = 0.16
"""A piece smaller than this share of the line's height is a dot or dirt, never part of a symbol."""


class Layout:
    """`pieces` are those that can belong to symbols, from left to right; `specks` are the rest."""

    def __init__(self, line: Sequence[int], boxes: Sequence[Box], *, flat_symbols: bool = False) -> None:
        self.boxes = boxes
        self.riders: dict[int, list[int]] = {}  # pieces that go wherever another does, as the dot of an i
        order = sorted(line, key=lambda piece: boxes[piece][0] + boxes[piece][2])
        tallest = typical([boxes[piece][3] - boxes[piece][1] for piece in order])
        if not flat_symbols and len(order) > 1:
            order = _without_underlines(order, boxes, tallest)
        self.columns = columns = _columns(
            [boxes[piece] for piece in order if extent(boxes[piece]) >= 0.3 * tallest]
        )
        sizes = [max(box[3] - box[1], (box[2] - box[0]) * (0.8 if flat_symbols else 0.05)) for box in columns]
        self.height = typical(sizes)
        self._tall = [box for box, size in zip(columns, sizes, strict=True) if size >= 0.55 * self.height]
        self._centres = [(box[0] + box[2]) / 2 for box in self._tall]
        smallest = min(SPECK * self.height, max(extent(boxes[piece]) for piece in order))
        specks = {piece for piece in order if extent(boxes[piece]) < smallest}
        # Taught symbols may have dots, as ÷ and ! do.
        self.dots = _dotting(order, specks, boxes, 0.1 * self.height) if flat_symbols else set()
        specks -= self.dots
        self.pieces = [piece for piece in order if piece not in specks]
        self.specks = [piece for piece in order if piece in specks]

    def group(self, positions: Iterable[int]) -> Group:
        """The pieces at some positions, with those that ride on them."""
        chosen = [self.pieces[position] for position in positions]
        if self.riders:
            chosen += [rider for piece in chosen for rider in self.riders.get(piece, ())]
        return tuple(sorted(chosen))

    def full_height(self) -> float:
        """The height with riders: a line of small letters reaches up to the dots."""
        tops = [(self.boxes[stem][3], self.boxes[riders[0]][1]) for stem, riders in self.riders.items()]
        return max([self.height, *(foot - top for foot, top in tops)])

    def place(self, box: Box) -> tuple[float, float]:
        """Where a box starts and ends down the line: 0 is the top of the writing beside it, 1 the foot."""
        after = bisect_left(self._centres, (box[0] + box[2]) / 2)
        beside = self._tall[max(after - 1, 0) : after + 1]
        top, foot = (beside[0][1] + beside[-1][1]) / 2, (beside[0][3] + beside[-1][3]) / 2
        middle, height = (top + foot) / 2, max(foot - top, 0.55 * self.height)
        return 0.5 + (box[1] - middle) / height, 0.5 + (box[3] - middle) / height


def _without_underlines(order: list[int], boxes: Sequence[Box], height: float) -> list[int]:
    """Leave out long flat strokes that run below all the writing over them."""
    underlines = set()
    for piece in order:
        left, top, right, bottom = boxes[piece]
        if right - left > height > 0 and bottom - top < 0.35 * height:
            over = [box for box in map(boxes.__getitem__, order) if box[0] < right and box[2] > left]
            feet = [box[3] for box in over if box[3] - box[1] >= 0.5 * height]
            if feet and (top + bottom) / 2 > max(feet) + 0.04 * height:
                underlines.add(piece)
    return [piece for piece in order if piece not in underlines]


def _dotting(order: list[int], specks: set[int], boxes: Sequence[Box], slack: float) -> set[int]:
    """The specks that are over, under or inside other ink, and not at its foot like a decimal point."""
    found = set()
    for index, speck in enumerate(order):
        if speck in specks:
            x, y = (boxes[speck][0] + boxes[speck][2]) / 2, (boxes[speck][1] + boxes[speck][3]) / 2
            near = [boxes[piece] for piece in order[max(index - 3, 0) : index + 4] if piece not in specks]
            feet = [box[3] for box in near if box[0] - slack < x < box[2] + slack]
            if feet and not -2.5 * slack < y - max(feet) < slack:
                found.add(speck)
    return found


def _columns(boxes: list[Box]) -> list[Box]:
    """Merge pieces that stand above one another, since a symbol can be taller than any of its strokes."""
    columns = boxes[:1]
    for box in boxes[1:]:
        last = columns[-1]
        if min(last[2], box[2]) - max(last[0], box[0]) >= 0.4 * min(last[2] - last[0], box[2] - box[0]):
            columns[-1] = enclose([last, box])
        else:
            columns.append(box)
    return columns
