"""A picture as pieces: its patches of ink, with those that may be several digits sliced."""

import math
from collections.abc import Hashable

import numpy as np

from inkdigit import glyph
from inkdigit.arrays import Array, Box
from inkdigit.classifier import Classifier
from inkdigit.errors import InkError
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.scores import score_groups
from inkdigit.picture.cuts import part_lines, slice_patch
from inkdigit.picture.marks import Marks
from inkdigit.picture.page import Page
from inkdigit.picture.patches import Patch, lift_patches
from inkdigit.picture.rows import find_rows, find_slope
from inkdigit.pieces import Group, enclose

MAX_MARKS = 10_000
# In heights of the line: too narrow to be two symbols.
NARROW = 0.55
# A patch is left whole if it is one symbol with this probability, and at most this wide.
# Half a V is a good I, so letters are sliced only as a last resort.
LEAVE_DIGIT, LEAVE_LETTER = (0.92, 1.4), (0.1, 3.0)
# In nats, shared by the symbols on either side: for any cut, and for each stroke's width that it crosses.
CUT_COST, CROSSING_COST = 0.6, 0.7
# In nats, for a gap within a digit.
JOIN_COST = 2.0


class PicturePieces:
    """Implements `pieces.Pieces`. Without a classifier to ask, every wide patch is sliced."""

    largest_group = 7

    def __init__(self, page: Page, classifier: Classifier | None) -> None:
        self._page = page
        marks = page.found if isinstance(page.found, Marks) else None
        if marks is not None and (count := int(marks.real.sum())) > MAX_MARKS:
            raise InkError(
                f"The picture has {count:,} marks; the limit is {MAX_MARKS:,}. Crop it to the numbers."
            )
        self._patches = lift_patches(page)
        if marks is not None:
            self._patches = part_lines(self._patches, marks.height)
        self._identity = object()
        # Roman numerals and taught symbols are made of loose strokes, which digits seldom are.
        self._joins_are_free = bool(
            classifier and (classifier.free_labels or classifier.alphabet != "digits")
        )
        self._cuts: dict[int, float] = {}  # the cost of parting a slice from the next
        corners = np.array([patch.box for patch in self._patches])
        self._slope = find_slope(corners, marks.height) if marks and self._patches else 0.0
        self.boxes = [self._level(patch) for patch in self._patches]
        self._lines = find_rows(
            self._patches, self.boxes, flat_symbols=bool(classifier and classifier.free_labels)
        )
        if marks is not None:
            self._slice_touching(classifier)

    def lines(self, *, flat_symbols: bool) -> list[list[int]]:
        return self._lines

    def glyph(self, group: Group) -> Array:
        patches = [self._patches[piece] for piece in group]
        left, top, right, bottom = map(int, enclose([patch.box for patch in patches]))
        ink = np.zeros((bottom - top, right - left), np.float32)
        for patch in patches:
            area = ink[patch.top - top :, patch.left - left :][: patch.height, : patch.width]
            np.maximum(area, patch.ink, out=area)
        return glyph.from_pixels(ink)

    def key(self, group: Group) -> Hashable:
        return self._identity, group

    def grouping_cost(self, group: Group) -> float:
        sides = [piece for piece in group if piece + 1 not in group]
        sides += [piece - 1 for piece in group if piece - 1 not in group]
        cost = sum([self._cuts.get(side, 0.0) for side in sides]) / 2
        joins = sum([piece - 1 not in self._cuts or piece - 1 not in group for piece in group[1:]])
        if joins and not self._joins_are_free:
            if all(self._patches[piece].width > 2 * self._patches[piece].height for piece in group):
                return math.inf  # an equals sign
            cost += JOIN_COST * min(joins, 2)
        return cost

    def trust(self, group: Group) -> float:
        return 1.0

    def source_box(self, group: Group) -> Box:
        return self._page.in_source(enclose([self._patches[piece].box for piece in group]))

    def _level(self, patch: Patch) -> Box:
        """The box of the pen's path, which is what the lattice measures, on a page turned level."""
        left, top, right, bottom = patch.box
        drop = self._slope * (left + right) / 2
        across, down = (min(patch.pen + 1, 0.8 * side) / 2 for side in (patch.width, patch.height))
        return left + across, top + down - drop, right - across, bottom - down - drop

    def _slice_touching(self, classifier: Classifier | None) -> None:
        surely_one, too_wide = LEAVE_LETTER if self._joins_are_free else LEAVE_DIGIT
        for line in self._lines:
            height = Layout(line, self.boxes).height
            patches = self._patches
            wide = [
                at
                for at in line
                if patches[at].width > NARROW * height
                and patches[at].height > max(height / 2, 2.5 * patches[at].pen)
            ]
            if classifier is not None:
                scores = score_groups(self, [(piece,) for piece in wide], classifier)
                wide = [
                    piece
                    for piece, score in zip(wide, scores, strict=True)
                    if score.known < surely_one or patches[piece].width > too_wide * height
                ]
            for piece in wide:
                slices, crossings = slice_patch(patches[piece], height)
                if crossings:
                    line.remove(piece)
                    line += range(len(patches), len(patches) + len(slices))
                    for at, crossed in enumerate(crossings, len(patches)):
                        self._cuts[at] = CUT_COST + CROSSING_COST * min(crossed, 3)
                    patches += slices
                    self.boxes += map(self._level, slices)
