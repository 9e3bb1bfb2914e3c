"""Read the strokes of one stretch of a line as named slots."""

from bisect import insort

import numpy as np

from inkdigit.glyph.normalise import from_drawings
from inkdigit.grammar.powers import with_powers
from inkdigit.ink.draw import Framing
from inkdigit.ink.ownership import assign
from inkdigit.line.classes import OTHER
from inkdigit.line.network import read_strips
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Array, Strokes, box_of, boxes_of
from inkdigit.pipeline.naming import name
from inkdigit.pipeline.options import Options


def read_strokes(strokes: Strokes, level: Strokes, options: Options) -> list[Slot]:
    """`level` is the same strokes, moved so that the line runs level."""
    slots = [] if options.grammar.alphabet == "symbols" else _owned(_boxed(level), strokes, level, options)
    if not options.grammar.free_labels:
        return slots
    from inkdigit.pipeline.symbols import with_taught

    def glyphs(groups: list[list[int]]) -> Array:
        return from_drawings([[level[stroke] for stroke in sorted(group)] for group in groups])

    return with_taught(slots, boxes_of(level), glyphs, options)


def _boxed(strokes: Strokes) -> list[Slot]:
    """The line network's slots, in the strokes' coordinates."""
    framing = Framing(strokes)
    [slots] = read_strips([framing.draw], "drawn")
    return [Slot(slot.chances, box := framing.undo(slot.box), box) for slot in slots]


def _owned(slots: list[Slot], strokes: Strokes, level: Strokes, options: Options) -> list[Slot]:
    """Fit each slot to its own ink, and name it. No ink is dropped in silence."""
    places = [place for place, slot in enumerate(slots) if slot.presence > 0.5 and slot.label != "^"]
    owned = assign(level, [slots[place].box for place in places], [slots[place].label for place in places])
    inks: dict[int, tuple[Strokes, Strokes]] = {}
    for place, parts in zip(places, owned.parts, strict=True):
        if parts:
            inks[place] = (
                [strokes[one][points] for one, points in parts],
                [level[one][points] for one, points in parts],
            )
            source, box = (box_of(np.concatenate(ink)) for ink in inks[place])
            slots[place] = Slot(slots[place].chances, box, source)
        elif slots[place].label in (".", ","):  # a point is a stroke of its own, not the tail of a 7
            slots[place] = slots[place]._replace(chances={NOTHING: 1.0})
    slots = name(
        slots, list(inks), lambda asked: from_drawings([inks[place][1] for place in asked]), options, "drawn"
    )

    # The network's faint points give way to the taps themselves.
    line = [slot for slot in slots if not (owned.dots and slot.label == NOTHING and "." in slot.chances)]
    for left_over, chances in ((owned.dots, {".": 0.6, NOTHING: 0.4}), (owned.strays, {OTHER: 1.0})):
        for stroke in left_over:
            insort(
                line,
                Slot(chances, box_of(level[stroke]), box_of(strokes[stroke])),
                key=lambda slot: slot.box.x,
            )
    return with_powers(line) if options.grammar.has_signs else line
