"""Level one line of strokes, and read it a stretch at a time."""

import math
from functools import partial
from operator import itemgetter

import numpy as np

from inkdigit.ink.lines import slope_of
from inkdigit.ink.lone import plain_symbol
from inkdigit.ink.stretches import Row
from inkdigit.line.classes import OTHER
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Box, Strokes, boxes_of
from inkdigit.pipeline.memory import fingerprint, recall
from inkdigit.pipeline.options import Options
from inkdigit.pipeline.strokes import read_strokes

_LEVEL = 0.15  # a gentler slope is left to the network
_SURE = 0.8


def read_drawn_line(strokes: Strokes, boxes: list[Box], options: Options) -> list[Slot]:
    """A sloping line may be turned as a whole, or be upright digits that climb: the surest reading stands."""
    readings = [_stretches(strokes, strokes, Row(boxes), options)]
    if len(strokes) > 2 and _legibility(readings[0]) < _SURE and abs(slope := slope_of(boxes)) > _LEVEL:
        for matrix in (np.array([[1, -slope], [slope, 1]]), np.array([[1, -slope], [0, 1]])):
            if _legibility(readings[-1]) < _SURE:
                level = [stroke @ matrix for stroke in strokes]
                readings.append(_stretches(strokes, level, Row(boxes_of(level)), options))
    return max(readings, key=_legibility) if readings[1:] else readings[0]


def read_together(strokes: Strokes, level: Strokes, options: Options) -> list[Slot]:
    """`read_strokes`, from memory if it can be."""
    key = fingerprint(level), options.grammar.alphabet, options.is_chosen
    return recall(options.classifier, key, partial(read_strokes, strokes, level, options))


def is_one_symbol(slots: list[Slot]) -> bool:
    found = [slot for slot in slots if slot.label != NOTHING]
    return len(found) == 1 and _legibility(found) > 0.5


def _legibility(slots: list[Slot]) -> float:
    """The probability of the likeliest text. Steps up can be read as exponents, so those count for less."""
    weight = {OTHER: 0, "^": 0.5}.get
    return math.prod(
        max([chance * weight(label, 1) for label, chance in slot.chances.items()]) for slot in slots
    )


def _stretches(strokes: Strokes, level: Strokes, row: Row, options: Options) -> list[Slot]:
    """A cascade: the tiny network answers for the plain symbols, and the line network reads what is left."""
    plain = {}
    for index in row.clear_groups() if options.is_usual and level is strokes else []:
        ink = [strokes[stroke] for stroke in sorted(row.groups[index])]
        slot = recall(options.classifier, fingerprint(ink), partial(plain_symbol, ink))
        if slot and (row.is_full(index) or not slot.label.isdigit()):
            plain[index] = slot
    parts = [(slot.box.x, [slot]) for slot in plain.values()]
    is_roman = options.grammar.alphabet == "roman"  # a numeral is short, and needs all its context
    for members, left, right in row.stretches(plain, only_at_spaces=is_roman):
        ink = [strokes[stroke] for stroke in members]
        slots = read_together(
            ink, ink if level is strokes else [level[stroke] for stroke in members], options
        )
        parts.append((left, [slot for slot in slots if left <= slot.box.x < right]))
    return [slot for _, slots in sorted(parts, key=itemgetter(0)) for slot in slots]
