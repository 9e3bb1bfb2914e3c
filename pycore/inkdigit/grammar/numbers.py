"""From a line's slots to Numbers, and from those to a Reading. What is "sure" is decided here."""

import math
from collections.abc import Sequence
from operator import itemgetter

from inkdigit.grammar.alphabets import UNKNOWN, Grammar
from inkdigit.grammar.maths import holds
from inkdigit.grammar.search import choose
from inkdigit.grammar.spacing import split
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Box, enclose
from inkdigit.reading import Alternative, Cell, Number, Reading, Symbol

SURE = 0.8
"""The confidence from which a symbol is "ok". A number needs as much for every `_SHORT` symbols."""

_SHORT = 6
_ALTERNATIVES = 3
_WORTH_A_GUESS = 0.02
_ILL_FORMED = 0.25  # the most confidence that a text outside the grammar is given


def read_line(slots: list[Slot], grammar: Grammar, trust: float = 1.0) -> list[Number]:
    """`trust` is the probability that the slots are writing at all, and all of it."""
    slots = [slot._replace(chances=grammar.expect(slot.chances)) for slot in slots]
    parts = (
        [(slots, 1.0)]
        if grammar.length
        else split(slots, has_signs=grammar.has_signs, is_math=grammar.alphabet == "math")
    )
    numbers = (make_number(_punctuated(part, grammar), grammar, trust * whole) for part, whole in parts)
    return [number for number in numbers if number]


def make_number(slots: list[Slot], grammar: Grammar, trust: float = 1.0) -> Number | None:
    """The Number of slots whose chances are in the grammar's alphabet; None if they hold nothing."""
    labels, confidence, posteriors = choose([slot.chances for slot in slots], grammar)
    kept = [place for place, label in enumerate(labels) if label != NOTHING]
    if not kept:
        return None
    chances = {place: dict(posteriors[place]) for place in kept}
    for place, label in enumerate(labels):
        if label == NOTHING:  # what may have been left out casts its doubt on the nearest symbol
            nearest = min(kept, key=lambda other: abs(slots[other].box.x - slots[place].box.x))
            chances[nearest][labels[nearest]] *= posteriors[place][NOTHING]
    symbols = [_make_symbol(slots[place], labels[place], chances[place]) for place in kept]
    texts = [symbol["text"] for symbol in symbols]
    for place, symbol in zip(kept, symbols, strict=True):
        if labels[place] == UNKNOWN:
            confidence *= symbol["confidence"]
    confidence *= trust
    is_clear = all(symbol["status"] == "ok" for symbol in symbols)
    if is_clear and confidence < SURE ** max(1, len(symbols) / _SHORT):
        min(symbols, key=itemgetter("confidence"))["status"], is_clear = (
            "unsure",
            False,
        )  # to point at something
    is_accepted, text = grammar.accepts(texts), "".join(texts)
    number = Number(
        status="ok" if is_clear and is_accepted else "unsure",
        text=text,
        value=grammar.value(text) if is_clear and is_accepted else None,
        confidence=round(confidence if is_accepted else confidence * _ILL_FORMED, 4),
        line=0,
        box=public_box(enclose(slots[place].source_box for place in kept)),
        symbols=symbols,
    )
    if is_clear and is_accepted and grammar.alphabet == "math" and (verdict := holds(text)) is not None:
        number["holds"] = verdict
    if is_clear and not is_accepted and grammar == Grammar("digits") and Grammar("math").accepts(texts):
        number["math"] = True
    return number


def make_reading(lines: Sequence[Sequence[Number]]) -> Reading:
    """Number the lines that are not empty, and join them."""
    lines = [line for line in lines if line]
    for index, line in enumerate(lines):
        for number in line:
            number["line"] = index
    numbers = [number for line in lines for number in line]
    if not numbers:
        return Reading(status="empty", text="", value=None, confidence=0.0, numbers=[])
    return Reading(
        status="ok" if all(number["status"] == "ok" for number in numbers) else "unsure",
        text="\n".join(" ".join(number["text"] for number in line) for line in lines),
        value=numbers[0]["value"] if len(numbers) == 1 else None,
        confidence=round(math.prod(number["confidence"] for number in numbers), 4),
        numbers=numbers,
    )


def make_cell(
    numbers: Sequence[Number],
    places: list[int],
    box: list[float],
    *,
    has_words: bool = False,
    trust: float = 1.0,
) -> Cell:
    """The cell that holds the `numbers` at some `places`. `trust` is that of the table's structure there."""
    held = [numbers[place] for place in places]
    confidence = trust * math.prod(number["confidence"] for number in held)
    is_sure = len(held) == 1 and held[0]["status"] == "ok" and trust >= SURE and not has_words
    status = "ok" if is_sure else "unsure"
    if not held and trust >= SURE:
        status = "words" if has_words else "empty"
    text, value = " ".join(number["text"] for number in held), held[0]["value"] if is_sure else None
    return Cell(
        status=status, text=text, value=value, confidence=round(confidence, 4), box=box, numbers=places
    )


def public_box(box: Box) -> list[float]:
    return [box.left, box.top, box.width, box.height]


def _punctuated(slots: list[Slot], grammar: Grammar) -> list[Slot]:
    """Leave out a closing dot, comma or ".-", and do not doubt between two marks that mean the same."""
    slots, labels = list(slots), [slot.label for slot in slots]
    closing = grammar.closing_marks("".join(labels))
    for place in reversed(range(len(slots))):
        slots[place] = _merged(slots[place], closing, NOTHING)
        if slots[place].label != NOTHING:
            break
    for place, slot in enumerate(slots):
        if slot.label in (".", ","):
            after = "".join(labels[place + 1 : place + 12])
            may_group = (
                slot.label == "." and after[:3].isdigit() and len(after) > 2 and not after[3:4].isdigit()
            )
            slots[place] = slot if may_group else _merged(slot, {".", ","}, slot.label)
    return slots


def _merged(slot: Slot, labels: set[str], into: str) -> Slot:
    if labels.isdisjoint(slot.chances):
        return slot
    chances = {label: chance for label, chance in slot.chances.items() if label not in labels}
    chances[into] = chances.get(into, 0) + sum(slot.chances.get(label, 0) for label in labels)
    return slot._replace(chances=chances)


def _make_symbol(slot: Slot, label: str, chances: dict[str, float]) -> Symbol:
    chances.pop(UNKNOWN, None)
    chances.pop(NOTHING, None)
    ranked = sorted(chances.items(), key=itemgetter(1), reverse=True)
    if label not in chances and ranked and ranked[0][1] > _WORTH_A_GUESS:
        label = ranked[0][0]
    confidence = chances.get(label, 0.0)
    others = [Alternative(text=text, confidence=round(chance, 4)) for text, chance in ranked if text != label]
    symbol = Symbol(
        status="ok" if confidence >= SURE else "unsure",
        text="?" if label == UNKNOWN else label,
        confidence=round(confidence, 4),
        box=public_box(slot.source_box),
        alternatives=others[:_ALTERNATIVES],
    )
    if slot.stacked:
        symbol["stacked"] = True
    return symbol
