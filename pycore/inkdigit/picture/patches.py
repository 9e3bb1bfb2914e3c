"""A patch: some ink that belongs together, lifted off the page."""

from collections.abc import Callable

import numpy as np

from inkdigit.nn.arrays import Box
from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import Floats, Mask, dilate
from inkdigit.pieces import enclose

MOST_SLICES = 7  # in one digit


class Patch:
    """`ink` from 0 to 1, cropped, with the page's row and column of its corner and the width of its `pen`.

    `trust` is the probability that it is meant as it stands. A slice has a `cut_cost`, in nats, for
    parting it from the next slice; any other patch has 0.
    """

    def __init__(self, ink: Floats, top: int, left: int, pen: float = 0.0, trust: float = 1.0) -> None:
        inked = ink > 0.1 * ink.max()
        (rows,), (columns,) = inked.any(1).nonzero(), inked.any(0).nonzero()
        self.ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        self.top, self.left = top + int(rows[0]), left + int(columns[0])
        self.height, self.width = self.ink.shape
        self.box = self.left, self.top, self.left + self.width, self.top + self.height
        self.pen, self.trust, self.cut_cost = pen, trust, 0.0
        self.identity = object()  # for a cache of scores, which must not keep the ink alive

    @property
    def length(self) -> float:
        """How far the pen travelled."""
        return float(self.ink.sum()) / max(self.pen, 1)

    def path_box(self, slope: float) -> Box:
        """The box of the pen's path, which is what the lattice measures, on a page turned level."""
        left, top, right, bottom = self.box
        drop = slope * (left + right) / 2
        across, down = min(self.pen + 1, 0.8 * self.width) / 2, min(self.pen + 1, 0.8 * self.height) / 2
        return left + across, top + down - drop, right - across, bottom - down - drop

    def part(self, wanted: Mask) -> "Patch":
        return Patch(self.ink * wanted, self.top, self.left, self.pen, self.trust)


def lift(ink: Callable[[slice, slice], Floats], blobs: Blobs, group: list[int]) -> Patch:
    """Some blobs, with the grey fringe around them. `ink` gives a window of the page."""
    top, left = (max(min(side[group].tolist()) - 1, 0) for side in (blobs.top, blobs.left))
    bottom, right = (max(side[group].tolist()) + 1 for side in (blobs.bottom, blobs.right))
    window = ink(slice(top, bottom), slice(left, right))
    own = np.zeros(window.shape, bool)
    for pixels in map(blobs.pixels, group):
        own[blobs.ys[pixels] - top, blobs.xs[pixels] - left] = True
    areas = blobs.area[group]
    return Patch(window * dilate(own, 1, 1), top, left, float(blobs.thickness[group] @ areas / areas.sum()))


def overlay(patches: list[Patch]) -> Floats:
    """The ink of several patches, each in its place."""
    if len(patches) == 1:
        return patches[0].ink
    left, top, right, bottom = map(int, enclose([patch.box for patch in patches]))
    ink = np.zeros((bottom - top, right - left), np.float32)
    for patch in patches:
        place = ink[patch.top - top :, patch.left - left :][: patch.height, : patch.width]
        np.maximum(place, patch.ink, out=place)
    return ink


def merge(slices: list[Patch]) -> Patch:
    """Neighbouring slices as one."""
    if len(slices) == 1:
        return slices[0]
    left, top, _, _ = enclose([patch.box for patch in slices])
    whole = Patch(overlay(slices), int(top), int(left), slices[0].pen, slices[0].trust)
    whole.cut_cost = slices[-1].cut_cost
    return whole
