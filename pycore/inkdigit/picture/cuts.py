"""Cut touching digits apart, along the paths from top to bottom that cross the least ink."""

import numpy as np

from inkdigit.picture.filters import Floats, Ints, fold
from inkdigit.picture.patches import Patch

ROWS = 24
# In lengths of stroke as long as the writing is high: the least that a slice must hold.
LEAST_INK = 0.55
# In widths of a stroke: the most ink that a cut may cross, and the cost of each step sideways.
MOST_CROSSED = 3.6
SIDESTEP = 0.03


def slice_patch(patch: Patch, height: float, thickness: float) -> tuple[list[Patch], list[float]]:
    """The slices from left to right, and how many strokes' widths each cut between them crosses."""
    step = max(1, round(patch.height / ROWS))
    small = fold(patch.ink, np.add, step, step) / np.float32(step * thickness)
    seams, crossed = _seams(small)
    before = np.concatenate([np.zeros((len(small), 1)), small.cumsum(1)], 1)
    shares = before[np.arange(len(small))[:, None], seams].sum(0) * step / height
    total = float(small.sum()) * step / height

    chosen: list[int] = []
    taken = [0.0, total]
    for index in np.argsort(crossed, kind="stable").tolist():
        if crossed[index] > MOST_CROSSED:
            break
        if min(abs(shares[index] - share) for share in taken) > LEAST_INK:
            chosen.append(index)
            taken.append(shares[index])
    chosen.sort()

    edges = (seams[:, chosen].repeat(step, 0)[: patch.height] * step + step // 2).T
    owner = (np.arange(patch.width) >= edges[:, :, None]).sum(0)
    inks = [patch.ink * (owner == part) for part in range(len(chosen) + 1)]
    if not all(ink.any() for ink in inks):
        return [patch], []
    return [Patch(ink, patch.top, patch.left) for ink in inks], crossed[chosen].tolist()


def _seams(ink: Floats) -> tuple[Ints, Floats]:
    """For each pixel of the middle row, the cheapest path through it: its columns by row, and its cost."""
    middle = len(ink) // 2
    upper, upper_cost = _paths_to_last_row(ink[: middle + 1])
    lower, lower_cost = _paths_to_last_row(ink[: middle - 1 if middle else None : -1])
    return np.concatenate([upper, lower[-2::-1]]), upper_cost + lower_cost - ink[middle]


def _paths_to_last_row(ink: Floats) -> tuple[Ints, Floats]:
    """Seam carving's dynamic programme."""
    width = ink.shape[1]
    cost = ink[0]
    options = np.full((3, width), np.inf, np.float32)
    moves = []
    for row in ink[1:]:
        options[0, 1:], options[1], options[2, :-1] = cost[:-1] + SIDESTEP, cost, cost[1:] + SIDESTEP
        moves.append(options.argmin(0) - 1)
        cost = options.min(0) + row
    columns = [np.arange(width)]
    for move in reversed(moves):
        columns.append(columns[-1] + move[columns[-1]])
    return np.array(columns[::-1]), cost
