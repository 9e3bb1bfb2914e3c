"""Decide which specks are separators or tiny minus signs, once the digits around them are known."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from inkdigit.lattice.layout import Layout
from inkdigit.lattice.marks import above, comma_chance
from inkdigit.lattice.symbols import Found
from inkdigit.nn.arrays import Box
from inkdigit.pieces import Pieces

_POSSIBLE = 0.2
_LOW = 0.58  # how far down the line a dot must be to be a separator


def add_dots(symbols: list[Found], pieces: Pieces, layout: Layout) -> list[Found]:
    """Insert each speck that means something before the symbol after it. One that only may is unsure."""
    if not symbols or not layout.specks:
        return symbols
    dots: dict[int, Found] = {}
    for slot, dot in _meanings(symbols, pieces, layout):
        if slot not in dots or dots[slot].confidence < dot.confidence:
            dots[slot] = dot
    result = []
    for slot, symbol in enumerate(symbols):
        marks = [other.text for other in symbols[max(slot - 1, 0) : slot + 1] if other.is_mark]
        if slot in dots and not any((mark == "-") == (dots[slot].text == "-") for mark in marks):
            result.append(dots[slot])
        result.append(symbol)
    return result


def _meanings(symbols: list[Found], pieces: Pieces, layout: Layout) -> Iterator[tuple[int, Found]]:
    """Each speck that may be a separator or sign, with the index of the symbol after it."""
    centres = [(symbol.box[0] + symbol.box[2]) / 2 for symbol in symbols]
    boxes = [layout.boxes[speck] for speck in layout.specks]
    for index, (speck, box) in enumerate(zip(layout.specks, boxes, strict=True)):
        level = layout.level(box)
        low = above(level, _LOW, 0.025) * above(1.38, level, 0.03)
        dash = _dash_chance(box, level, layout.height)
        if max(low, dash) < _POSSIBLE:
            continue
        slot, clearance = _slot(box, symbols, centres, pieces, layout)
        if any(_is_colon(other, box, layout) for other in boxes[max(index - 1, 0) : index + 2]):
            low *= 0.5
        leads = slot == 0 or box[0] - symbols[slot - 1].box[2] > 0.6 * layout.height
        comma = comma_chance(box, layout)
        chances = {"-": dash} if leads and dash > _POSSIBLE else {".": low * (1 - comma), ",": low * comma}
        if sum(chances.values()) * clearance >= _POSSIBLE:
            chances = {text: chance * clearance * pieces.trust((speck,)) for text, chance in chances.items()}
            text = max(chances, key=chances.__getitem__)
            yield (
                slot,
                Found(text, chances.pop(text), chances, (speck,), box, pieces.source_box((speck,)), True),
            )


def _is_colon(upper: Box, lower: Box, layout: Layout) -> bool:
    return (
        abs(upper[0] - lower[0]) < 0.1 * layout.height and 0 < layout.level(upper) < layout.level(lower) - 0.2
    )


def _dash_chance(box: Box, level: float, height: float) -> float:
    flatness = (box[2] - box[0] - 1.5 * (box[3] - box[1])) / height
    return above(flatness, 0.085, 0.015) * above(0.25, abs(level - 0.48), 0.02)


def _slot(
    box: Box, symbols: list[Found], centres: list[float], pieces: Pieces, layout: Layout
) -> tuple[int, float]:
    """The index of the symbol after a dot, and the probability that the dot stands clear before it."""
    x = (box[0] + box[2]) / 2
    slot = bisect_left(centres, x)
    for index in range(max(slot - 1, 0), min(slot + 1, len(symbols))):
        symbol = symbols[index]
        if symbol.box[0] < x < symbol.box[2] and not symbol.is_mark:
            left, right = _foot(symbol, pieces)
            depth = min(x - left, right - x) / layout.height
            slot = index + (x > (left + right) / 2)
            return slot, above(0.1, depth, 0.02) if slot else above(-0.03, depth, 0.01)
    if slot == len(symbols):
        return slot, 0.0
    gap = (symbols[slot].box[0] - box[2]) / layout.height
    follows_digit = slot > 0 and box[0] - symbols[slot - 1].box[2] < 1.2 * layout.height
    return slot, above(2.0 if follows_digit else 0.5, gap, 0.04)


def _foot(symbol: Found, pieces: Pieces) -> tuple[float, float]:
    """Where the lowest third of a symbol starts and ends: a dot can shelter under a 7 or a slanted digit."""
    inked = pieces.glyphs([symbol.group])[0, :, :, 0] > 0.3
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    foot = np.flatnonzero(inked[rows[-1] - (rows[-1] - rows[0]) // 3 :].any(axis=0))
    scale = (symbol.box[2] - symbol.box[0]) / max(columns[-1] - columns[0], 1)
    left, right = (symbol.box[0] + (foot[[0, -1]] - columns[0]) * scale).tolist()
    return left, right
