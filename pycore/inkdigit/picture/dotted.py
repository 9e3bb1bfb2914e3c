"""Scans in which a threshold has eaten a faint pen, and left a cloud of dots."""

import numpy as np

from inkdigit.picture.filters import Floats, close, dilate
from inkdigit.picture.marks import Marks

FEWEST_DOTS, MOST_DOTS = 6, 80
# In widths of a dot: the longest dot, the usual step from one to the next, and the size of the cloud.
LONGEST_DOT, WIDEST_STEP, SMALLEST_CLOUD, LARGEST_CLOUD = 4, 7, 14, 70
LEAST_SHARE_OF_INK = 0.3


def dotted_ink(marks: Marks) -> Floats | None:
    """The ink with its nearest dots joined, or None if the writing is not in dots."""
    blobs = marks.blobs
    is_dot = marks.real & (blobs.length < LONGEST_DOT * blobs.thickness) & (marks.strength > 0.5)
    if (marks.tall & ~marks.plain).sum() > 2:  # whole digits
        return None
    if not FEWEST_DOTS <= is_dot.sum() <= MOST_DOTS or marks.height > 11 * marks.thickness:
        return None
    if blobs.area[is_dot].sum() < LEAST_SHARE_OF_INK * blobs.area[marks.real].sum():
        return None
    pen = float(blobs.thickness[is_dot].mean())
    if pen > 2 * marks.thickness > 0:  # punched holes, beside finer writing
        return None
    places = (blobs.left + blobs.right + 1j * (blobs.top + blobs.bottom))[marks.real] / 2
    distances = np.sort(abs(places - places[:, None]))
    is_chained = (distances[:, 1] < WIDEST_STEP * pen).mean() > 0.5  # as dust on blank paper is not
    if not is_chained or not SMALLEST_CLOUD < distances.max() / pen < LARGEST_CLOUD:
        return None
    return close(dilate(marks.writing(), 1, 1), round(pen), round(pen))
