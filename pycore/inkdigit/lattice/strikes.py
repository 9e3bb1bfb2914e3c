"""Notice a drawn stroke that crosses a digit out, and would pass for a minus or for part of a digit."""

from collections.abc import Iterable
from typing import NamedTuple

from inkdigit.classifier import Classifier
from inkdigit.lattice.scores import score_groups
from inkdigit.lattice.symbols import Found
from inkdigit.pieces import Pieces, enclose

_STRUCK_TRUST = 0.3
_NEIGHBOURS = 2
_DIGITS = frozenset("0123456789")
_STEEPEST_BAR = 0.5
_PLAINLY = 0.9
_LEAST_REACH = 0.08  # in heights, past the middle: a minus may just touch a 1


class _Aim(NamedTuple):
    """How squarely a stroke must run through a digit, in the digit's heights."""

    overshoot: float
    off_middle: float


_OWN = _Aim(overshoot=0.03, off_middle=0.26)
_ANOTHERS = _Aim(overshoot=-0.1, off_middle=0.36)


def doubt_struck(symbols: list[Found], pieces: Pieces, classifier: Classifier) -> list[Found]:
    """Trust no digit that a straight stroke runs right through, unless it may have been taught that way."""
    checked = []
    for index, symbol in enumerate(symbols):
        near = symbols[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
        others = [piece for other in near if other is not symbol for piece in other.group]
        is_struck = symbol.text in _DIGITS and (
            _slopes_through(symbol, others, _ANOTHERS, pieces)
            or (symbol.text not in classifier.taught_labels and _holds_strike(symbol, pieces, classifier))
        )
        checked.append(_distrusted(symbol) if is_struck else symbol)
    return checked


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


def _distrusted(symbol: Found) -> Found:
    alternatives = {text: chance * _STRUCK_TRUST for text, chance in symbol.alternatives.items()}
    return symbol._replace(confidence=symbol.confidence * _STRUCK_TRUST, alternatives=alternatives)
