"""Remove the printed boxes of a form, a comb or a table. Digits may touch or cross them."""

import numpy as np

from inkdigit.picture.filters import Grey, Ints, Mask
from inkdigit.picture.lines import rub_out
from inkdigit.picture.marks import Marks
from inkdigit.picture.tracing import find_lines

SMALLEST_BOX = 20  # pixels
MARGIN = 4
_ALONG_A_SIDE = np.linspace(0, 1, 24)[:, None]
_NEARBY = np.array([(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)])


def remove_boxes(darkness: Grey, marks: Marks, pen: int) -> bool:
    """Rub the boxes out of `darkness`, in place. True if there were any."""
    blobs = marks.blobs
    is_roomy = np.minimum(blobs.width, blobs.height) > np.maximum(8 * blobs.thickness, SMALLEST_BOX)
    found = False
    for blob in np.flatnonzero(marks.tall & is_roomy).tolist():
        corners = _corners(blobs.ys[blobs.pixels(blob)], blobs.xs[blobs.pixels(blob)])
        wide, high = int(corners[1, 1] - corners[0, 1]), int(corners[2, 0] - corners[1, 0])
        is_box_shaped = wide >= max(0.7 * blobs.width[blob], 0.55 * high) and high >= 0.6 * blobs.height[blob]
        if is_box_shaped and _has_straight_sides(marks.mask, corners, slack=1 + max(wide, high) // 150):
            top, left = max(blobs.top[blob] - MARGIN, 0), max(blobs.left[blob] - MARGIN, 0)
            area = darkness[top : blobs.bottom[blob] + MARGIN, left : blobs.right[blob] + MARGIN]
            rub_out(area, find_lines(area, pen, int(0.9 * wide)), find_lines(area.T, pen, int(0.92 * high)))
            found = True
    return found


def _corners(ys: Ints, xs: Ints) -> Ints:
    """The rows and columns of the pixels furthest along each diagonal, clockwise from the top left."""
    rising, falling = xs - ys, xs + ys
    ends = [falling.argmin(), rising.argmax(), falling.argmax(), rising.argmin()]
    return np.array([ys[ends], xs[ends]]).T


def _has_straight_sides(mask: Mask, corners: Ints, slack: int) -> bool:
    """Whether there is ink all along the four sides, as straight as only a ruler makes them."""
    sides = corners[[1, 2, 3, 0]] - corners
    points = np.rint(corners[:, None] + sides[:, None] * _ALONG_A_SIDE).astype(np.intp)
    ys, xs = (points.reshape(-1, 1, 2) + slack * _NEARBY).clip(0, np.array(mask.shape) - 1).T
    return bool(mask[ys, xs].any(0).mean() > 0.96)
