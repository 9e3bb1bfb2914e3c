"""Bars and blots make one shape of a short Roman numeral, so the classifier knows I to X as wholes."""

import math

from inkdigit.glyph.classifier import OTHER
from inkdigit.glyph.normalise import from_pixels
from inkdigit.grammar.values import roman_value
from inkdigit.line.classes import ROMAN_WIDENING
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.cutout import INKED
from inkdigit.pipeline.naming import as_chances
from inkdigit.pipeline.options import Options

_WIDEST = 3.2  # in heights


def with_whole_numeral(slots: list[Slot], ink: Array, options: Options) -> list[Slot]:
    """The surer of the two answers. `ink` is that of the slots' strip before it was widened."""
    rows, columns = (ink > INKED).nonzero()
    if not len(rows) or columns.max() - columns.min() > _WIDEST * (rows.max() - rows.min()):
        return slots
    whole = as_chances(options.classifier.probabilities(from_pixels(ink)[None])[0], options)
    rival, rivals_chance = max((whole | {OTHER: 0}).items(), key=lambda item: item[1])
    slots = [slot._replace(chances=options.grammar.expect(slot.chances)) for slot in slots]
    letters = [slot for slot in slots if slot.label != NOTHING]
    text, chance = (
        "".join(slot.label for slot in letters),
        math.prod(max(slot.chances.values()) for slot in slots),
    )
    if rivals_chance < 0.5 or (text not in whole and roman_value(text) and chance > 0.9):  # a numeral past X
        return slots
    if rival == text:
        return _spelt(text, [slot.box for slot in letters], 1 - (1 - chance) * (1 - rivals_chance))
    if letters and chance + whole.get(text, 0) > rivals_chance + 0.25:
        return _spelt(text, [slot.box for slot in letters], chance * (1 - rivals_chance / 2))
    left, step = (
        columns.min() * ROMAN_WIDENING,
        (columns.max() + 1 - columns.min()) * ROMAN_WIDENING / len(rival),
    )
    boxes = [
        Box(*map(float, (left + index * step, rows.min(), left + (index + 1) * step, rows.max() + 1)))
        for index in range(len(rival))
    ]
    return _spelt(rival, boxes, rivals_chance * (1 - chance / 2 * bool(letters)))


def _spelt(text: str, boxes: list[Box], chance: float) -> list[Slot]:
    """Letters that share the probability of their text evenly."""
    each = chance ** (1 / len(text))
    return [Slot({letter: each, OTHER: 1 - each}, box, box) for letter, box in zip(text, boxes, strict=True)]
