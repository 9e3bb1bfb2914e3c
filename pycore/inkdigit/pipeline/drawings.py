"""Strokes to a Reading: find its rings, fractions and lines, and read each line."""

from collections.abc import Callable
from functools import partial

from inkdigit.grammar.numbers import make_reading, read_line
from inkdigit.grammar.stacked import unstack
from inkdigit.ink.fractions import Fraction, find_fractions
from inkdigit.ink.lines import find_lines
from inkdigit.ink.lone import plain_symbol
from inkdigit.ink.rings import find_rings
from inkdigit.line.classes import FRACTION, OTHER
from inkdigit.line.slots import Slot
from inkdigit.nn.arrays import Box, Strokes, boxes_of, enclose
from inkdigit.pipeline.drawn_line import is_one_symbol, read_drawn_line, read_together
from inkdigit.pipeline.options import Options
from inkdigit.reading import Reading


def read_drawing(strokes: Strokes, options: Options) -> Reading:
    grammar = options.grammar
    if not strokes:
        return make_reading([])
    if options.is_usual and (slot := plain_symbol(strokes)):
        return make_reading([read_line([slot], grammar)])
    boxes = boxes_of(strokes)
    if grammar.free_labels:
        from inkdigit.pipeline.taught.drawings import read_taught_line, taught_lines

        return _reading(
            taught_lines(strokes, boxes, options), partial(read_taught_line, strokes, options), options
        )
    rings = find_rings(strokes, boxes)
    kept = [stroke for stroke in range(len(strokes)) if stroke not in rings]
    inner = partial(_read_numbers, [strokes[one] for one in kept], [boxes[one] for one in kept], options)
    reading = inner()
    # Sticks and circles in a ring may be a face or a clock.
    if rings and set(reading["text"]) <= set("01I \n"):
        slots = read_together(strokes, strokes, options)
        return inner(1 - max((slot.chances.get(OTHER, 0) for slot in slots), default=0) ** 3)
    return reading


def _read_numbers(strokes: Strokes, boxes: list[Box], options: Options, trust: float = 1) -> Reading:
    def is_one(stack: list[int]) -> bool:
        ink = [strokes[stroke] for stroke in sorted(stack)]
        return is_one_symbol(read_together(ink, ink, options))

    fractions = find_fractions(boxes) if options.grammar.has_signs else []
    lines = find_lines(boxes, [one.strokes for one in fractions], is_one)
    return _reading(lines, partial(_with_fractions, fractions, strokes, boxes, options), options, trust)


def _reading(
    lines: list[list[int]], read: Callable[[list[int]], list[Slot]], options: Options, trust: float = 1
) -> Reading:
    if options.grammar.length == 1 and len(lines) > 1:
        lines = [[stroke for line in lines for stroke in line]]
    elif options.grammar.length and len(lines) > 1:
        trust = 0
    return make_reading([read_line(read(line), options.grammar, trust) for line in lines])


def _with_fractions(
    fractions: list[Fraction], strokes: Strokes, boxes: list[Box], options: Options, line: list[int]
) -> list[Slot]:
    """Numerators, denominators and what lies between fractions are each read at their full size."""

    def read(members: list[int]) -> list[Slot]:
        order = sorted(members)
        ink, places = [strokes[stroke] for stroke in order], [boxes[stroke] for stroke in order]
        return read_drawn_line(ink, places, options) if members else []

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
