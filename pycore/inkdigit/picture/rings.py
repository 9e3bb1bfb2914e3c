"""Find the rings that people draw around a digit."""

import numpy as np

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import Ints, Mask, dilate, quantile
from inkdigit.picture.marks import Marks

_NEIGHBOURS = 8  # on each side, in reading order


def find_rings(marks: Marks) -> Mask:
    """Which marks run all the way round a digit without touching it."""
    blobs, tall = marks.blobs, np.flatnonzero(marks.tall)
    rings = np.zeros(len(blobs), bool)
    if not len(tall):
        return rings
    heights, tops = blobs.height[tall], blobs.top[tall]
    for outer in tall[np.minimum(heights, 1.6 * blobs.width[tall]) > 1.25 * heights.min()].tolist():
        first, last = np.searchsorted(tops, [blobs.top[outer] + 1, blobs.bottom[outer]])
        inner = tall[first:last]
        inner = inner[(blobs.left[inner] > blobs.left[outer]) & (blobs.right[inner] < blobs.right[outer])]
        if not len(inner):
            continue
        least = min(0.3 * blobs.height[outer], 0.9 * marks.height)
        inner = inner[(blobs.bottom[inner] < blobs.bottom[outer]) & (blobs.height[inner] > least)]
        # The slash of a 0 is within it too, but that 0 is no taller than the digits beside it.
        around = heights[max(first - _NEIGHBOURS, 0) : last + _NEIGHBOURS]
        is_digit = len(around) > len(inner) + 2 and blobs.height[outer] < 1.3 * quantile(around, 0.4)
        rings[outer] = len(inner) and not is_digit and _surrounds(blobs, outer, inner)
    return rings


def _surrounds(blobs: Blobs, outer: int, inner: Ints) -> bool:
    """Whether `outer` is hollow, and has a wall on every side of the `inner` blobs."""
    height, width, pixels = blobs.height[outer], blobs.width[outer], blobs.pixels(outer)
    ring = np.zeros((height, width), bool)
    ring[blobs.ys[pixels] - blobs.top[outer], blobs.xs[pixels] - blobs.left[outer]] = True
    top, bottom = blobs.top[inner].min() - blobs.top[outer], blobs.bottom[inner].max() - blobs.top[outer]
    left, right = blobs.left[inner].min() - blobs.left[outer], blobs.right[inner].max() - blobs.left[outer]
    across, down = ring[top:bottom].T, ring[:, left:right]
    walls = down[:top], down[bottom:], across[:left], across[right:]
    is_closed = all(dilate(np.atleast_2d(wall.any(0)), 0, 2).mean() > 0.75 for wall in walls)
    middle = ring[height // 3 : -height // 3, width // 4 : -width // 4]  # a barred VIII has ink there
    is_hollow = not middle.any() and ring[top:bottom, left:right].mean() < 0.02
    holds_digits = bottom - top > 0.5 * min(right - left, height / 2)
    return bool(is_closed and is_hollow and holds_digits)
