"""A picture as pieces: its patches of ink, in lines, with those that may be several symbols parted."""

import math
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from inkdigit.glyph import normalise as glyph
from inkdigit.glyph.classifier import Classifier
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.scores import score_groups
from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.page import Page
from inkdigit.picture.patches import MOST_SLICES, Patch, overlay
from inkdigit.picture.rows import find_rows, find_slope, part_rows
from inkdigit.pieces import Group, enclose

JOIN_COST = 2.0
"""In nats, for a gap within a digit."""


class PicturePieces:
    """Implements `pieces.Pieces`.

    `loose_strokes` is for Roman numerals and taught symbols, which unlike digits often have gaps in them.
    """

    largest_group = MOST_SLICES

    def __init__(self, page: Page, rows: list[list[Patch]], slope: float, *, loose_strokes: bool) -> None:
        self._page, self._loose_strokes = page, loose_strokes
        self._patches = [patch for row in rows for patch in row]
        self.boxes = [patch.path_box(slope) for patch in self._patches]
        numbers = iter(range(len(self._patches)))
        self._lines = [[next(numbers) for _ in row] for row in rows]

    def lines(self, *, flat_symbols: bool) -> list[list[int]]:
        return self._lines

    def glyphs(self, groups: Sequence[Group]) -> Array:
        return np.array([glyph.from_pixels(overlay(self._members(group))) for group in groups])

    def key(self, group: Group) -> Hashable:
        return tuple([patch.identity for patch in self._members(group)])

    def grouping_cost(self, group: Group) -> float:
        """A cut is paid for by the symbols on either side of it."""
        sides = [piece for piece in group if piece + 1 not in group]
        sides += [piece - 1 for piece in group if piece and piece - 1 not in group]
        cost = sum([self._patches[side].cut_cost for side in sides]) / 2
        gaps = sum([piece - 1 not in group or not self._patches[piece - 1].cut_cost for piece in group[1:]])
        if not gaps or self._loose_strokes:
            return cost
        is_equals_sign = all(patch.width > 2 * patch.height for patch in self._members(group))
        return math.inf if is_equals_sign else cost + JOIN_COST * min(gaps, 2)

    def trust(self, group: Group) -> float:
        return min([patch.trust for patch in self._members(group)])

    def chord(self, piece: int) -> Box | None:
        return None

    def source_box(self, group: Group) -> Box:
        return self._page.in_source(enclose([patch.box for patch in self._members(group)]))

    def _members(self, group: Group) -> list[Patch]:
        return [self._patches[piece] for piece in group]


def cut_up(
    page: Page, classifier: Classifier | None, progress: Callable[[float], None] | None = None
) -> PicturePieces:
    """Without a classifier to ask, every wide patch is sliced. `progress` is told the share of lines done."""
    flat_symbols = bool(classifier and classifier.free_labels)
    loose_strokes = flat_symbols or bool(classifier and classifier.alphabet != "digits")
    patches, slope = page.patches(), 0.0
    if page.marks:
        patches = part_rows(patches, page.marks.height)
        slope = find_slope(patches, page.marks.height)
    rows = find_rows(patches, slope, flat_symbols=flat_symbols)

    def as_pieces(rows: list[list[Patch]]) -> PicturePieces:
        return PicturePieces(page, rows, slope, loose_strokes=loose_strokes)

    def judge(patches: list[Patch]) -> list[float]:
        if classifier is None:
            return [0.0] * len(patches)
        each_alone = [(piece,) for piece in range(len(patches))]
        return [score.known for score in score_groups(as_pieces([patches]), each_alone, classifier)]

    if not page.marks:
        return as_pieces(rows)
    from inkdigit.picture.parting import part_digits, part_letters

    part = part_letters if loose_strokes else part_digits
    for index, row in enumerate(rows):
        rows[index] = part(row, Layout(range(len(row)), as_pieces([row]).boxes).height, judge)
        if progress:
            progress((index + 1) / len(rows))
    return as_pieces(rows)
