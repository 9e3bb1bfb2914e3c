"""Bars and blots make one shape of a short Roman numeral, so the glyph classifier also knows I to X as wholes."""

import math

from inkdigit.glyph.classifier import OTHER
from inkdigit.glyph.normalise import from_pixels
from inkdigit.line.classes import ROMAN_WIDENING
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Array, Box
from inkdigit.pipeline.naming import as_chances
from inkdigit.pipeline.options import Options

_WIDEST = 3.2  # in heights


def with_whole_numeral(slots: list[Slot], ink: Array, options: Options) -> list[Slot]:
    """The two answers are mixed evenly. `ink` is that of the slots' strip before it was widened."""
    rows, columns = (ink > 0.25).nonzero()
    if not len(rows) or columns.max() - columns.min() > _WIDEST * (rows.max() - rows.min()):
        return slots
    whole = as_chances(options.classifier.probabilities(from_pixels(ink)[None])[0], options)
    whole.pop(OTHER, None)
    slots = [slot._replace(chances=options.grammar.expect(slot.chances)) for slot in slots]
    text, chance = (
        "".join(slot.label for slot in slots),
        math.prod(max(slot.chances.values()) for slot in slots),
    )
    rival = max(whole, key=whole.__getitem__)
    if whole[rival] < 0.5 or (rival == text and whole[rival] < chance):
        return slots
    if rival != text and chance + whole.get(text, 0) > whole[rival] + 0.25:
        first = next(slot for slot in slots if slot.label != NOTHING) if text else None
        return [_doubted(slot, whole[rival] / 2) if slot is first else slot for slot in slots]
    sure = whole[rival] if rival == text else whole[rival] * (1 - chance / 2)
    left, right = float(columns.min()) * ROMAN_WIDENING, float(columns.max() + 1) * ROMAN_WIDENING
    edges = [left + (right - left) * index / len(rival) for index in range(len(rival) + 1)]
    boxes = (
        [slot.box for slot in slots if slot.label != NOTHING]
        if rival == text
        else [
            Box(edges[index], float(rows.min()), edges[index + 1], float(rows.max() + 1))
            for index in range(len(rival))
        ]
    )
    return [
        _doubted(Slot({letter: 1.0}, box, box), 1 - sure if index == len(rival) - 1 else 0)
        for index, (letter, box) in enumerate(zip(rival, boxes, strict=True))
    ]


def _doubted(slot: Slot, doubt: float) -> Slot:
    chances = {label: chance * (1 - doubt) for label, chance in slot.chances.items()}
    return slot._replace(chances=chances | {OTHER: chances.get(OTHER, 0) + doubt})
