"""Decide which specks are decimal separators, once the digits around them are known."""

from bisect import bisect_left

import numpy as np

from inkdigit.arrays import Box
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.marks import LOW, above, comma_chance
from inkdigit.lattice.symbols import Found
from inkdigit.pieces import Pieces


def add_dots(symbols: list[Found], pieces: Pieces, layout: Layout) -> list[Found]:
    """Insert each low dot that has a digit after it. A dot that may be one is kept, but unsure."""
    centres = [(symbol.box[0] + symbol.box[2]) / 2 for symbol in symbols]
    dots: dict[int, Found] = {}
    for speck in layout.specks:
        box = layout.boxes[speck]
        level = sum(layout.place(box)) / 2
        chance = above(level, LOW, 0.025) * above(1.38, level, 0.03)
        if chance < 0.2 or not symbols:
            continue
        slot, clearance = _slot(box, symbols, centres, pieces, layout)
        chance *= clearance
        if chance >= 0.2 and (slot not in dots or dots[slot].confidence < chance):
            comma = comma_chance(box, layout)
            chances = {".": chance * (1 - comma), ",": chance * comma}
            text = "," if comma > 0.5 else "."
            dots[slot] = Found(
                text, chances.pop(text), chances, (speck,), box, pieces.source_box((speck,)), True
            )
    result = []
    for slot, symbol in enumerate(symbols):
        beside = symbols[max(slot - 1, 0) : slot + 1]
        if slot in dots and not any(other.is_mark and other.text in ".," for other in beside):
            result.append(dots[slot])
        result.append(symbol)
    return result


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
    inked = pieces.glyph(symbol.group)[:, :, 0] > 0.3
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    foot = np.flatnonzero(inked[rows[-1] - (rows[-1] - rows[0]) // 3 :].any(axis=0))
    scale = (symbol.box[2] - symbol.box[0]) / max(columns[-1] - columns[0], 1)
    return float(symbol.box[0] + (foot[0] - columns[0]) * scale), float(
        symbol.box[0] + (foot[-1] - columns[0]) * scale
    )
