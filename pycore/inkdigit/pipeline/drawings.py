"""Strokes to a Reading: group them into lines, level each, and read it a stretch at a time."""

import math
from collections.abc import Callable
from functools import partial
from operator import itemgetter

import numpy as np

from inkdigit.grammar.numbers import make_reading, read_line
from inkdigit.grammar.stacked import unstack
from inkdigit.ink.fractions import Fraction, find_fractions
from inkdigit.ink.lines import find_lines, join_touching, slope_of
from inkdigit.ink.lone import plain_symbol
from inkdigit.ink.rings import find_rings
from inkdigit.ink.stretches import Row
from inkdigit.line.classes import FRACTION, OTHER
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Box, Strokes, boxes_of, enclose
from inkdigit.pipeline.memory import recall
from inkdigit.pipeline.options import Options
from inkdigit.pipeline.strokes import read_strokes
from inkdigit.reading import Reading

_LEVEL = 0.15  # a gentler slope is left to the network
_SURE = 0.8


def read_drawing(strokes: Strokes, options: Options) -> Reading:
    grammar = options.grammar
    if not strokes:
        return make_reading([])
    if options.is_usual and (slot := plain_symbol(strokes)):
        return make_reading([read_line([slot], grammar)])
    boxes = boxes_of(strokes)
    if grammar.free_labels:
        return _read_free_shapes(strokes, boxes, options)
    rings = find_rings(strokes, boxes)
    kept = [stroke for stroke in range(len(strokes)) if stroke not in rings]
    inner = partial(_read_numbers, [strokes[one] for one in kept], [boxes[one] for one in kept], options)
    reading = inner()
    # Sticks and circles in a ring may be a face or a clock.
    if rings and set(reading["text"]) <= set("01I \n"):
        slots = _remembered(strokes, strokes, options)
        return inner(1 - max((slot.chances.get(OTHER, 0) for slot in slots), default=0) ** 3)
    return reading


def _read_numbers(strokes: Strokes, boxes: list[Box], options: Options, trust: float = 1) -> Reading:
    fractions = find_fractions(boxes) if options.grammar.has_signs else []
    lines = find_lines(boxes, [one.strokes for one in fractions], partial(_is_one_symbol, strokes, options))
    return _reading(lines, partial(_with_fractions, fractions, strokes, boxes, options), options, trust)


def _read_free_shapes(strokes: Strokes, boxes: list[Box], options: Options) -> Reading:
    """A ring or a bar may be part of a taught symbol, and a flat stroke may be all of one."""
    reaches = [max(box.height, 0.75 * box.width) / 2 for box in boxes]
    boxes = [box._replace(top=box.y - up, bottom=box.y + up) for box, up in zip(boxes, reaches, strict=True)]
    lines = join_touching(find_lines(boxes, [], partial(_is_one_symbol, strokes, options)), boxes)
    return _reading(lines, partial(_read_together, strokes, options), options)


def _reading(
    lines: list[list[int]], read: Callable[[list[int]], list[Slot]], options: Options, trust: float = 1
) -> Reading:
    if options.grammar.length == 1 and len(lines) > 1:
        lines = [[stroke for line in lines for stroke in line]]
    elif options.grammar.length and len(lines) > 1:
        trust = 0
    return make_reading([read_line(read(line), options.grammar, trust) for line in lines])


def _is_one_symbol(strokes: Strokes, options: Options, stack: list[int]) -> bool:
    found = [slot for slot in _read_together(strokes, options, stack) if slot.label != NOTHING]
    return len(found) == 1 and _legibility(found) > 0.5


def _read_together(strokes: Strokes, options: Options, members: list[int]) -> list[Slot]:
    ink = [strokes[stroke] for stroke in sorted(members)]
    return _remembered(ink, ink, options)


def _with_fractions(
    fractions: list[Fraction], strokes: Strokes, boxes: list[Box], options: Options, line: list[int]
) -> list[Slot]:
    """Numerators, denominators and what lies between fractions are each read at their full size."""

    def read(members: list[int]) -> list[Slot]:
        return _line([strokes[stroke] for stroke in sorted(members)], options) if members else []

    own = sorted((one for one in fractions if one.bar in line), key=lambda one: boxes[one.bar].x)
    slots, rest = list[Slot](), set(line).difference(*(one.strokes for one in own))
    for fraction in own:
        before = {stroke for stroke in rest if boxes[stroke].x < boxes[fraction.bar].x}
        slots += read(list(before))
        rest -= before
        box = enclose(boxes[stroke] for stroke in fraction.strokes)
        slots += unstack(
            slots,
            Slot({FRACTION: 1.0}, box, box),
            read(fraction.above),
            boxes[fraction.bar],
            read(fraction.below),
        )
    return slots + read(list(rest))


def _line(strokes: Strokes, options: Options) -> list[Slot]:
    """A sloping line may be turned as a whole, or be upright digits that climb: the surest reading stands."""
    readings = [_stretches(strokes, strokes, options)]
    if len(strokes) > 2 and abs(slope := slope_of(boxes_of(strokes))) > _LEVEL:
        for matrix in (np.array([[1, -slope], [slope, 1]]), np.array([[1, -slope], [0, 1]])):
            if _legibility(readings[-1]) < _SURE:
                readings.append(_stretches(strokes, [stroke @ matrix for stroke in strokes], options))
    return max(readings, key=_legibility) if readings[1:] else readings[0]


def _legibility(slots: list[Slot]) -> float:
    """The probability of the likeliest text. Steps up can be read as exponents, so those count for less."""
    weights = {OTHER: 0, "^": 0.5}
    return math.prod(
        max(chance * weights.get(label, 1) for label, chance in slot.chances.items()) for slot in slots
    )


def _stretches(strokes: Strokes, level: Strokes, options: Options) -> list[Slot]:
    """A cascade: the tiny network answers for the plain symbols, and the line network reads what is left."""
    row = Row(boxes_of(level))
    plain = {}
    for index in row.clear_groups() if options.is_usual and level is strokes else []:
        ink = [strokes[stroke] for stroke in sorted(row.groups[index])]
        slot = recall(options.classifier, _fingerprint(ink), partial(plain_symbol, ink))
        # A stem may be a slash or a bracket, which only its neighbours can tell.
        if slot and slot.label != "1" and (row.is_full(index) or not slot.label.isdigit()):
            plain[index] = slot
    parts = [(slot.box.x, [slot]) for slot in plain.values()]
    is_roman = options.grammar.alphabet == "roman"  # a numeral is short, and needs all its context
    for members, left, right in row.stretches(plain, only_at_spaces=is_roman):
        ink = [strokes[stroke] for stroke in members]
        slots = _remembered(ink, ink if level is strokes else [level[stroke] for stroke in members], options)
        parts.append((left, [slot for slot in slots if left <= slot.box.x < right]))
    return [slot for _, slots in sorted(parts, key=itemgetter(0)) for slot in slots]


def _remembered(strokes: Strokes, level: Strokes, options: Options) -> list[Slot]:
    key = _fingerprint(level), options.grammar.alphabet, options.grammar.length == 1, options.is_chosen
    return recall(options.classifier, key, partial(read_strokes, strokes, level, options))


def _fingerprint(strokes: Strokes) -> tuple[tuple[int, bytes], ...]:
    """Hashes are 32 bits wide in Pyodide; the first points keep two that collide apart."""
    return tuple([(hash(stroke.tobytes()), stroke[0].tobytes()) for stroke in strokes])
