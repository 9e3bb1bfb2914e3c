"""Take paper, shadows, ruling and specks away from a photo or scan, stage by stage."""

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.boxes import remove_boxes
from inkdigit.picture.dotted import DOTTED_TRUST, dotted_ink
from inkdigit.picture.filters import Grey, Mask, shrink
from inkdigit.picture.grey import reduction
from inkdigit.picture.litter import keep_flat_writing, sweep
from inkdigit.picture.marks import Marks
from inkdigit.picture.page import Area, Page
from inkdigit.picture.paper import darkness_on_paper
from inkdigit.picture.pen import find_pen
from inkdigit.picture.rings import find_rings
from inkdigit.picture.ruling import remove_ruling

# Writing less high than this, in pixels, is worth reading again if the source has more detail.
SMALL_WRITING = 18
# A picture is reduced further for as long as its finest pen and its shorter side keep this many pixels.
FINEST_PEN, SMALLEST_SIDE = 4, 100


def clean_photo(grey: Grey, scale: int, area: Area, *, flat_symbols: bool) -> Page:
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
