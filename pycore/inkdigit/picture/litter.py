"""Tell writing from the other marks in a photo: dust, wood grain, the tip of a shadow, things on the page."""

import numpy as np

from inkdigit.picture.filters import Floats, Grey, Mask, quantile
from inkdigit.picture.marks import Marks
from inkdigit.picture.pen import Pen
from inkdigit.picture.remains import is_cut_off, is_dotted_post, is_dotted_rule, is_on_rim

# How far a sign, a point or a fragment may lie from a digit, in heights of that digit.
REACH = 1.6
TAP_TRUST = 0.6


def sweep(marks: Marks, grey: Grey, pen: Pen, *, flat_symbols: bool) -> None:
    """Strike all but the writing off `marks`. Each step measures the writing anew for the next."""
    if not marks.tall.any():
        marks.keep(marks.tall)
        return
    blobs = marks.blobs
    paper = max(float(quantile(grey[::8, ::8].ravel(), 0.9)), 40)
    contrast, ground = _edges(marks, grey, pen, paper)
    is_crisp = contrast > np.maximum(np.where(blobs.thickness > 12, 0.33, 0.25) * marks.strength, 0.05)
    marks.keep(is_crisp & ~is_on_rim(marks))
    marks.keep((contrast > 0.1) | (marks.strength > 0.5 * marks.typical_strength))  # shade, even by a digit
    is_ghost = (marks.strength < 0.4 * marks.typical_strength) & (blobs.thickness < 0.2 * marks.thickness)
    marks.keep(~(is_ghost & marks.plain))  # ruling that a marker has cut into short lengths
    marks.keep(~(is_cut_off(marks) | is_dotted_rule(marks) | is_dotted_post(marks)))
    wanted = _belongs(marks, marks.tall & ~_is_doubtful(marks, contrast, ground / paper))
    if flat_symbols:  # these need no digit beside them
        is_alike = (marks.strength > 0.75 * marks.typical_strength) & (
            blobs.thickness > 0.65 * marks.thickness
        )
        wanted |= _is_level_stroke(marks) & is_alike & (blobs.width < 2 * marks.height)
    marks.keep(wanted)


def keep_flat_writing(marks: Marks) -> bool:
    """Whether level strokes are all that is written. If so, the writing is measured by their width."""
    blobs, strokes = marks.blobs, _is_level_stroke(marks)
    if (
        not strokes.any()
        or (~strokes & (marks.tall | marks.real & (blobs.width > 60 * blobs.thickness))).any()
    ):
        return False
    marks.keep(strokes)
    marks.height, marks.thickness = float(blobs.width[strokes].max()), float(blobs.thickness[strokes].mean())
    return True


def _is_level_stroke(marks: Marks) -> Mask:
    """Flat marks that are clear of the edges, and too short for their width to be ruling."""
    blobs = marks.blobs
    height, width = marks.mask.shape
    is_inside = (blobs.left > 0) & (blobs.right < width) & (blobs.top > 0) & (blobs.bottom < height)
    is_stroke = (blobs.width > 4 * blobs.thickness) & (blobs.width <= 60 * blobs.thickness)
    return np.asarray(marks.real & is_inside & is_stroke & (blobs.width > 2.5 * blobs.height))


def _belongs(marks: Marks, digits: Mask) -> Mask:
    """Judge each mark by the digit beside it, since one page may hold several pens and sizes."""
    blobs = marks.blobs
    large, gap = marks.nearest(digits & (blobs.height > 0.5 * marks.height))
    digit, gap = marks.nearest(digits & ((blobs.height > 0.12 * blobs.height[large]) | (gap > 0.6)))
    height, thickness = blobs.height[digit], blobs.thickness[digit]
    strength, size = marks.strength / marks.strength[digit], blobs.area / thickness**2

    is_dust = (size < np.where(strength > 0.6, 0.25, 0.6)) | (
        (strength < 0.5) & (blobs.height < 0.3 * height)
    )
    is_hairline = (blobs.thickness < 0.65 * thickness) & (strength < 0.75)
    is_rule = marks.plain & (blobs.width > 5 * blobs.height) & (is_hairline | (blobs.width > 3 * height))
    is_object = (blobs.thickness > 3 * thickness) & (blobs.height > 0.6 * height)
    # A light tap of the pen is no more than dust. Losing a point silently costs more than doubting a speck.
    is_at_foot = (abs(blobs.bottom - blobs.bottom[digit]) < 0.2 * height) & (gap < 0.5)
    is_round = np.maximum(blobs.width, blobs.height) < 1.6 * np.minimum(blobs.width, blobs.height)
    is_tap = is_dust & is_at_foot & is_round & (size > 0.25) & (strength > 0.47)
    marks.trust[is_tap] = TAP_TRUST
    return np.asarray((gap < REACH) & (is_tap | ~is_dust) & ~is_rule & ~is_object)


def _edges(marks: Marks, grey: Grey, pen: Pen, paper: float) -> tuple[Floats, Floats]:
    """How sharply each mark ends on both sides, as ink does and a shadow does not; and its ground's grey."""
    blobs = marks.blobs
    height, width = grey.shape
    levels, is_paper = grey.ravel(), ~marks.mask.ravel()
    row_starts = blobs.ys * width
    here = levels[row_starts + blobs.xs]
    step = 1 + np.clip(0.2 * blobs.thickness, pen.finest, pen.broadest).astype(np.intp)[blobs.owner]
    sideways = [row_starts + (blobs.xs + each).clip(0, width - 1) for each in (step, -step)]
    upright = [(blobs.ys + each).clip(0, height - 1) * width + blobs.xs for each in (step, -step)]
    drops, grounds = [], []
    for places in sideways + upright:
        outside = is_paper[places]
        count = blobs.total(outside)
        ground, own = (blobs.total(each * outside) / np.maximum(count, 1) for each in (levels[places], here))
        grounds.append(ground)
        drops.append(np.where(count > 0, (ground - own) / np.maximum(ground, paper / 3), 1))
    across = np.where(blobs.height > blobs.width, np.minimum(*drops[:2]), np.minimum(*drops[2:]))
    return across, np.maximum(np.minimum(*grounds[:2]), np.minimum(*grounds[2:]))


def _is_doubtful(marks: Marks, contrast: Floats, light: Floats) -> Mask:
    """Marks that are weak or out of place, and have no shape to speak for them either."""
    blobs = marks.blobs
    if min(marks.mask.shape) < 4 * marks.height:  # a crop, with no room for a desk
        return np.asarray(marks.plain & (blobs.height < 0.2 * marks.height))
    is_weak = marks.strength < 0.6 * marks.typical_strength
    is_thin = blobs.thickness < 0.55 * marks.thickness
    is_off_paper = (light < 0.8) & (contrast < np.where(is_thin & (light < 0.5), 0.25, 0.17))
    is_misfit = (blobs.height > 2.5 * marks.height) | (blobs.height < 0.45 * marks.height)
    is_slight = (
        (marks.strength < 8 * marks.grain) | (contrast < 0.13) | (blobs.height < min(marks.mask.shape) / 100)
    )
    is_odd = is_weak | is_thin | is_off_paper | is_misfit | (is_slight & marks.plain)
    is_grain = marks.strength < np.where(is_odd, 7, 4.5) * marks.grain
    is_grain |= (is_weak | is_thin) & (blobs.length > 3.5 * np.hypot(blobs.width, blobs.height))  # too ragged
    is_desk = is_off_paper & (is_weak | is_thin | (light < 0.4))
    is_shade = (is_weak | is_thin | is_misfit) & (contrast < 0.12)
    return np.asarray((is_odd & marks.plain) | is_grain | is_desk | is_shade)
