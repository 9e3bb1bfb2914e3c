"""Tell writing from the other marks in a photo: dust, wood grain, the tip of a shadow, a frame's remains."""

import numpy as np

from inkdigit.arrays import Array
from inkdigit.picture.filters import Grey, Mask, dilate, quantile
from inkdigit.picture.marks import Marks

# How far, in heights of the writing, a sign, a point or a fragment may lie from a digit.
REACH = 1.5
_COMPASS = ((0, 1), (0, -1), (1, 0), (-1, 0))


def sweep(marks: Marks, grey: Grey, pen: int) -> None:
    """Strike all but the writing off `marks`."""
    if not marks.tall.any():
        marks.keep(marks.tall)
        return
    paper = max(float(quantile(grey[::8, ::8].ravel(), 0.9)), 40)
    contrast, ground = _edges(marks, grey, pen, paper)
    marks.keep((contrast > np.maximum(0.25 * marks.strength, 0.05)) & ~_is_on_rim(marks))
    marks.keep(_is_near(marks, marks.tall & ~_is_doubtful(marks, contrast, ground / paper)))
    blobs = marks.blobs
    is_dust = (
        blobs.area < np.where(marks.strength > 0.6 * marks.typical_strength, 0.25, 0.6) * marks.thickness**2
    )
    is_remnant = (marks.strength < 0.5 * marks.typical_strength) & (blobs.height < 0.3 * marks.height)
    is_hairline = (blobs.thickness < 0.65 * marks.thickness) & (
        marks.strength < 0.75 * marks.typical_strength
    )
    is_remnant |= (blobs.width > 5 * blobs.height) & (is_hairline | (blobs.width > 3 * marks.height))
    marks.keep(~(_is_cut_off(marks) | is_dust | is_remnant))


def _edges(marks: Marks, grey: Grey, pen: int, paper: float) -> tuple[Array, Array]:
    """How sharply each mark ends on both sides, as ink does and a shadow does not; and its ground's grey."""
    blobs = marks.blobs
    height, width = grey.shape
    here = grey[blobs.ys, blobs.xs].astype(np.float32)
    drops, grounds = [], []
    for down, right in _COMPASS:
        ys = np.clip(blobs.ys + (pen + 1) * down, 0, height - 1)
        xs = np.clip(blobs.xs + (pen + 1) * right, 0, width - 1)
        outside = ~marks.mask[ys, xs]
        count, beside = blobs.total(outside), grey[ys, xs] * outside
        grounds.append(blobs.total(beside) / np.maximum(count, 1))
        drop = (
            blobs.total(beside - here * outside) / np.maximum(count, 1) / np.maximum(grounds[-1], paper / 3)
        )
        drops.append(np.where(count > 0, drop, 1))
    ground = np.maximum(np.minimum(*grounds[:2]), np.minimum(*grounds[2:]))
    across = np.where(blobs.height > blobs.width, np.minimum(*drops[:2]), np.minimum(*drops[2:]))
    return across, ground


def _is_doubtful(marks: Marks, contrast: Array, light: Array) -> Mask:
    """Marks that are weak or out of place, and have no shape to speak for them either."""
    blobs = marks.blobs
    if not marks.tall.any() or min(marks.mask.shape) < 4 * marks.height:
        return np.zeros(len(blobs), bool)  # a crop, with no room for a desk
    length = blobs.area / blobs.thickness
    is_weak = (marks.strength < 0.6 * marks.typical_strength) | (blobs.thickness < 0.55 * marks.thickness)
    is_off_paper = (light < 0.8) & (contrast < 0.17)
    is_odd = (
        is_weak | is_off_paper | (blobs.height > 2.5 * marks.height) | (blobs.height < 0.45 * marks.height)
    )
    is_plain = (length < 1.35 * np.hypot(blobs.width, blobs.height)) | (blobs.width > 5 * blobs.height)
    is_grain = marks.strength < np.where(is_odd, 7, 4.5) * marks.grain
    return np.asarray(
        (is_odd & is_plain)
        | is_grain
        | (is_off_paper & (is_weak | (light < 0.4)))
        | (is_weak & (contrast < 0.11))
    )


def _is_near(marks: Marks, anchors: Mask) -> Mask:
    blobs = marks.blobs
    cell = max(int(marks.height * REACH / 3), 2)
    grid = np.zeros([side // cell + 1 for side in marks.mask.shape], bool)
    cells = blobs.ys // cell, blobs.xs // cell
    on_anchor = anchors[blobs.owner]
    grid[cells[0][on_anchor], cells[1][on_anchor]] = True
    return blobs.peak(dilate(grid, 2, 3)[cells])


def _is_on_rim(marks: Marks) -> Mask:
    """What is left of the frame of a cell lies along the edge, and is unlike the writing further in."""
    blobs = marks.blobs
    height, width = marks.mask.shape
    rim = 0.12 * min(height, width)
    if rim > 30 or marks.height > 0.8 * height:
        return np.zeros(len(blobs), bool)
    on_rim = (
        (blobs.right < rim) | (blobs.left > width - rim) | (blobs.bottom < rim) | (blobs.top > height - rim)
    )
    inner = blobs.height[marks.tall & ~on_rim].max(initial=0)
    return np.asarray(on_rim & (np.maximum(blobs.height, blobs.width) > 1.4 * inner))


def _is_cut_off(marks: Marks) -> Mask:
    """The ends of neighbouring writing that reach into the picture. In a close crop, all touches the edge."""
    blobs = marks.blobs
    height, width = marks.mask.shape
    at_edge = (blobs.left == 0) | (blobs.top == 0) | (blobs.right == width) | (blobs.bottom == height)
    return np.asarray(at_edge & (blobs.height < 0.5 * marks.height) & (marks.height < 0.8 * height))
