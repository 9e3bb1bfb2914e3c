"""Read the strokes of one stretch of a line as named slots."""

from bisect import insort

import numpy as np

from inkdigit.glyph.normalise import from_drawings
from inkdigit.grammar.levels import with_levels
from inkdigit.ink.draw import Framing
from inkdigit.ink.ownership import Part, assign
from inkdigit.line.classes import OTHER
from inkdigit.line.network import read_strips
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Box, Strokes, box_of
from inkdigit.pipeline.naming import as_chances, name
from inkdigit.pipeline.options import Options

_SURE_OF_A_WHOLE, _WIDEST = 0.9, 2.5


def read_strokes(strokes: Strokes, level: Strokes, options: Options) -> list[Slot]:
    """`level` is the same strokes, moved so that the line runs level."""
    return _owned(_boxed(level), strokes, level, options)


def _boxed(strokes: Strokes) -> list[Slot]:
    """The line network's slots, in the strokes' coordinates."""
    framing = Framing(strokes)
    [slots] = read_strips([framing.draw], "drawn")
    return [Slot(slot.chances, box := framing.undo(slot.box), box) for slot in slots]


def _owned(slots: list[Slot], strokes: Strokes, level: Strokes, options: Options) -> list[Slot]:
    """Fit each slot to its own ink, and name it. No ink is dropped in silence."""
    places = [place for place, slot in enumerate(slots) if slot.presence > 0.5 and slot.label != "^"]
    owned = assign(level, [slots[place].box for place in places], [slots[place].label for place in places])
    parts, strays = dict(zip(places, owned.parts, strict=True)), list(owned.strays)
    _mend(slots, parts, strays, level, options)
    inks = {place: [level[one][points] for one, points in own] for place, own in parts.items() if own}
    for place, own in parts.items():
        if own:
            source = box_of(np.concatenate([strokes[one][points] for one, points in own]))
            slots[place] = Slot(
                slots[place].chances,
                source if level is strokes else box_of(np.concatenate(inks[place])),
                source,
            )
        elif slots[place].label in (".", ","):  # a point is a stroke of its own, not the tail of a 7
            slots[place] = slots[place]._replace(chances={NOTHING: 1.0})
    slots = name(slots, inks, lambda asked: from_drawings([inks[place] for place in asked]), options, "drawn")

    # The network's faint points give way to the taps themselves.
    line = [slot for slot in slots if not (owned.dots and slot.label == NOTHING and "." in slot.chances)]
    for stroke in (*owned.dots, *strays):
        box = box_of(level[stroke])
        is_part = any(_are_close(box, slots[place].box) for place in inks)
        chances = (
            {"," if box.height > 0.15 * max(slot.box.height for slot in slots) else ".": 0.6, NOTHING: 0.4}
            if stroke in owned.dots
            else {OTHER: 0.4, NOTHING: 0.6}
            if is_part
            else {OTHER: 1.0}
        )
        insort(line, Slot(chances, box, box_of(strokes[stroke])), key=lambda slot: slot.box.x)
    return with_levels(line, options.grammar)


def _mend(
    slots: list[Slot], parts: dict[int, list[Part]], strays: list[int], level: Strokes, options: Options
) -> None:
    """Where the boxes cut a stroke or leave one over, the glyph classifier may know the whole."""
    groups: list[tuple[list[int], set[int]]] = []
    for place, own in parts.items():
        ink = {stroke for stroke, _ in own} | {
            one for one in strays if _are_close(box_of(level[one]), slots[place].box)
        }
        if groups and (ink & groups[-1][1] or (not ink and slots[place].label.isalnum())):
            groups[-1][0].append(place)
            groups[-1][1].update(ink)
        elif ink:
            groups.append(([place], ink))
    groups = [(places, ink) for places, ink in groups if len(places) > 1 or not ink.isdisjoint(strays)]
    if not groups:
        return
    glyphs = from_drawings([[level[stroke] for stroke in sorted(ink)] for _, ink in groups])
    for (places, ink), row in zip(groups, options.classifier.probabilities(glyphs), strict=True):
        whole = slots[places[0]]._replace(chances=as_chances(row, options))
        box = box_of(np.concatenate([level[stroke] for stroke in ink]))
        if (
            len(whole.label) == 1
            and box.width < _WIDEST * box.height
            and whole.chances[whole.label] > _SURE_OF_A_WHOLE
        ):
            for place in places:
                slots[place], parts[place] = slots[place]._replace(chances={NOTHING: 1.0}), []
            slots[places[0]], parts[places[0]] = whole, [(stroke, slice(None)) for stroke in sorted(ink)]
            strays[:] = [stroke for stroke in strays if stroke not in ink]


def _are_close(stroke: Box, symbol: Box) -> bool:
    return max(stroke.left - symbol.right, symbol.left - stroke.right) < 0.2 * symbol.height
