"""From pixels to the ink alone: paper, shadows, ruling and specks taken away."""

from typing import NamedTuple

import numpy as np

from inkdigit.arrays import Array
from inkdigit.picture.boxes import find_rings, remove_boxes
from inkdigit.picture.filters import Floats, close, dilate, shrink
from inkdigit.picture.grey import to_grey
from inkdigit.picture.litter import sweep
from inkdigit.picture.marks import Marks
from inkdigit.picture.paper import darkness_on_paper, find_pen
from inkdigit.picture.ruling import remove_ruling
from inkdigit.picture.samples import sample_ink


class Page(NamedTuple):
    """`ink` has one pixel to `scale` of a source of `size` (width, height). A clean sample has no `marks`."""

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
    if (ink := sample_ink(grey)) is not None:
        return Page(ink, scale, size, None)

    pen = find_pen(grey)
    coarser = max(1, min(pen.finest // 4, min(grey.shape) // 100))
    grey, pen = shrink(~grey if pen.is_light else grey, coarser), pen.reduced(coarser)
    darkness, grain = darkness_on_paper(grey, pen)
    marks = Marks(darkness, grain, pen)
    if _is_dotted(marks):
        reach = round(2 * float(marks.blobs.thickness[marks.real].mean()))
        darkness = close(dilate(darkness, 1, 1), reach, reach)
        grey, marks = ~dilate(~grey, 1, 1), Marks(darkness, grain, pen)
    if remove_boxes(darkness, marks, pen.finest):
        marks = Marks(darkness, grain, pen)
    marks = remove_ruling(darkness, grain, pen) or marks
    marks.keep(~find_rings(marks))
    sweep(marks, grey, pen)

    darkness /= marks.full_ink()
    return Page(darkness, scale * coarser, size, marks)


def ink_map(array: Array) -> Floats:
    """The ink of a picture, from 0 (none) to 1. A large picture comes back reduced by a whole factor."""
    return clean(array).writing()


def sharpen(ink: Floats) -> Floats:
    """Undo the lens's blur: the halo of a stroke goes to 0 and its core to 1."""
    return np.clip((ink - 0.25) * 2, 0, 1)


def _is_dotted(marks: Marks) -> bool:
    """Whether most of the ink is in stubs, as when a scanner's threshold has eaten a faint pen."""
    blobs = marks.blobs
    is_stub = marks.real & (blobs.length < 5 * blobs.thickness) & (blobs.thickness < 14)
    is_crowd = 8 <= is_stub.sum() <= 80 and marks.strength[is_stub].mean() > 0.5
    return bool(
        is_crowd
        and marks.height <= 7 * marks.thickness
        and blobs.area[is_stub].sum() > 0.4 * blobs.area[marks.real].sum()
    )
