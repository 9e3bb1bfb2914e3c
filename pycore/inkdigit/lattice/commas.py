"""Between close lines, a comma can be nearer to the top of the next line than to the foot of its own."""

from collections.abc import Sequence
from itertools import pairwise

from inkdigit.lattice.layout import Layout
from inkdigit.nn.arrays import Box
from inkdigit.pieces import enclose


def lift_commas(lines: list[list[int]], boxes: Sequence[Box]) -> list[list[int]]:
    """Give back to each line the marks that hang from it."""
    if len(lines) < 2:
        return lines
    lifted = [line.copy() for line in lines]
    for (upper, above), (lower, below) in pairwise([(line, Layout(line, boxes)) for line in lifted]):
        left, _, right, _ = enclose([boxes[piece] for piece in upper])
        for piece in lower.copy():
            if left < boxes[piece][0] < right and _hangs(boxes[piece], above, below) and len(lower) > 1:
                lower.remove(piece)
                upper.append(piece)
    return lifted


def _hangs(box: Box, above: Layout, below: Layout) -> bool:
    if box[2] - box[0] >= 0.4 * above.height:
        return False
    top, bottom = above.place(box)
    return 0.6 < top < 1.2 and bottom < 1.6 and below.place(box)[1] < 0.3
