"""Notice a symbol whose upper and lower halves were taken for two lines."""

from inkdigit.glyph.classifier import Classifier
from inkdigit.lattice.scores import score_groups
from inkdigit.nn.arrays import Box
from inkdigit.pieces import Pieces, enclose

_MOST_PIECES = 4
# Gaps, in heights of a half. Only the rings of an 8 are commonly left as far apart as lines are.
_TOUCHING, _RINGS = 0.16, 0.55


def are_halves(upper: list[int], lower: list[int], pieces: Pieces, classifier: Classifier) -> bool:
    """Whether each piece of a short line and the ink over or under it read better together than apart."""
    fewer, more = sorted((upper, lower), key=len)
    if len(fewer) > _MOST_PIECES:
        return False
    left, top, right, bottom = enclose([pieces.boxes[piece] for piece in fewer])
    one_symbol = len(fewer) == 1 or right - left < 1.5 * (bottom - top)
    for piece in fewer:
        box = pieces.boxes[piece]
        gaps = {other: _gap(box, pieces.boxes[other]) for other in more}
        near = sorted(other for other, gap in gaps.items() if gap < _RINGS)
        if not near:
            return False
        whole, *halves = score_groups(
            pieces, [tuple(sorted([piece, *near])), (piece,), tuple(near)], classifier
        )
        touching = min(gaps.values()) < _TOUCHING
        broken = one_symbol and touching and whole.known > 0.3 * min(half.known for half in halves)
        is_round = touching or box[2] - box[0] > 0.75 * (box[3] - box[1])
        rings = is_round and [score.labels[0][0] for score in (whole, *halves)] == ["8", "0", "0"]
        if not (broken or rings):
            return False
    return True


def _gap(a: Box, b: Box) -> float:
    """How far apart two boxes are, in their heights. Unless they are level, a step aside counts tenfold."""
    height = (a[3] - a[1] + b[3] - b[1]) / 2
    apart, aside = max(a[1] - b[3], b[1] - a[3]), max(a[0] - b[2], b[0] - a[2]) - 0.06 * height
    return max(apart, aside * (10 if apart > 0 else 0.5)) / height if height else _RINGS
