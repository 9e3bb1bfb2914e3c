"""Doubt what reads well alone, but in its place is no part of a plain number: (3) is not 131, nor 2³ 23."""

import numpy as np

from inkdigit.glyph.classifier import Classifier
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.strikes import is_struck
from inkdigit.lattice.symbols import Found
from inkdigit.nn.arrays import Array, Box
from inkdigit.pieces import Pieces, enclose

_TRUST = 0.3
_NEIGHBOURS = 2
_DIGITS = frozenset("0123456789")
# In heights of the stem.
_LEAST_BOW, _MOST_WOBBLE, _MOST_LEAN = 0.1, 0.018, 0.25


def doubt_impostors(
    symbols: list[Found], pieces: Pieces, layout: Layout, classifier: Classifier
) -> list[Found]:
    """`symbols` are those of one run, or of the whole line."""
    if layout.count == 1:
        return symbols
    checked = []
    for index, symbol in enumerate(symbols):
        beside = symbols[max(index - _NEIGHBOURS, 0) : index] + symbols[index + 1 : index + 1 + _NEIGHBOURS]
        is_impostor = _is_impostor(symbol, beside, pieces, layout, classifier)
        checked.append(_distrusted(symbol) if is_impostor else symbol)
    return checked


def _is_impostor(
    symbol: Found, beside: list[Found], pieces: Pieces, layout: Layout, classifier: Classifier
) -> bool:
    if symbol.text not in _DIGITS or symbol.text in classifier.free_labels:
        return False
    if symbol.text == "1" and "1" not in classifier.taught_labels and _is_bracket(symbol, pieces):
        return True
    return is_struck(symbol, beside, pieces, classifier) or _has_exponent(symbol, layout)


def _is_bracket(digit: Found, pieces: Pieces) -> bool:
    left, top, right, bottom = digit.box
    is_slim = _LEAST_BOW * (bottom - top) < right - left < 0.5 * (bottom - top)
    return is_slim and _is_arc(pieces.glyphs([digit.group])[0, :, :, 0])


def _is_arc(ink: Array) -> bool:
    """Whether ink is one upright and even curve. The flag or foot of a 1 fits no parabola."""
    widths = ink.sum(axis=1)
    usual = widths.sum() / (widths > 0.05).sum()
    rows = widths > 0.4 * usual
    count = int(rows.sum())
    if count < 3:
        return False
    middles = (ink[rows] * np.arange(ink.shape[1])).sum(axis=1) / widths[rows] / count
    line = np.arange(count) * (2 / (count - 1)) - 1
    curve = line**2 - (line**2).mean()
    lean, bow = ((middles * shape).sum() / (shape**2).sum() for shape in (line, curve))
    wobble = (middles - lean * line - bow * curve).std()
    is_even = wobble < _MOST_WOBBLE and widths.max() < 1.7 * usual
    return bool(is_even and abs(bow) > _LEAST_BOW and 2 * abs(lean) < _MOST_LEAN)


def _has_exponent(digit: Found, layout: Layout) -> bool:
    """Whether a digit is small and raised, or has swallowed something that is."""
    if layout.short.isdisjoint(digit.group):
        return False
    boxes = sorted([layout.boxes[piece] for piece in digit.group])
    for count in range(1, len(boxes)):
        body, tail = enclose(boxes[:count]), enclose(boxes[count:])
        if tail[0] > body[2] and _is_raised(tail, body):
            return True
    base = layout.tall_before(digit.box)
    return base is not None and _is_raised(digit.box, base)


def _is_raised(box: Box, base: Box) -> bool:
    height = base[3] - base[1]
    is_small = max(0.2 * height, 0.5 * (box[2] - box[0])) < box[3] - box[1] < 0.7 * height
    return is_small and box[1] < base[1] and box[3] < base[1] + 0.55 * height and box[0] < base[2] + height


def _distrusted(symbol: Found) -> Found:
    alternatives = {text: chance * _TRUST for text, chance in symbol.alternatives.items()}
    return symbol._replace(confidence=symbol.confidence * _TRUST, alternatives=alternatives)
