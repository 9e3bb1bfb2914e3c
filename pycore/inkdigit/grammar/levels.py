"""What a symbol's level says: whether it is a slash or an exponent."""

import math

from inkdigit.grammar.alphabets import Grammar
from inkdigit.line.slots import NOTHING, Slot

_RAISED, _VAGUENESS = 0.53, 0.05  # how far above the base's foot, in heights of the base
_LEANING, _OUTREACHING, _SLASH_ODDS = 0.26, 1.06, 10


def with_levels(slots: list[Slot], grammar: Grammar) -> list[Slot]:
    return _with_powers(_with_slashes(slots)) if grammar.has_signs else slots


def _with_slashes(slots: list[Slot]) -> list[Slot]:
    """Between two symbols, a slash leans and outreaches all but brackets, and a 1 does neither."""
    slots, places = list(slots), [place for place, slot in enumerate(slots) if slot.label != NOTHING]
    for before, place, after in zip(places, places[1:], places[2:], strict=False):
        chances, box = slots[place].chances, slots[place].box
        slash, stem = chances.get("/", 0), chances.get("1", 0)
        if slash and stem:
            beside = [slots[one].box.height for one in (before, after) if slots[one].label not in "()"]
            reach = box.height / (max(beside, default=box.height) or 1)
            leans = box.width > _LEANING * box.height
            odds = slash / stem * _SLASH_ODDS ** (leans + (reach > _OUTREACHING) - 1)
            share = odds / (1 + odds)
            slots[place] = slots[place]._replace(
                chances=chances | {"/": (slash + stem) * share, "1": (slash + stem) * (1 - share)}
            )
    return slots


def _with_powers(slots: list[Slot]) -> list[Slot]:
    """One "^" before each exponent, as likely as the network or the boxes make it, whichever is surer."""
    line: list[Slot] = []
    base, said = None, 0.0
    for slot in slots:
        if slot.chances.get("^", 0) > slot.presence / 2:
            said = max(said, slot.chances["^"])
            continue
        if slot.label != NOTHING:
            if base and (chance := _power_chance(base, slot, said)) > 0.01:
                box, source = (one._replace(right=one.left) for one in (slot.box, slot.source_box))
                line.append(Slot({"^": chance, NOTHING: 1 - chance}, box, source))
            base, said = slot, 0.0
        line.append(slot)
    return line


def _power_chance(base: Slot, slot: Slot, said: float) -> float:
    if not (base.label.isalnum() or base.label == ")") or not (slot.label.isalnum() or slot.label == "-"):
        return 0
    height = base.box.height or 1
    rise, smallness = (base.box.bottom - slot.box.bottom) / height, max(1 - slot.box.height / height, 0)
    said *= rise > _RAISED / 2
    if slot.label == "-" or (slot.label == "0" and slot.box.top > base.box.top - 0.2 * height):
        return said  # a minus and the small zeros of an amount often float
    return max(said, 0.5 + 0.5 * math.tanh((rise - _RAISED + smallness / 4) / _VAGUENESS))
