"""Tell writing from the other marks in a photo: dust, wood grain, the tip of a shadow, a frame's remains."""

import numpy as np

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import Floats, Grey, Mask, dilate, quantile
from inkdigit.picture.marks import Marks
from inkdigit.picture.pen import Pen

# How far a sign, a point or a fragment may lie from a digit, in heights of that digit.
REACH = 1.6
_COMPASS = ((0, 1), (0, -1), (1, 0), (-1, 0))


def sweep(marks: Marks, grey: Grey, pen: Pen) -> None:
    """Strike all but the writing off `marks`."""
    if not marks.tall.any():
        marks.keep(marks.tall)
        return
    paper = max(float(quantile(grey[::8, ::8].ravel(), 0.9)), 40)
    contrast, ground = _edges(marks, grey, pen, paper)
    blobs = marks.blobs
    is_crisp = contrast > np.maximum(np.where(blobs.thickness > 12, 0.33, 0.25) * marks.strength, 0.05)
    marks.keep(is_crisp & ~_is_on_rim(marks))
    marks.keep((contrast > 0.1) | (marks.strength > 0.5 * marks.typical_strength))  # shade, even by a digit
    is_ghost = (marks.strength < 0.4 * marks.typical_strength) & (blobs.thickness < 0.2 * marks.thickness)
    marks.keep(~(is_ghost & marks.plain))  # ruling that a marker has cut into short lengths
    marks.keep(~_is_cut_off(marks) & ~_is_dotted_line(marks) & ~_is_dotted_post(marks))
    digits = marks.tall & ~_is_doubtful(marks, contrast, ground / paper)
    large, gap = marks.nearest(digits & (blobs.height > 0.5 * marks.height))
    digit, gap = marks.nearest(digits & ((blobs.height > 0.12 * blobs.height[large]) | (gap > 0.6)))

    # The rest is judged by the digit beside it, since one page may hold several pens and sizes.
    height, thickness = blobs.height[digit], blobs.thickness[digit]
    strength = marks.strength / marks.strength[digit]
    is_dust = blobs.area < np.where(strength > 0.6, 0.25, 0.6) * thickness**2
    is_faint = (strength < 0.5) & (blobs.height < 0.3 * height)
    is_hairline = (blobs.thickness < 0.65 * thickness) & (strength < 0.75)
    is_rule = marks.plain & (blobs.width > 5 * blobs.height) & (is_hairline | (blobs.width > 3 * height))
    is_object = (blobs.thickness > 3 * thickness) & (blobs.height > 0.6 * height)
    marks.keep((gap < REACH) & ~(is_dust | is_faint | is_rule | is_object))


def _edges(marks: Marks, grey: Grey, pen: Pen, paper: float) -> tuple[Floats, Floats]:
    """How sharply each mark ends on both sides, as ink does and a shadow does not; and its ground's grey."""
    blobs = marks.blobs
    height, width = grey.shape
    here = grey[blobs.ys, blobs.xs].astype(np.float32)
    step = 1 + np.clip(0.2 * blobs.thickness, pen.finest, pen.broadest).astype(np.intp)[blobs.owner]
    drops, grounds = [], []
    for down, right in _COMPASS:
        ys, xs = (
            np.clip(blobs.ys + step * down, 0, height - 1),
            np.clip(blobs.xs + step * right, 0, width - 1),
        )
        outside = ~marks.mask[ys, xs]
        count, beside = blobs.total(outside), grey[ys, xs] * outside
        grounds.append(blobs.total(beside) / np.maximum(count, 1))
        drop = blobs.total(beside - here * outside) / np.maximum(count, 1)
        drops.append(np.where(count > 0, drop / np.maximum(grounds[-1], paper / 3), 1))
    across = np.where(blobs.height > blobs.width, np.minimum(*drops[:2]), np.minimum(*drops[2:]))
    return across, np.maximum(np.minimum(*grounds[:2]), np.minimum(*grounds[2:]))


def _is_doubtful(marks: Marks, contrast: Floats, light: Floats) -> Mask:
    """Marks that are weak or out of place, and have no shape to speak for them either."""
    blobs = marks.blobs
    if min(marks.mask.shape) < 4 * marks.height:
        return np.asarray(
            marks.plain & (blobs.height < 0.2 * marks.height)
        )  # a crop, with no room for a desk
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


def _is_on_rim(marks: Marks) -> Mask:
    """What is left of the frame of a cell lies along the edge, and is unlike the writing further in."""
    blobs = marks.blobs
    height, width = marks.mask.shape
    side = min(height, width)
    if side > 400 or marks.height > 0.8 * height:
        return np.zeros(len(blobs), bool)
    xs, ys = (blobs.left + blobs.right) / 2, (blobs.top + blobs.bottom) / 2
    on_rim = np.minimum(np.minimum(xs, width - xs), np.minimum(ys, height - ys)) < min(0.1 * side, 16)
    inner = blobs.height[marks.tall & ~on_rim].max(initial=0)
    return np.asarray(on_rim & (np.maximum(blobs.height, blobs.width) > min(1.4 * inner, 0.9 * side)))


def _is_cut_off(marks: Marks) -> Mask:
    """The ends of neighbouring writing that reach into the picture. In a close crop, all touches the edge."""
    blobs = marks.blobs
    height, width = marks.mask.shape
    if marks.height > 0.8 * height:
        return np.zeros(len(blobs), bool)
    at_side = (blobs.left == 0) | (blobs.right == width)
    at_end = (blobs.top == 0) | (blobs.bottom == height)
    in_corner = at_side & at_end & (blobs.height < 0.3 * height)
    is_sliver = at_side & (blobs.width < 0.4 * marks.height) & (marks.tall & ~at_side).any()
    if is_sliver.any():
        is_sliver &= marks.nearest(marks.tall & ~is_sliver)[1] > 0.5
    is_sliver |= at_side & (blobs.width < max(4, width / 120))
    return np.asarray(is_sliver | in_corner | ((at_side | at_end) & (blobs.height < 0.5 * marks.height)))


def _is_dotted_post(marks: Marks) -> Mask:
    """What a scanner leaves of a faint upright rule: thin scraps in a column, taller than the writing."""
    blobs = marks.blobs
    is_scrap = marks.real & (blobs.width < 1.3 * marks.thickness) & (blobs.thickness < 0.75 * marks.thickness)
    scraps = np.flatnonzero(is_scrap)
    found = np.zeros(len(blobs), bool)
    if 3 <= len(scraps) <= 200 and len(marks.mask) < 4 * marks.height:
        xs, tops, bottoms = (side[scraps] for side in (blobs.left, blobs.top, blobs.bottom))
        in_column = abs(xs - xs[:, None]) < 0.8 * marks.thickness
        span = (in_column * bottoms).max(1) - np.where(in_column, tops, len(marks.mask)).min(1)
        found[scraps] = (in_column.sum(1) >= 3) & (span > 1.15 * marks.height)
    return found


def _is_dotted_line(marks: Marks) -> Mask:
    """The dots or dashes of a line to write on."""
    blobs = marks.blobs
    found = np.zeros(len(blobs), bool)
    is_dash = marks.real & (blobs.height < 0.15 * marks.height)
    if is_dash.sum() < 12:
        return found
    cell = max(int(marks.height / 5), 2)
    chosen = is_dash[blobs.owner]
    cells = blobs.ys[chosen] // cell, blobs.xs[chosen] // cell
    grid = np.zeros([side // cell + 1 for side in marks.mask.shape], bool)
    grid[cells] = True
    rows = Blobs(dilate(grid, 0, 1))
    grid[rows.ys, rows.xs] = ((rows.width > 15) & (rows.height < 2 + 0.15 * rows.width))[rows.owner]
    found[blobs.owner[chosen][grid[cells]]] = True
    return found
