"""From pixels to the ink alone: paper, shadows, ruling and specks taken away."""

from typing import NamedTuple

from inkdigit.arrays import Array, Box
from inkdigit.picture.blobs import Blobs
from inkdigit.picture.boxes import remove_boxes
from inkdigit.picture.dotted import DOTTED_TRUST, dotted_ink
from inkdigit.picture.filters import Floats, Mask, shrink
from inkdigit.picture.grey import reduction, to_grey
from inkdigit.picture.litter import keep_flat_writing, sweep
from inkdigit.picture.marks import Marks
from inkdigit.picture.mending import mended_patches
from inkdigit.picture.paper import darkness_on_paper
from inkdigit.picture.patches import Patch
from inkdigit.picture.pen import find_pen
from inkdigit.picture.rings import find_rings
from inkdigit.picture.ruling import remove_ruling
from inkdigit.picture.samples import sample_ink, sample_patches

# Writing less high than this, in pixels, is worth reading again if the source has more detail.
SMALL_WRITING = 18
# A picture is reduced further for as long as its finest pen and its shorter side keep this many pixels.
FINEST_PEN, SMALLEST_SIDE = 4, 100

Area = tuple[int, int, int, int]
"""Left, top, right and bottom in the source's pixels."""


class Page(NamedTuple):
    """What was `found` in an `area` of the source, with one pixel to `scale` of its.

    That is the marks on the paper or, if all the picture is one piece of writing, just its ink,
    which is what was written with the probability `trust`.
    `closer` is set if the writing is too small at this scale, and all lies in a part that needs less.
    """

    found: Marks | Floats
    scale: int
    area: Area
    closer: Area | None = None
    trust: float = 1.0

    @property
    def marks(self) -> Marks | None:
        return self.found if isinstance(self.found, Marks) else None

    def patches(self) -> list[Patch]:
        if isinstance(self.found, Marks):
            return mended_patches(self.found)
        patches = sample_patches(self.found)
        for patch in patches:
            patch.trust = self.trust
        return patches

    def in_source(self, box: Box) -> Area:
        """A box of this page in the source's pixels, cut to `area`."""
        left, top, right, bottom = self.area
        xs = [min(max(left + int(x) * self.scale, left), right) for x in box[::2]]
        ys = [min(max(top + int(y) * self.scale, top), bottom) for y in box[1::2]]
        return xs[0], ys[0], xs[1], ys[1]

    def writing(self) -> Floats:
        """The ink, from 0 to 1."""
        return self.found.writing() if isinstance(self.found, Marks) else self.found


def clean(
    array: Array, scale: int = 1, origin: tuple[int, int] = (0, 0), *, flat_symbols: bool = False
) -> Page:
    """Find the writing in `array`, which a decoder has cropped at `origin` and reduced by `scale`.

    With `flat_symbols`, level strokes may be all there is to read, as in 二.
    """
    grey, factor = to_grey(array)
    area = *origin, origin[0] + array.shape[1] * scale, origin[1] + array.shape[0] * scale
    scale *= factor
    if (ink := sample_ink(grey)) is not None:
        return Page(ink, scale, area)

    pen = find_pen(grey)
    coarser = max(1, min(pen.finest // FINEST_PEN, min(grey.shape) // SMALLEST_SIDE))
    grey, pen = shrink(~grey if pen.is_light else grey, coarser), pen.reduced(coarser)
    darkness, grain = darkness_on_paper(grey, pen)
    marks = Marks(darkness, grain, pen)
    if (ink := dotted_ink(marks)) is not None:
        return Page(ink, scale * coarser, area, trust=DOTTED_TRUST)
    if remove_boxes(darkness, marks, pen.finest):
        marks = Marks(darkness, grain, pen)
    if flat_symbols and keep_flat_writing(marks):
        return Page(marks, scale * coarser, area)
    marks = remove_ruling(darkness, grain, pen) or marks
    marks.keep(~find_rings(marks))
    page = Page(marks, scale * coarser, area)
    if flat_symbols and keep_flat_writing(marks):
        return page
    is_tiny_digit = marks.real & ~marks.plain & (marks.blobs.height > 4)
    sweep(marks, grey, pen, flat_symbols=flat_symbols)

    if scale == 1 or marks.height >= SMALL_WRITING:
        return page
    return page._replace(closer=_around(page, marks.blobs, marks.real | is_tiny_digit))


def _around(page: Page, blobs: Blobs, chosen: Mask) -> Area | None:
    if not chosen.any():
        return None
    starts = [side[chosen].min() - 4 * SMALL_WRITING for side in (blobs.left, blobs.top)]
    stops = [side[chosen].max() + 4 * SMALL_WRITING for side in (blobs.right, blobs.bottom)]
    left, top, right, bottom = area = page.in_source((starts[0], starts[1], stops[0], stops[1]))
    return area if reduction(right - left, bottom - top) < page.scale else None


def ink_map(array: Array) -> Floats:
    """The ink of a picture, from 0 (none) to 1. A large picture comes back reduced by a whole factor."""
    return clean(array, flat_symbols=True).writing()
