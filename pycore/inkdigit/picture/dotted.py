"""Scans in which a threshold has eaten a faint pen, and left a cloud of dots."""

from inkdigit.picture.filters import Floats, close, dilate
from inkdigit.picture.marks import Marks

DOTTED_TRUST = 0.75  # never sure, since a whole stroke may have gone
FEWEST_DOTS, MOST_MARKS = 6, 100
LEAST_SHARE_OF_INK = 0.3
# In widths of a dot: the longest dot, the usual step from one to the next, and the size of the cloud.
LONGEST_DOT, WIDEST_STEP, SMALLEST_CLOUD, LARGEST_CLOUD = 4, 7, 14, 70


def dotted_ink(marks: Marks) -> Floats | None:
    """The ink with its nearest dots joined, more readily down than across, or None if it is not in dots."""
    blobs = marks.blobs
    is_dot = marks.real & (blobs.length < LONGEST_DOT * blobs.thickness) & (marks.strength > 0.5)
    if is_dot.sum() < FEWEST_DOTS or marks.real.sum() > MOST_MARKS:
        return None
    pen = float(blobs.thickness[is_dot].mean())
    has_whole_digits = (marks.tall & ~marks.plain).sum() > 2 or marks.height > 11 * marks.thickness
    are_holes = pen > 2 * marks.thickness > 0  # punched ones, beside finer writing
    is_mostly_dots = blobs.area[is_dot].sum() > LEAST_SHARE_OF_INK * blobs.area[marks.real].sum()
    if has_whole_digits or are_holes or not is_mostly_dots or not _is_cloud(marks, pen):
        return None
    return close(dilate(marks.writing(), 1, 1), round(2 * pen), round(pen))


def _is_cloud(marks: Marks, pen: float) -> bool:
    """Whether the marks follow one another closely, as dust on blank paper does not."""
    blobs = marks.blobs
    places = (blobs.left + blobs.right + 1j * (blobs.top + blobs.bottom))[marks.real] / (2 * pen)
    distances = abs(places - places[:, None])
    has_neighbour = (distances < WIDEST_STEP).sum(1) > 1
    return bool(has_neighbour.mean() > 0.5 and SMALLEST_CLOUD < distances.max() < LARGEST_CLOUD)
