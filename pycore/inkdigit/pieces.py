"""Ink cut into pieces, none of which spans two symbols. Strokes and pictures meet here."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from inkdigit.nn.arrays import Array, Box

Group = tuple[int, ...]
"""The indices of some pieces, in rising order."""


class Pieces(Protocol):
    """Costs are in nats, and add to those that the lattice works out from the boxes."""

    @property
    def boxes(self) -> Sequence[Box]:
        """Each piece's box, in any frame in which lines run level and y points down."""

    @property
    def largest_group(self) -> int:
        """How many pieces a digit or letter can consist of."""

    def lines(self, *, flat_symbols: bool) -> list[list[int]]:
        """The pieces of each line, from the top; see `lattice.lines.find_lines`. Others are ignored."""

    def glyphs(self, groups: Sequence[Group]) -> Array:
        """Each group as one glyph: (groups, 28, 28, 3)."""

    def key(self, group: Group) -> Hashable | None:
        """Something small that is equal only for equal glyphs, or None if scores are not to be cached."""

    def grouping_cost(self, group: Group) -> float:
        """The cost of making just these pieces a symbol, such as for cuts at its sides. May be infinite."""

    def trust(self, group: Group) -> float:
        """The probability that the ink is meant as it stands: not struck out, say."""

    def chord(self, piece: int) -> Box | None:
        """The x and y of a piece's start, then of its end, if it is known to be one straight stroke."""

    def source_box(self, group: Group) -> Box:
        """The group's box in the input's own coordinates."""


def enclose(boxes: Sequence[Box]) -> Box:
    """The smallest box around some boxes."""
    if len(boxes) == 1:
        return boxes[0]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
