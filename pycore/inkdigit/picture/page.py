"""From pixels to the ink alone: paper, shadows, ruling and specks taken away."""

from typing import NamedTuple

import numpy as np

from inkdigit.arrays import Array
from inkdigit.picture.boxes import find_rings, remove_boxes
from inkdigit.picture.filters import Floats, Grey, dilate, shrink
from inkdigit.picture.grey import to_grey
from inkdigit.picture.litter import sweep
from inkdigit.picture.marks import Marks
from inkdigit.picture.paper import darkness_on_paper, find_pen
from inkdigit.picture.ruling import remove_ruling

# Up to this size, a picture on a plain ground is a data set's sample: every pixel of it is meant.
THUMBNAIL_SIDE = 32


class Page(NamedTuple):
    """`ink` has one pixel to `scale` of a source of `size` (width, height). A thumbnail has no `marks`."""

    ink: Floats
    scale: int
    size: tuple[int, int]
    marks: Marks | None

    def writing(self) -> Floats:
        """The ink of the marks that are writing, and of nothing else."""
        if self.marks is None:
            return self.ink
        kept, blobs = np.zeros(self.ink.shape, bool), self.marks.blobs
        kept[blobs.ys, blobs.xs] = self.marks.real[blobs.owner]
        return sharpen(self.ink) * dilate(kept, 1, 1)


def clean(array: Array) -> Page:
    grey, scale = to_grey(array)
    size = array.shape[1], array.shape[0]
    if max(grey.shape) <= THUMBNAIL_SIDE and (ink := _thumbnail_ink(grey)) is not None:
        return Page(ink, scale, size, None)

    is_light, pen = find_pen(grey)
    coarser = max(1, min(pen // 4, min(grey.shape) // 100))
    grey, pen = shrink(~grey if is_light else grey, coarser), max(2, pen // coarser)
    darkness, grain = darkness_on_paper(grey, pen)
    remove_boxes(darkness, Marks(darkness, grain, pen), pen)
    marks = remove_ruling(darkness, grain, pen)
    marks.keep(~find_rings(marks))
    sweep(marks, grey, pen)

    darkness /= marks.full
    return Page(darkness, scale * coarser, size, marks)


def ink_map(array: Array) -> Floats:
    """The ink of a picture, from 0 (none) to 1. A large picture comes back reduced by a whole factor."""
    return clean(array).writing()


def sharpen(ink: Floats) -> Floats:
    """Undo the lens's blur: the halo of a stroke goes to 0 and its core to 1."""
    return np.clip((ink - 0.25) * 2, 0, 1)


def _thumbnail_ink(grey: Grey) -> Floats | None:
    """The grey levels as they are, if the picture has one plain ground, be it dark or light."""
    low, high = int(grey.min()), int(grey.max())
    if high - low < 24:
        return np.zeros(grey.shape, np.float32)
    ink = (grey - np.float32(low)) / np.float32(high - low)
    # A digit cropped close covers much of the edge, but seldom the corners.
    edge = np.concatenate(
        [ink[0], ink[-1], ink[:, 0], ink[:, -1], ink[[0, 0, -1, -1], [0, -1, 0, -1]].repeat(4)]
    )
    if edge.mean() > 0.5:
        ink, edge = 1 - ink, 1 - edge
    return ink if (edge < 0.04).mean() > 0.3 else None
