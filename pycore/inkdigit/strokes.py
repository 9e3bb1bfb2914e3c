"""Drawn ink as pieces: each stroke is one."""

from collections.abc import Hashable, Sequence

import numpy as np

from inkdigit.glyph import normalise as glyph
from inkdigit.lattice.lines import find_lines
from inkdigit.nn.arrays import Array, Box, Strokes
from inkdigit.pieces import Group, enclose
from inkdigit.rings import find_rings

_STRAIGHT = 0.12  # how far a straight stroke may bow, as a share of its length


class StrokePieces:
    """Implements `pieces.Pieces`."""

    largest_group = 6

    def __init__(self, strokes: Strokes) -> None:
        self.strokes = strokes
        self.boxes = _boxes(strokes)
        # Hashes are 32 bits wide in Pyodide; the box keeps two that collide apart.
        self._keys = list(zip([hash(stroke.tobytes()) for stroke in strokes], self.boxes, strict=True))

    def lines(self, *, flat_symbols: bool) -> list[list[int]]:
        """A ring may be part of a taught symbol, as in ①."""
        if flat_symbols or not (rings := find_rings(self.strokes, self.boxes)):
            return find_lines(self.boxes, flat_symbols=flat_symbols)
        kept = [piece for piece in range(len(self.boxes)) if piece not in rings]
        return [[kept[index] for index in line] for line in find_lines([self.boxes[one] for one in kept])]

    def glyphs(self, groups: Sequence[Group]) -> Array:
        return glyph.from_drawings([[self.strokes[piece] for piece in group] for group in groups])

    def key(self, group: Group) -> Hashable:
        return tuple(map(self._keys.__getitem__, group))

    def grouping_cost(self, group: Group) -> float:
        return 0.0

    def trust(self, group: Group) -> float:
        return 1.0

    def chord(self, piece: int) -> Box | None:
        stroke = self.strokes[piece]
        (x0, y0), (x1, y1) = stroke[0].tolist(), stroke[-1].tolist()
        bow = abs((stroke - stroke[0]) @ (y0 - y1, x1 - x0)).max()
        return (x0, y0, x1, y1) if bow < _STRAIGHT * ((x1 - x0) ** 2 + (y1 - y0) ** 2) else None

    def source_box(self, group: Group) -> Box:
        return enclose([self.boxes[piece] for piece in group])


def _boxes(strokes: Strokes) -> list[Box]:
    if not strokes:
        return []
    points = np.concatenate(strokes)
    starts = np.array([0, *map(len, strokes[:-1])]).cumsum()
    corners = np.concatenate(
        [np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)], axis=1
    )
    return list(map(tuple, corners.tolist()))
