"""Notice that a number has been crossed out, so that it is never read as sure."""

import numpy as np

from inkdigit.picture.filters import fold
from inkdigit.picture.lines import Line
from inkdigit.picture.marks import Marks
from inkdigit.picture.patches import Patch
from inkdigit.picture.seams import seams_to_last_row

# In heights of the writing. A shorter stroke may be the bar of a 7, which the classifier must judge.
SHORTEST_STRIKE = 1.25
LONGEST_OVERSHOOT = 2.5
WOBBLE = 0.05
# The share of a patch's ink that must lie on each side of the stroke.
LEAST_SIDE = 0.12


def is_strike(line: Line, rest: Marks) -> bool:
    """Whether a level line, though straight as a rule, is as dark as the digits and ends with them."""
    blobs, first, last = rest.blobs, line.xs[0], line.xs[-1]
    if line.strength < 0.6 * rest.typical_strength or first < 2 or last > rest.mask.shape[1] - 3:
        return False
    middles = (blobs.left + blobs.right) // 2
    levels = (np.interp(middles, line.xs, line.ys) - blobs.top) / blobs.height
    crossed = rest.tall & (middles > first) & (middles < last) & (abs(levels - 0.5) < 0.33)
    if crossed.sum() < 2:
        return False
    overshoot = max(blobs.left[crossed].min() - first, last - blobs.right[crossed].max())
    return bool(overshoot < LONGEST_OVERSHOOT * rest.height)


def is_struck(patch: Patch, height: float) -> bool:
    """Whether one nearly straight stroke runs through a patch from end to end, with ink on both sides."""
    if patch.width < SHORTEST_STRIKE * max(height, 0.85 * patch.height):
        return False
    step = max(1, round(patch.pen / 2))
    columns = fold(patch.ink, np.add, step, step).T / step**2
    inset = len(columns) // 20  # the stroke may start within the first digit
    columns = columns[inset : len(columns) - inset]
    seams, blanks = seams_to_last_row(0.6 - columns.clip(0, 0.6), sidestep=0.02)
    path = seams[:, blanks.argmin()]
    along = np.arange(len(path))
    if (columns[along, path] < 0.3).any():
        return False
    middle = len(path) // 2
    bow = path - np.interp(along, [0, middle, len(path) - 1], path[[0, middle, -1]])
    offsets = (np.arange(columns.shape[1]) - path[:, None]) * step
    sides = columns[offsets < -patch.pen].sum(), columns[offsets > patch.pen].sum()
    return bool(
        abs(bow).max() * step < WOBBLE * height + 0.005 * patch.width + step / 2
        and min(sides) > LEAST_SIDE * columns.sum()
    )
