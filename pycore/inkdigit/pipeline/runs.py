"""Read the runs of writing in a picture as named slots."""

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
from inkdigit.pipeline.naming import name
from inkdigit.pipeline.numerals import with_whole_numeral
from inkdigit.pipeline.options import Options

_INKED = 0.4


def read_runs(
    page: Page, view: View, runs: list[Run], options: Options, *, is_part: bool = False
) -> list[list[Slot]]:
    """The slots of each run. Their level boxes are in the view's pixels."""
    if options.grammar.alphabet == "roman":
        runs = [run._replace(widening=ROMAN_WIDENING) for run in runs]
    cutters = [cache(partial(cut, page, view, run)) for run in runs]
    lines = []
    for run, cutter, slots in zip(runs, cutters, read_strips(cutters, "pictured"), strict=True):
        glyphs = partial(_glyphs, cutter(), [slot.box for slot in slots])
        slots = name(slots, list(range(len(slots))), glyphs, options, "pictured")
        if options.grammar.alphabet == "roman" and not options.adapter:
            slots = with_whole_numeral(slots, _ink(cut(page, view, run._replace(widening=1))), options)
        if options.grammar.free_labels:
            slots = _with_taught(slots, cutter(), options)
        line: list[Slot] = []
        for slot in with_levels(slots, options.grammar):
            placed = _placed(page, view, run, slot)
            if slot.label == FRACTION and not is_part:
                above, below = read_runs(page, view, _halves(run, slot), options, is_part=True)
                bar = _placed(
                    page,
                    view,
                    run,
                    slot._replace(box=slot.box._replace(top=slot.bar - 0.5, bottom=slot.bar + 0.5)),
                )
                line += unstack(line, placed, above, bar.source_box, below)
            else:
                line.append(placed)
        lines.append(line)
    return lines


def _placed(page: Page, view: View, run: Run, slot: Slot) -> Slot:
    left, top, right, bottom = slot.box
    corners = run.place(np.array([left, right, left, right]), np.array([top, top, bottom, bottom]))
    start, end = run.place(np.array([left, right]), np.full(2, HEIGHT / 2)).real.tolist()
    level = Box(start, top * run.scale, end, bottom * run.scale)
    return slot._replace(box=level, source_box=page.in_source((view.origin + corners * view.unit).tolist()))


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


def _glyphs(strip: Array, boxes: list[Box], places: list[int]) -> Array:
    ink = _ink(strip)
    windows = (boxes[place] for place in places)
    return np.array(
        [
            from_pixels(
                ink[
                    max(int(box.top - 1.5), 0) : int(box.bottom + 2.5),
                    max(round(box.left - 0.7), 0) : round(box.right + 0.7),
                ]
            )
            for box in windows
        ]
    )


def _with_taught(slots: list[Slot], strip: Array, options: Options) -> list[Slot]:
    """The pieces of a picture are the stretches of columns that have ink."""
    from inkdigit.pipeline.symbols import with_taught

    inked: Any = _ink(strip) > _INKED - 0.15
    edges = np.diff(inked.any(axis=0), prepend=False, append=False).nonzero()[0].reshape(-1, 2).tolist()
    pieces = [
        Box(left, int(rows[0]), right, int(rows[-1]) + 1)
        for left, right in edges
        for rows in [inked[:, left:right].any(axis=1).nonzero()[0]]
    ]

    def box(group: list[int]) -> Box:
        return enclose(pieces[piece] for piece in group)

    def glyphs(groups: list[list[int]]) -> Array:
        return _glyphs(strip, list(map(box, groups)), list(range(len(groups))))

    kept = [slot for slot in slots if options.grammar.alphabet != "symbols" and slot.label != NOTHING]
    return with_taught(kept, pieces, glyphs, options) if pieces else []
