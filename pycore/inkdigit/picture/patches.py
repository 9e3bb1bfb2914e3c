"""Lift the writing off a page as patches of ink, mending strokes that have crumbled."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from inkdigit.picture.blobs import Blobs, link
from inkdigit.picture.filters import Floats, Ints, Mask, dilate
from inkdigit.picture.marks import Marks
from inkdigit.picture.page import Page
from inkdigit.picture.samples import SMALL

# In heights of the writing: the size of a crumb, and the widest gap between it and its stroke.
CRUMB = 0.24
GAP = 0.14
_COMPASS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0), (0.7, 0.7), (0.7, -0.7), (-0.7, 0.7), (-0.7, -0.7)])


class Patch:
    """Ink that belongs together, with the page's row and column of its corner, and the width of its pen."""

    def __init__(self, ink: Floats, top: int, left: int, pen: float = 0.0) -> None:
        self.pen = pen
        inked = ink > 0.1 * ink.max()
        rows, columns = np.flatnonzero(inked.any(1)), np.flatnonzero(inked.any(0))
        self.ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        self.top, self.left = top + int(rows[0]), left + int(columns[0])
        self.height, self.width = self.ink.shape
        self.box = self.left, self.top, self.left + self.width, self.top + self.height


def lift_patches(page: Page) -> list[Patch]:
    if not isinstance(marks := page.found, Marks):
        return _sample_patches(marks)
    if not marks.real.any():
        return []
    groups: dict[int, list[int]] = {}
    for blob, group in zip(
        np.flatnonzero(marks.real).tolist(), _mend(marks)[marks.real].tolist(), strict=True
    ):
        groups.setdefault(group, []).append(blob)
    return [_lift(marks.ink, marks.blobs, group) for _, group in sorted(groups.items())]


def _lift(ink: Callable[[slice, slice], Floats], blobs: Blobs, group: list[int]) -> Patch:
    """Some blobs, with the grey fringe around them. `ink` gives a window of the page."""
    top, left = (max(min(side[group].tolist()) - 1, 0) for side in (blobs.top, blobs.left))
    bottom, right = (max(side[group].tolist()) + 1 for side in (blobs.bottom, blobs.right))
    window = ink(slice(top, bottom), slice(left, right))
    own = np.zeros(window.shape, bool)
    for pixels in map(blobs.pixels, group):
        own[blobs.ys[pixels] - top, blobs.xs[pixels] - left] = True
    pen = float(blobs.thickness[group] @ blobs.area[group] / blobs.area[group].sum())
    return Patch(window * dilate(own, 1, 1), top, left, pen)


def _sample_patches(ink: Floats) -> list[Patch]:
    """One patch with every fragment in it, unless whole symbols stand side by side."""
    if not ink.any():
        return []
    whole = Patch(ink, 0, 0)
    if whole.width > 0.9 * whole.height or len(ink) > SMALL:
        blobs = Blobs(ink > 0.3)
        tall = blobs.height > 0.75 * whole.height
        if tall.sum() > 1 and blobs.left[tall].max() >= blobs.right[tall].min():
            return [_lift(lambda *window: ink[window], blobs, [blob]) for blob in range(len(blobs))]
    return [whole]


def _mend(marks: Marks) -> Ints:
    """A group number for each blob. Only fragments join anything: whole digits are for the lattice."""
    blobs = marks.blobs
    digit, distance = marks.nearest(marks.tall & ~marks.plain)
    height = np.where(distance < 1, np.minimum(1.5 * blobs.height[digit], marks.height), marks.height)
    pen = np.where(distance < 1, np.minimum(1.5 * blobs.thickness[digit], marks.thickness), marks.thickness)
    is_crumb = np.maximum(blobs.width, blobs.height) < np.maximum(CRUMB * height, 3 * pen)
    is_short = (blobs.height < np.maximum(0.5 * height, 6 * pen)) & (blobs.width < 1.2 * height + 6 * pen)
    reach = np.maximum(GAP * height, 2 * pen)

    # Only the top and the foot of a short piece can be near a piece that is stacked on it.
    depth = np.minimum(blobs.ys - blobs.top[blobs.owner], blobs.bottom[blobs.owner] - 1 - blobs.ys)
    probed = np.where(marks.real & (is_crumb | is_short), np.where(is_crumb, np.inf, pen + 1), -1)
    probes = np.flatnonzero(depth <= probed[blobs.owner])
    host = np.arange(len(blobs))
    these, those = [np.arange(len(blobs))], [host]
    for gap, blob, other in _neighbours(marks, probes, float(reach.max())):
        is_free = ~_could_be_mark(blobs, blob, other) & (gap <= reach[blob])
        # A crumb has one host, or it would tie two digits together. The nearest comes last, and wins.
        adopted = is_free & is_crumb[blob] & ~is_crumb[other]
        host[blob[adopted]] = other[adopted]
        is_stacked = (blobs.bottom[blob] <= blobs.top[other]) | (blobs.bottom[other] <= blobs.top[blob])
        is_break = is_free & is_stacked & (gap <= pen[blob] + 1)
        joined = is_break | (is_crumb[blob] & is_crumb[other] & (gap <= reach[blob]))
        these.append(blob[joined])
        those.append(other[joined])
    return link(len(blobs), np.concatenate(these), np.concatenate(those))


def _neighbours(marks: Marks, probes: Ints, reach: float) -> Iterator[tuple[float, Ints, Ints]]:
    """For shrinking gaps, the pairs of a blob and another that lies so far from one of its `probes`."""
    if not len(probes):
        return
    blobs, margin = marks.blobs, math.ceil(max(reach, marks.thickness + 2))
    height, width = (side + 2 * margin for side in marks.mask.shape)
    places = (blobs.ys + margin) * width + blobs.xs + margin
    labels = np.zeros(height * width, np.min_scalar_type(len(blobs)))  # from 1, for the real ones
    labels[places] = (blobs.owner + 1) * marks.real[blobs.owner]
    places = places[probes]
    owners = np.broadcast_to(labels[places], (len(_COMPASS), len(probes)))
    for gap in sorted({reach, 0.7 * reach, marks.thickness + 1, 2.0}, reverse=True):
        steps = np.rint(gap * _COMPASS).astype(np.intp) @ (width, 1)
        hits = labels[places + steps[:, None]]
        met = (hits > 0) & (hits != owners)
        yield gap, owners[met] - 1, hits[met] - 1


def _could_be_mark(blobs: Blobs, small: Ints, digit: Ints) -> Mask:
    """A point, a comma or a minus sign must never vanish into the digit beside it."""
    level = (blobs.top[small] - blobs.top[digit]) / blobs.height[digit]
    is_before = blobs.left[small] < blobs.left[digit] + 0.1 * blobs.width[digit]
    is_after = blobs.right[small] > blobs.right[digit] - 0.2 * blobs.width[digit]
    is_point = (level > 0.55) & (level < 1.2) & (is_before | is_after)
    is_flat = blobs.width[small] > 1.4 * blobs.height[small]
    is_sign = is_flat & (level > 0.15) & (level < 0.8) & (blobs.right[small] <= blobs.left[digit] + 2)
    return np.asarray((is_point | is_sign) & (2 * blobs.height[small] < blobs.height[digit]))
