"""Name the symbols of a picture with a taught set."""

from typing import Any

import numpy as np

from inkdigit.glyph.normalise import from_pixels
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Array, Box, enclose_each
from inkdigit.picture.cutout import INKED, Cutout
from inkdigit.picture.symbols import symbol_ink
from inkdigit.pipeline.naming import name
from inkdigit.pipeline.options import Options
from inkdigit.pipeline.taught.search import with_taught


def name_taught_run(slots: list[Slot], cutout: Cutout, options: Options) -> list[Slot]:
    def of_slots(places: list[int]) -> Array:
        return _glyphs(cutout, [slots[place].box for place in places])

    def of_groups(groups: list[list[int]]) -> Array:
        return _glyphs(cutout, enclose_each(pieces, groups))

    is_alone = options.grammar.alphabet == "symbols"
    named = [] if is_alone else name(slots, range(len(slots)), of_slots, options, "pictured")
    if not options.grammar.free_labels:
        return named
    pieces, kept = _pieces(cutout), [slot for slot in named if slot.label != NOTHING]
    return with_taught(kept, pieces, of_groups, options) if pieces else []


def _glyphs(cutout: Cutout, boxes: list[Box]) -> Array:
    """Cut from the page, so that a symbol that has been taught is the very same glyph again."""
    sources = (source for _, source in cutout.placed(boxes))
    return np.array([from_pixels(symbol_ink(cutout.page, box, cutout.view.rotation)) for box in sources])


def _pieces(cutout: Cutout) -> list[Box]:
    """The stretches of a strip's columns that have ink."""
    inked: Any = cutout.ink > INKED
    edges = np.diff(inked.any(axis=0), prepend=False, append=False).nonzero()[0].reshape(-1, 2).tolist()
    return [
        Box(left, int(rows[0]), right, int(rows[-1]) + 1)
        for left, right in edges
        for rows in [inked[:, left:right].any(axis=1).nonzero()[0]]
    ]
