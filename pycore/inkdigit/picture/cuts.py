"""Cut touching digits apart, along the paths from top to bottom that cross the least ink."""

import numpy as np

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import Floats, Ints, Mask, fold
from inkdigit.picture.patches import Patch
from inkdigit.picture.seams import seams_through_middle_row

ROWS = 24  # of the grid on which cuts are sought
SLIVER = 0.1  # in heights of the writing: a narrower hole is no loop
# In lengths of stroke as long as the writing is high: the least that a slice must hold.
LEAST_INK = 0.42
# In widths of a stroke: the most ink that a cut may cross, and the cost of each step sideways.
MOST_CROSSED = 7
SIDESTEP = 0.03
# Against ink. Without it, the way through the middle of a 0 is cheaper than along its neighbour.
HOLE_COST = 1.0
# In widths of a stroke, how far each slice reaches past a cut: touching digits share their ink.
OVERLAP = 0.3
# In nats: for any cut, and for each stroke's width that it crosses.
CUT_COST, CROSSING_COST = 0.6, 0.7


def slice_patch(patch: Patch, height: float) -> list[Patch]:
    """The slices from left to right, each with the cost of the cut after it."""
    cuts, crossings = _choose_cuts(patch, height)
    edges = np.sort(np.vstack([np.zeros(patch.height, int), cuts, np.full(patch.height, patch.width)]), 0)
    overlap = OVERLAP * patch.pen
    slices = []
    for left, right in zip(edges[:-1, :, None] - overlap, edges[1:, :, None] + overlap, strict=True):
        first, last = max(int(left.min()), 0), min(int(right.max()) + 1, patch.width)
        middles = np.arange(first, last) + 0.5
        ink = patch.ink[:, first:last] * ((middles > left) & (middles < right))
        if not crossings or not ink.any():
            return [patch]
        slices.append(Patch(ink, patch.top, patch.left + first, patch.pen, patch.trust))
    for before, crossed in zip(slices, crossings, strict=False):
        before.cut_cost = CUT_COST + CROSSING_COST * min(crossed, 3)
    return slices


def _choose_cuts(patch: Patch, height: float) -> tuple[Ints, list[float]]:
    """Each cut's column in every row, and how many strokes' widths it crosses."""
    step = max(1, round(patch.height / ROWS))
    ink, holes = (
        fold(plane, np.add, step, step, np.float32) / np.float32(step * patch.pen)
        for plane in (patch.ink, _holes(patch.ink, height))
    )
    seams, crossed = seams_through_middle_row(ink + HOLE_COST * holes, SIDESTEP)
    ink_before = np.concatenate([np.zeros((len(ink), 1)), ink.cumsum(1)], 1) * (step / height)
    lengths = ink_before[np.arange(len(ink))[:, None], seams].sum(0)

    is_open = (
        (crossed <= MOST_CROSSED) & (lengths > LEAST_INK) & (lengths < ink_before[:, -1].sum() - LEAST_INK)
    )
    chosen = []
    while is_open.any():
        chosen.append(int(np.where(is_open, crossed, np.inf).argmin()))
        is_open &= abs(lengths - lengths[chosen[-1]]) > LEAST_INK
    chosen.sort()
    return (seams[:, chosen].repeat(step, 0)[: patch.height] * step + step // 2).T, crossed[chosen].tolist()


def _holes(ink: Floats, height: float) -> Mask:
    """The insides of loops, but for slivers such as two digits shut in between them."""
    paper = Blobs(ink < 0.3)
    is_loop = (paper.left > 0) & (paper.top > 0) & (paper.right < ink.shape[1]) & (paper.bottom < len(ink))
    holes = np.zeros(ink.shape, bool)
    holes[paper.ys, paper.xs] = (is_loop & (paper.thickness > SLIVER * height))[paper.owner]
    return holes
