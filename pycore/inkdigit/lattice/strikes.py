"""Notice a drawn stroke that crosses a digit out, and would pass for a minus or for part of a digit."""

from collections.abc import Iterable
from typing import NamedTuple

from inkdigit.glyph.classifier import Classifier
from inkdigit.lattice.scores import score_groups
from inkdigit.lattice.symbols import Found
from inkdigit.pieces import Pieces, enclose

_STEEPEST_BAR = 0.5
_PLAINLY = 0.9
_LEAST_REACH = 0.08  # in heights, past the middle: a minus may just touch a 1


class _Aim(NamedTuple):
    """How squarely a stroke must run through a digit, in the digit's heights."""

    overshoot: float
    off_middle: float


_OWN = _Aim(overshoot=0.03, off_middle=0.26)
_ANOTHERS = _Aim(overshoot=-0.1, off_middle=0.36)


def is_struck(digit: Found, beside: list[Found], pieces: Pieces, classifier: Classifier) -> bool:
    """Whether a straight stroke runs right through a digit, unless it may have been taught that way."""
    if _slopes_through(digit, [piece for other in beside for piece in other.group], _ANOTHERS, pieces):
        return True
    is_suspect = len(digit.group) > 1 and digit.text not in classifier.taught_labels
    return is_suspect and _holds_strike(digit, pieces, classifier)


def _holds_strike(digit: Found, pieces: Pieces, classifier: Classifier) -> bool:
    """Some digits are written with one such stroke: a barred 7, a slashed 0, a 4 of three straight ones."""
    slopes = _slopes_through(digit, digit.group, _OWN, pieces)
    if len(slopes) != 1:
        return bool(slopes)
    ((stroke, slope),) = slopes.items()
    if digit.text == "4":
        return len(digit.group) != 3 or not all(map(pieces.chord, digit.group))
    if (digit.text == "7" and abs(slope) < _STEEPEST_BAR) or (digit.text == "0" and slope < -_STEEPEST_BAR):
        (rest,) = score_groups(pieces, [tuple(one for one in digit.group if one != stroke)], classifier)
        label, share = rest.labels[0]
        # Many who bar their 7 do so because it would be a 1 without.
        return label not in (digit.text, "1") and share * rest.known > _PLAINLY
    return True


def _slopes_through(digit: Found, strokes: Iterable[int], aim: _Aim, pieces: Pieces) -> dict[int, float]:
    """Those of some strokes that are straight and span the middle of a digit's other ink."""
    boxes, height = pieces.boxes, digit.box[3] - digit.box[1]
    tall = [piece for piece in digit.group if boxes[piece][3] - boxes[piece][1] > 0.4 * height]
    slopes = {}
    for stroke in strokes:
        if body := [boxes[piece] for piece in tall if piece != stroke]:
            left, top, right, bottom = enclose(body)
            x, y = (left + right) / 2, (top + bottom) / 2
            reach = max(right - x + aim.overshoot * height, _LEAST_REACH * height)
            spans = boxes[stroke][0] < x - reach and boxes[stroke][2] > x + reach
            if spans and (ends := pieces.chord(stroke)):
                x0, y0, x1, y1 = ends
                if abs((y0 - y) * (x1 - x0) + (y1 - y0) * (x - x0)) < aim.off_middle * height * abs(x1 - x0):
                    slopes[stroke] = (y1 - y0) / (x1 - x0)
    return slopes
