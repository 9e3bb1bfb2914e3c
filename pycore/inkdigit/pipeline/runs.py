"""Read the runs of writing in a picture as named slots."""

import numpy as np

from inkdigit.glyph.normalise import from_pixels
from inkdigit.grammar.levels import with_levels
from inkdigit.grammar.stacked import unstack
from inkdigit.line.classes import FRACTION, ROMAN_WIDENING
from inkdigit.line.network import read_strips
from inkdigit.line.slots import Slot
from inkdigit.nn.arrays import Array
from inkdigit.picture.curves import Curve
from inkdigit.picture.cutout import Cutout
from inkdigit.picture.page import Page, View
from inkdigit.picture.straighten import Run
from inkdigit.pipeline.naming import name
from inkdigit.pipeline.numerals import with_whole_numeral
from inkdigit.pipeline.options import Options
from inkdigit.pipeline.taught.runs import name_taught_run


def read_runs(
    page: Page, view: View, runs: list[Run], options: Options, *, is_part: bool = False
) -> list[list[Slot]]:
    """The slots of each run. Their level boxes are in the view's pixels."""
    widening = ROMAN_WIDENING if options.grammar.alphabet == "roman" else 1
    cutouts = [Cutout(page, view, run._replace(widening=widening)) for run in runs]
    name_run = name_taught_run if options.is_taught else _name_run
    lines = []
    for cutout, found in zip(cutouts, read_strips([one.strip for one in cutouts], "pictured"), strict=True):
        slots, line = with_levels(name_run(found, cutout, options), options.grammar), list[Slot]()
        for slot, (level, source) in zip(slots, cutout.placed([slot.box for slot in slots]), strict=True):
            placed = slot._replace(box=level, source_box=source)
            if slot.label == FRACTION and not is_part:
                above, below = read_runs(page, view, _halves(cutout.run, slot), options, is_part=True)
                [(_, bar)] = cutout.placed([slot.box._replace(top=slot.bar - 0.5, bottom=slot.bar + 0.5)])
                line += unstack(line, placed, above, bar, below)
            else:
                line.append(placed)
        lines.append(line)
    return lines


def _name_run(slots: list[Slot], cutout: Cutout, options: Options) -> list[Slot]:
    def glyphs(places: list[int]) -> Array:
        boxes = [slots[place].box for place in places]
        rows = [slice(max(int(box.top - 1.5), 0), int(box.bottom + 2.5)) for box in boxes]
        columns = [slice(max(round(box.left - 0.7), 0), round(box.right + 0.7)) for box in boxes]
        return np.array([from_pixels(cutout.ink[window]) for window in zip(rows, columns, strict=True)])

    named = name(slots, range(len(slots)), glyphs, options, "pictured")
    if options.grammar.alphabet != "roman":
        return named
    return with_whole_numeral(
        named, Cutout(cutout.page, cutout.view, cutout.run._replace(widening=1)).ink, options
    )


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
