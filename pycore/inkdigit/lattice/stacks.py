"""Put together a symbol whose upper and lower halves were taken for two lines."""

from inkdigit.arrays import Box
from inkdigit.classifier import Classifier
from inkdigit.lattice.scores import score_groups
from inkdigit.pieces import Pieces

_MOST_PIECES = 4
# Gaps, in heights of a half. Only the rings of an 8 are commonly left as far apart as lines are.
_TOUCHING, _RINGS = 0.16, 0.6


def join_stacked(lines: list[list[int]], pieces: Pieces, classifier: Classifier) -> list[list[int]]:
    joined = lines[:1]
    for line in lines[1:]:
        fewer, more = sorted((joined[-1], line), key=len)
        if len(fewer) <= _MOST_PIECES and all(_belongs(piece, more, pieces, classifier) for piece in fewer):
            joined[-1] = joined[-1] + line
        else:
            joined.append(line)
    return joined


def _belongs(piece: int, line: list[int], pieces: Pieces, classifier: Classifier) -> bool:
    """Whether a piece and the ink right over or under it read better together than apart."""
    gaps = {other: _gap(pieces.boxes[piece], pieces.boxes[other]) for other in line}
    near = sorted(other for other, gap in gaps.items() if gap < _RINGS)
    if not near:
        return False
    groups = [tuple(sorted([piece, *near])), (piece,), tuple(near)]
    whole, *halves = score_groups(pieces, groups, classifier)
    if min(gaps.values()) < _TOUCHING:
        return whole.known > 0.3 * min(half.known for half in halves)
    return (
        whole.labels[0][0] == "8" and whole.known > 0.3 and all(half.labels[0][0] == "0" for half in halves)
    )


def _gap(a: Box, b: Box) -> float:
    """How far apart two boxes are, counting a step to the side ten times."""
    height = (a[3] - a[1] + b[3] - b[1]) / 2
    return (
        max(10 * (a[0] - b[2]), 10 * (b[0] - a[2]), a[1] - b[3], b[1] - a[3]) / height if height else _RINGS
    )
