"""Bars and blots make one shape of a short Roman numeral, so the classifier knows I to X as wholes."""

from itertools import pairwise

import numpy as np

from inkdigit.glyph.classifier import OTHER
from inkdigit.glyph.normalise import from_pixels
from inkdigit.grammar.search import choose
from inkdigit.grammar.values import roman_value
from inkdigit.line.classes import ROMAN_WIDENING
from inkdigit.line.network import calibration
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.cutout import INKED
from inkdigit.pipeline.naming import as_chances
from inkdigit.pipeline.options import Options

_WIDEST = 3.2  # in heights


def with_whole_numeral(slots: list[Slot], ink: Array, options: Options) -> list[Slot]:
    """A mixture of the two networks' answers. `ink` is that of the slots' strip before it was widened."""
    rows, columns = (ink > INKED).nonzero()
    if not len(rows) or columns.max() - columns.min() > _WIDEST * (rows.max() - rows.min()):
        return slots
    whole = as_chances(options.classifier.probabilities(from_pixels(ink)[None])[0], options)
    expected = [slot._replace(chances=options.grammar.expect(slot.chances)) for slot in slots]
    labels, chance, _ = choose([slot.chances for slot in expected], options.grammar)
    text, weight = "".join(labels), calibration("pictured")["numeral_weight"]
    if not roman_value(text):
        chance = 0
    elif text not in whole:  # the classifier has no say on a numeral past X
        weight *= 1 - chance
    mixture = {numeral: weight * share for numeral, share in whole.items() if numeral != OTHER}
    mixture[text] = mixture.get(text, 0) + (1 - weight * (1 - whole.get(OTHER, 0))) * chance
    best = max(mixture, key=mixture.__getitem__)
    if best == text:
        boxes = [slot.box for slot, label in zip(slots, labels, strict=True) if label != NOTHING]
    elif whole[best] > whole.get(OTHER, 0):
        edges = np.linspace(columns.min(), columns.max() + 1, len(best) + 1) * ROMAN_WIDENING
        boxes = [
            Box(left, int(rows.min()), right, int(rows.max()) + 1) for left, right in pairwise(edges.tolist())
        ]
    else:
        return slots
    return _spelt(best, boxes, mixture[best])


def _spelt(text: str, boxes: list[Box], chance: float) -> list[Slot]:
    """Letters that share the probability of their text evenly."""
    each = chance ** (1 / len(text))
    return [Slot({letter: each, OTHER: 1 - each}, box, box) for letter, box in zip(text, boxes, strict=True)]
