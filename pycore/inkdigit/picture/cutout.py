"""One run of a page as a strip, and the way back from that strip to the page."""

import math
from functools import cached_property

import numpy as np

from inkdigit.line.classes import COLUMN, HEIGHT
from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.contrast import strip_of
from inkdigit.picture.page import Page, View
from inkdigit.picture.straighten import Run

INKED = 0.25
"""A pixel of `Cutout.ink` that is darker than this is writing."""


class Cutout:
    def __init__(self, page: Page, view: View, run: Run) -> None:
        self.page, self.view, self.run = page, view, run

    def strip(self, zoom: float = 1, slant: float = 0) -> Array:
        """The options vary it for test-time augmentation, and keep each symbol in its place."""
        return self._plain if zoom == 1 and not slant else self._cut(zoom, slant)

    @cached_property
    def ink(self) -> Array:
        """Without the paper's grain, and without the rules that run all along the strip."""
        ink = self._plain[..., 0]
        rules = np.sort(ink, axis=1)[:, ink.shape[1] // 12, None].clip(0)
        result: Array = (np.where(ink > rules + 0.15, ink, 0) - 0.15).clip(0, 0.85)
        return result

    def _fitted(self, box: Box) -> Box:
        """Shrunk to the ink that it holds, if any: the line network leaves a margin."""
        left, top = max(round(box.left), 0), max(round(box.top), 0)
        rows, columns = (self.ink[top : round(box.bottom), left : round(box.right)] > INKED).nonzero()
        if not len(rows):
            return box
        across = columns.tolist()
        return Box(left + min(across), top + int(rows[0]), left + max(across) + 1, top + int(rows[-1]) + 1)

    def placed(self, boxes: list[Box]) -> list[tuple[Box, Box]]:
        """For each box of the strip, where it is in the view, as if the run were level, and in the source."""
        run, sides = self.run, np.array(boxes).reshape(-1, 4)
        inks = np.array([self._fitted(box) for box in boxes]).reshape(-1, 4)
        corners = self.view.origin + run.place(inks[:, [0, 2, 0, 2]], inks[:, [1, 1, 3, 3]]) * self.view.unit
        ends = run.place(sides[:, ::2], np.array(HEIGHT / 2)).real
        return [
            (Box(start, box.top * run.scale, end, box.bottom * run.scale), self.page.in_source(points))
            for box, (start, end), points in zip(boxes, ends.tolist(), corners.tolist(), strict=True)
        ]

    @cached_property
    def _plain(self) -> Array:
        return self._cut(1, 0)

    def _cut(self, zoom: float, slant: float) -> Array:
        page, view, run = self.page, self.view, self.run
        length = (run.right - run.left) * math.hypot(1, run.middle.slope) * run.widening / run.scale
        width, rise = COLUMN * math.ceil(length / COLUMN), np.arange(HEIGHT)[:, None] + 0.5 - HEIGHT / 2
        points = run.place(np.arange(width) + 0.5, rise / zoom + HEIGHT / 2) + slant * run.scale * rise
        points = view.origin + points * view.unit
        grey = page.sample(points, view.step * run.scale / run.widening)
        return strip_of(255 - grey if run.is_light else grey, page.holds(points))
