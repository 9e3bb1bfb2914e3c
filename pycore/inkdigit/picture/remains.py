"""Recognise by their place the remains of frames, of dotted rules, and of writing beyond the picture."""

import numpy as np

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import Mask, dilate
from inkdigit.picture.marks import Marks


def is_on_rim(marks: Marks) -> Mask:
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


def is_cut_off(marks: Marks) -> Mask:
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


def is_dotted_post(marks: Marks) -> Mask:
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


def is_dotted_rule(marks: Marks) -> Mask:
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
