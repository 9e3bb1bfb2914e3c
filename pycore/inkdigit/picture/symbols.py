"""Cut one symbol out of a page. Taught examples are cut so, and the glyphs that are compared with them."""

import math

import numpy as np

from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.page import Page, corners_of, view_of
from inkdigit.picture.samples import ink_map

_LONGEST_SIDE, _MARGIN = 64, 0.1


def with_margin(page: Page, box: Box, times: float = 1) -> list[complex]:
    """The corners on the page of a box of the source, with some paper around it."""
    margin = times * (_MARGIN * max(box.width, box.height) + page.scale)
    wider = Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)
    return [page.on_page(corner.real, corner.imag) for corner in corners_of(wider)]


def symbol_ink(page: Page, box: Box, rotation: int) -> Array:
    """The ink, from 0 to 1, in a box of the source, turned clockwise by some degrees."""
    side = max(box.width, box.height) / page.scale
    step = max(side / _LONGEST_SIDE, 1)
    ink = ink_map(page.look(view_of(with_margin(page, box), step, -math.radians(rotation))).astype(np.uint8))
    rim = int(0.6 * (_MARGIN * side + 1) / step)  # which showed the paper, and may hold a neighbour's edge
    return ink[rim : len(ink) - rim, rim : ink.shape[1] - rim]
