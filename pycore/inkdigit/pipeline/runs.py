"""Read the runs of writing in a picture as named slots."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from inkdigit.glyph.normalise import from_pixels
from inkdigit.grammar.levels import with_levels
from inkdigit.grammar.stacked import unstack
from inkdigit.line.classes import FRACTION, HEIGHT, ROMAN_WIDENING
from inkdigit.line.network import read_strips
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Array, Box, enclose
from inkdigit.picture.curves import Curve
from inkdigit.picture.page import Page, View
from inkdigit.picture.straighten import Run, cut
from inkdigit.picture.symbols import symbol_ink
from inkdigit.pipeline.naming import name
from inkdigit.pipeline.numerals import with_whole_numeral
from inkdigit.pipeline.options import Options

_INKED = 0.25
_Glyphs = Callable[[list[Box]], Array]
"""The glyphs in some boxes of a strip."""


def read_runs(
    page: Page, view: View, runs: list[Run], options: Options, *, is_part: bool = False
) -> list[list[Slot]]:
    """The slots of each run. Their level boxes are in the view's pixels."""
    if options.grammar.alphabet == "roman":
        runs = [run._replace(widening=ROMAN_WIDENING) for run in runs]
    cutters = [cache(partial(cut, page, view, run)) for run in runs]
    lines = []
    for run, cutter, slots in zip(runs, cutters, read_strips(cutters, "pictured"), strict=True):
        place = partial(_placed, page, view, run)
        glyphs = partial(_as_examples, page, view, run) if options.adapter else partial(_glyphs, cutter)
        slots = name(slots, range(len(slots)), partial(_glyphs_at, glyphs, slots), options, "pictured")
        if options.grammar.alphabet == "roman" and not options.adapter:
            slots = with_whole_numeral(slots, _ink(cut(page, view, run._replace(widening=1))), options)
        if options.grammar.free_labels:
            slots = _with_taught(slots, cutter(), glyphs, options)
        slots, line = with_levels(slots, options.grammar), list[Slot]()
        for slot, (level, source) in zip(slots, place([slot.box for slot in slots]), strict=True):
            placed = slot._replace(box=level, source_box=source)
            if slot.label == FRACTION and not is_part:
                above, below = read_runs(page, view, _halves(run, slot), options, is_part=True)
                [(_, bar)] = place([slot.box._replace(top=slot.bar - 0.5, bottom=slot.bar + 0.5)])
                line += unstack(line, placed, above, bar, below)
            else:
                line.append(placed)
        lines.append(line)
    return lines


def _placed(page: Page, view: View, run: Run, boxes: list[Box]) -> list[tuple[Box, Box]]:
    """For each box of a strip, where it is in the view, as if the run were level, and in the source."""
    sides = np.array(boxes).reshape(-1, 4)
    corners = view.origin + run.place(sides[:, [0, 2, 0, 2]], sides[:, [1, 1, 3, 3]]) * view.unit
    ends = run.place(sides[:, ::2], np.array(HEIGHT / 2)).real
    return [
        (Box(start, box.top * run.scale, end, box.bottom * run.scale), page.in_source(points))
        for box, (start, end), points in zip(boxes, ends.tolist(), corners.tolist(), strict=True)
    ]


def _halves(run: Run, fraction: Slot) -> list[Run]:
    """The numerator and the denominator."""
    box, halves = fraction.box, []
    for top, bottom in ((box.top, fraction.bar - 1.5), (fraction.bar + 1.5, box.bottom)):
        start, end = run.place(
            np.array([box.left - 2, box.right + 2]), np.full(2, (top + bottom) / 2)
        ).tolist()
        middle = Curve(start.real, end.real, (start.imag + end.imag) / 2, run.middle.slope, 0)
        halves.append(
            run._replace(
                middle=middle, left=start.real, right=end.real, height=max(bottom - top, 5) * run.scale
            )
        )
    return halves


def _ink(strip: Array) -> Array:
    """Without the paper's grain, and without the rules that run all along the strip."""
    ink = strip[..., 0]
    rules = np.sort(ink, axis=1)[:, ink.shape[1] // 12, None].clip(0)
    result: Array = (np.where(ink > rules + 0.15, ink, 0) - 0.15).clip(0, 0.85)
    return result


def _glyphs_at(glyphs: _Glyphs, slots: list[Slot], places: list[int]) -> Array:
    return glyphs([slots[place].box for place in places])


def _glyphs(strip: Callable[[], Array], boxes: list[Box]) -> Array:
    ink = _ink(strip())
    rows = [slice(max(int(box.top - 1.5), 0), int(box.bottom + 2.5)) for box in boxes]
    columns = [slice(max(round(box.left - 0.7), 0), round(box.right + 0.7)) for box in boxes]
    return np.array([from_pixels(ink[window]) for window in zip(rows, columns, strict=True)])


def _as_examples(page: Page, view: View, run: Run, boxes: list[Box]) -> Array:
    """Cut from the page, so that a symbol that has been taught is the very same glyph again."""
    sources = (source for _, source in _placed(page, view, run, boxes))
    return np.array([from_pixels(symbol_ink(page, source, view.rotation)) for source in sources])


def _with_taught(slots: list[Slot], strip: Array, glyphs: _Glyphs, options: Options) -> list[Slot]:
    """The pieces of a picture are the stretches of columns that have ink."""
    from inkdigit.pipeline.symbols import with_taught

    inked: Any = _ink(strip) > _INKED
    edges = np.diff(inked.any(axis=0), prepend=False, append=False).nonzero()[0].reshape(-1, 2).tolist()
    pieces = [
        Box(left, int(rows[0]), right, int(rows[-1]) + 1)
        for left, right in edges
        for rows in [inked[:, left:right].any(axis=1).nonzero()[0]]
    ]

    def of_groups(groups: list[list[int]]) -> Array:
        return glyphs([enclose(pieces[piece] for piece in group) for group in groups])

    kept = [slot for slot in slots if options.grammar.alphabet != "symbols" and slot.label != NOTHING]
    return with_taught(kept, pieces, of_groups, options) if pieces else []
