"""A raised digit starts an exponent."""

import math

from inkdigit.line.slots import NOTHING, Slot

_RAISED, _VAGUENESS = 0.47, 0.05  # how far above the base's foot, in heights of the base


def with_powers(slots: list[Slot]) -> list[Slot]:
    """One "^" before each exponent, as likely as the network or the boxes make it, whichever is surer."""
    line: list[Slot] = []
    base, said = None, 0.0
    for slot in slots:
        if slot.chances.get("^", 0) > slot.presence / 2:
            said = max(said, slot.chances["^"])
            continue
        if slot.label != NOTHING:
            if (
                base
                and (base.label.isdigit() or base.label in ("I", ")", "C"))
                and (slot.label.isdigit() or slot.label in ("I", "-"))
            ):
                rise = (base.box.bottom - slot.box.bottom) / (base.box.height or 1)
                is_small_zero = slot.label == "0" and slot.box.top > base.box.top - 0.2 * base.box.height
                seen = 0.5 + 0.5 * math.tanh((rise - _RAISED) / _VAGUENESS)
                chance = (
                    said * (rise > _RAISED / 2)
                    if is_small_zero or slot.label == "-"
                    else max(said * (rise > _RAISED / 2), seen)
                )
                if chance > 0.01:
                    box, source = (one._replace(right=one.left) for one in (slot.box, slot.source_box))
                    line.append(Slot({"^": chance, NOTHING: 1 - chance}, box, source))
            base, said = slot, 0.0
        line.append(slot)
    return line
