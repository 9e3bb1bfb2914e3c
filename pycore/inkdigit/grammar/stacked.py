"""Write a stacked fraction on one line."""

from inkdigit.grammar.spacing import inkless
from inkdigit.line.classes import FRACTION, OTHER
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Box


def unstack(before: list[Slot], fraction: Slot, above: list[Slot], bar: Box, below: list[Slot]) -> list[Slot]:
    """A fraction's slots, given those `before` it on its line and the source box of its bar."""
    if not all(any(slot.label != NOTHING for slot in part) for part in (above, below)):
        return [fraction]
    sure = fraction.chances[FRACTION]
    slash = Slot({"/": sure, OTHER: 1 - sure}, fraction.box, bar, stacked=True)
    slots = [slot._replace(box=fraction.box) for slot in (*_bracketed(above), slash, *_bracketed(below))]
    last = next((slot for slot in reversed(before) if slot.label != NOTHING), None)
    is_mixed = last and last.label.isdigit() and fraction.box.left - last.box.right < last.box.height
    return [inkless(" ", slots[0]), *slots] if is_mixed else slots


def _bracketed(slots: list[Slot]) -> list[Slot]:
    labels = "".join(slot.label for slot in slots)
    if set(labels[1:]).isdisjoint("+-×÷/"):
        return slots
    last = slots[-1]
    end = last._replace(source_box=last.source_box._replace(left=last.source_box.right))
    return [inkless("(", slots[0]), *slots, inkless(")", end)]
