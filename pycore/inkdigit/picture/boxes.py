"""Remove what is drawn around digits: a form's boxes and combs, a table, a ring made by hand."""

import numpy as np

from inkdigit.arrays import Array
from inkdigit.picture.filters import Grey, Mask, dilate, quantile
from inkdigit.picture.lines import rub_out
from inkdigit.picture.marks import Marks
from inkdigit.picture.tracing import find_lines


def remove_boxes(darkness: Grey, marks: Marks, pen: int) -> bool:
    """Rub printed boxes out of `darkness`, in place. Digits may touch or cross them. True if any were."""
    blobs = marks.blobs
    roomy = marks.tall & (np.minimum(blobs.width, blobs.height) > np.maximum(8 * blobs.thickness, 20))
    found = False
    for index in np.flatnonzero(roomy).tolist():
        ys, xs = blobs.ys[blobs.pixels(index)], blobs.xs[blobs.pixels(index)]
        ends = [np.argmin(xs + ys), np.argmax(xs - ys), np.argmax(xs + ys), np.argmin(xs - ys)]
        corners = np.stack([ys[ends], xs[ends]], 1)
        sides = np.roll(corners, -1, 0) - corners
        wide, high = sides[0, 1], sides[1, 0]
        if wide < 0.7 * blobs.width[index] or high < 0.6 * blobs.height[index] or wide < 0.55 * high:
            continue
        if _is_drawn(marks.mask, corners, sides, 1 + int(max(wide, high)) // 150):
            top, left = max(blobs.top[index] - 4, 0), max(blobs.left[index] - 4, 0)
            area = darkness[top : blobs.bottom[index] + 4, left : blobs.right[index] + 4]
            rub_out(area, find_lines(area, pen, int(0.9 * wide)), find_lines(area.T, pen, int(0.92 * high)))
            found = True
    return found


def _is_drawn(mask: Mask, corners: Array, sides: Array, slack: int) -> bool:
    """Whether there is ink all along the four sides, as straight as only a ruler makes them."""
    points = corners[:, None] + sides[:, None] * np.linspace(0, 1, 24)[:, None]
    near = np.rint(points).astype(np.intp).reshape(-1, 1, 2) + slack * np.array(
        [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
    )
    near = np.minimum(np.maximum(near, 0), np.array(mask.shape) - 1)
    return bool(mask[near[..., 0], near[..., 1]].any(1).mean() > 0.96)


def find_rings(marks: Marks) -> Mask:
    """Which marks run all the way round a digit without touching it."""
    blobs = marks.blobs
    rings = np.zeros(len(blobs), bool)
    tall = np.flatnonzero(marks.tall)
    smallest = blobs.height[tall].min(initial=1 << 30)
    for outer in tall[np.minimum(blobs.height[tall], 1.6 * blobs.width[tall]) > 1.25 * smallest]:
        top, left, height, width = (
            side[outer] for side in (blobs.top, blobs.left, blobs.height, blobs.width)
        )
        first, last = np.searchsorted(blobs.top[tall], [top + 1, top + height])
        rows = tall[first:last]
        within = (blobs.left[rows] > left) & (blobs.right[rows] < left + width)
        within &= (blobs.bottom[rows] < top + height) & (
            blobs.height[rows] > min(0.3 * height, 0.9 * marks.height)
        )
        # The slash of a 0 is within it too, but that 0 is no taller than the digits beside it.
        others = blobs.height[tall[max(first - 8, 0) : last + 8]]
        beside = len(others) - within.sum() - 1
        if not within.any() or (beside > 1 and height < 1.3 * quantile(others, 0.4)):
            continue
        shape = np.zeros((height, width), bool)
        shape[blobs.ys[blobs.pixels(outer)] - top, blobs.xs[blobs.pixels(outer)] - left] = True
        inner = rows[within]
        y0, y1 = blobs.top[inner].min() - top, blobs.bottom[inner].max() - top
        x0, x1 = blobs.left[inner].min() - left, blobs.right[inner].max() - left
        walls = [
            shape[:y0, x0:x1].any(0),
            shape[y1:, x0:x1].any(0),
            shape[y0:y1, :x0].any(1),
            shape[y0:y1, x1:].any(1),
        ]
        closed = min(dilate(np.atleast_2d(wall), 0, 2).mean() for wall in walls) > 0.75
        closed &= not shape[
            height // 3 : -height // 3, width // 4 : -width // 4
        ].any()  # as a barred VIII is not
        rings[outer] = (
            closed and shape[y0:y1, x0:x1].mean() < 0.02 and y1 - y0 > 0.5 * min(x1 - x0, height / 2)
        )
    return rings
