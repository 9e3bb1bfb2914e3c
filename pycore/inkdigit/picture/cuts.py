"""Cut touching digits apart, along the paths from top to bottom that cross the least ink."""

import numpy as np

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import Floats, Ints, Mask, fold
from inkdigit.picture.patches import Patch

ROWS = 24
SLIVER = 0.1
# In lengths of stroke as long as the writing is high: the least that a slice must hold.
LEAST_INK = 0.42
# In widths of a stroke: the most ink that a cut may cross, and the cost of each step sideways.
MOST_CROSSED = 7
SIDESTEP = 0.03
# Against ink. Without it, the way through the middle of a 0 is cheaper than along its neighbour.
HOLE_COST = 1.0
# In widths of a stroke, how far each slice reaches past a cut: touching digits share their ink.
OVERLAP = 0.3


def slice_patch(patch: Patch, height: float) -> tuple[list[Patch], list[float]]:
    """The slices from left to right, and how many strokes' widths each cut between them crosses."""
    thickness = patch.pen
    step = max(1, round(patch.height / ROWS))
    small = fold(patch.ink, np.add, step, step) / np.float32(step * thickness)
    holes = fold(_holes(patch.ink, height), np.add, step, step, np.float32) / np.float32(step * thickness)
    seams, crossed = _seams(small + HOLE_COST * holes)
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
    edges = np.sort(np.vstack([np.zeros(patch.height, int), edges, np.full(patch.height, patch.width)]), 0)
    slices = []
    for left, right in zip(edges[:-1] - OVERLAP * thickness, edges[1:] + OVERLAP * thickness, strict=True):
        columns = np.arange(max(int(left.min()), 0), min(int(right.max()) + 1, patch.width))
        ink = patch.ink[:, columns] * ((columns + 0.5 > left[:, None]) & (columns + 0.5 < right[:, None]))
        if not ink.any():
            return [patch], []
        slices.append(Patch(ink, patch.top, patch.left + int(columns[0]), patch.pen))
    return slices, crossed[chosen].tolist()


def _holes(ink: Floats, height: float) -> Mask:
    """The insides of loops, but for slivers such as two digits shut in between them."""
    paper = Blobs(ink < 0.3)
    is_loop = (paper.left > 0) & (paper.top > 0) & (paper.right < ink.shape[1]) & (paper.bottom < len(ink))
    holes = np.zeros(ink.shape, bool)
    holes[paper.ys, paper.xs] = (is_loop & (paper.thickness > SLIVER * height))[paper.owner]
    return holes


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


def part_lines(patches: list[Patch], height: float) -> list[Patch]:
    """Cut across each patch that reaches from one line of writing into the next."""
    if all(patch.height < 1.6 * height for patch in patches):
        return patches
    boxes = np.array([patch.box for patch in patches if patch.height < 1.4 * height]).reshape(-1, 4)
    middles = (boxes[:, 1] + boxes[:, 3])[boxes[:, 3] - boxes[:, 1] > 0.6 * height] / 2
    parted = []
    for patch in patches:
        while patch.height > 1.6 * height:
            levels = (middles - patch.top) / height
            if not (
                (abs(levels - 0.5) < 0.3).any() and ((levels > 1.25) & (levels < patch.height / height)).any()
            ):
                break
            first, last = int(0.85 * height), int(min(1.2 * height, patch.height - 0.6 * height))
            row = first + int(patch.ink[first : last + 1].sum(1).argmin())
            parted.append(Patch(patch.ink[:row], patch.top, patch.left, patch.pen))
            patch = Patch(patch.ink[row:], patch.top + row, patch.left, patch.pen)
        parted.append(patch)
    return parted
