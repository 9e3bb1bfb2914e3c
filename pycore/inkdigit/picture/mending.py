"""Lift the marks off a page as patches, mending strokes that have crumbled."""

import math
from collections.abc import Iterator

import numpy as np

from inkdigit.errors import InkError
from inkdigit.picture.blobs import Blobs, gather, link
from inkdigit.picture.filters import Floats, Ints, Mask
from inkdigit.picture.marks import Marks
from inkdigit.picture.patches import Patch, lift

MAX_MARKS = 10_000
# In heights of the writing: the size of a crumb, and the widest gap between it and its stroke.
CRUMB = 0.24
GAP = 0.14
_COMPASS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0), (0.7, 0.7), (0.7, -0.7), (-0.7, 0.7), (-0.7, -0.7)])


def mended_patches(marks: Marks) -> list[Patch]:
    real = np.flatnonzero(marks.real)
    if len(real) > MAX_MARKS:
        raise InkError(
            f"The picture has {len(real):,} marks; the limit is {MAX_MARKS:,}. Crop it to the numbers."
        )
    if not len(real):
        return []
    patches = []
    for members in gather(_mend(marks)[real], real.tolist()):
        patches.append(lift(marks.ink, marks.blobs, members))
        patches[-1].trust = max(marks.trust[members].tolist())
    return patches


def _mend(marks: Marks) -> Ints:
    """A group number for each blob. Only fragments join anything: whole digits are for the lattice."""
    blobs = marks.blobs
    digit, distance = marks.nearest(marks.tall & ~marks.plain)
    height = np.where(distance < 1, np.minimum(1.5 * blobs.height[digit], marks.height), marks.height)
    pen = np.where(distance < 1, np.minimum(1.5 * blobs.thickness[digit], marks.thickness), marks.thickness)
    is_crumb = np.maximum(blobs.width, blobs.height) < np.maximum(CRUMB * height, 3 * pen)
    is_short = (blobs.height < np.maximum(0.5 * height, 6 * pen)) & (blobs.width < 1.2 * height + 6 * pen)
    reach = np.maximum(GAP * height, 2 * pen)

    probes = _probes(marks, np.where(is_crumb, np.inf, np.where(is_short, pen + 1, -1)))
    # What lies over a digit that is whole already is more likely a comma of the line above.
    is_whole = marks.tall & (blobs.height >= 0.8 * marks.height)
    has_line_above = blobs.top > blobs.top[is_whole].min(initial=len(marks.mask)) + 0.5 * marks.height
    host = np.arange(len(blobs))
    links = []
    for gap, blob, other in _neighbours(marks, probes, float(reach.max())):
        is_free = ~_could_be_mark(blobs, blob, other) & (gap <= reach[blob])
        is_free &= ~(is_whole[other] & has_line_above[blob] & (blobs.bottom[blob] <= blobs.top[other]))
        # A crumb has one host, or it would tie two digits together. The nearest comes last, and wins.
        adopted = is_free & is_crumb[blob] & ~is_crumb[other]
        host[blob[adopted]] = other[adopted]
        is_stacked = (blobs.bottom[blob] <= blobs.top[other]) | (blobs.bottom[other] <= blobs.top[blob])
        is_break = is_free & is_stacked & (gap <= pen[blob] + 1)
        joined = is_break | (is_crumb[blob] & is_crumb[other] & (gap <= reach[blob]))
        links.append([blob[joined], other[joined]])
    return link(len(blobs), *np.concatenate([[np.arange(len(blobs)), host], *links], axis=1))


def _probes(marks: Marks, depths: Floats) -> Ints:
    """The pixels within each real mark's `depths` of its top or foot, where a stacked piece would be near."""
    blobs = marks.blobs
    depth = np.minimum(blobs.ys - blobs.top[blobs.owner], blobs.bottom[blobs.owner] - 1 - blobs.ys)
    return np.flatnonzero(depth <= np.where(marks.real, depths, -1)[blobs.owner])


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
