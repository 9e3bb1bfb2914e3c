"""Read pictures that are nothing but one piece of writing, where the detector has too little to go by."""

from inkdigit.glyph.normalise import from_pixels
from inkdigit.line.slots import Slot
from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.components import components
from inkdigit.picture.curves import Curve
from inkdigit.picture.grey import shrink
from inkdigit.picture.page import Page, corners_of, view_of
from inkdigit.picture.samples import ink_map, sample_ink
from inkdigit.picture.straighten import Run
from inkdigit.pipeline.naming import as_chances
from inkdigit.pipeline.options import Options
from inkdigit.pipeline.runs import read_runs

_SIDE = 400  # pixels, which are enough to find the ink by


def read_sample(page: Page, options: Options) -> list[Slot] | None:
    """The glyph classifier answers at once for a data set's sample, unless it sees something else in it."""
    ink = sample_ink(page.grey)
    return None if ink is None else _as_glyph(page, ink, 1, options)


def read_undetected(page: Page, options: Options, *, may_be_flat: bool) -> list[Slot]:
    """Writing that fills its frame, or symbols of flat strokes, which the detector takes for rules."""
    factor = max(page.grey.shape) // _SIDE + 1
    grey = shrink(page.grey, factor)
    ink = ink_map(grey)
    inked = ink > 0.5
    if not inked.any():
        return []
    box, (height, width) = _box(inked, factor), inked.shape
    if (
        inked[[0, -1]].any() or inked[:, [0, -1]].any()
    ):  # as rules and shadows do too, but seldom in the middle
        is_central = (
            abs(inked.nonzero()[1].mean() / width - 0.5) < 0.12
            and inked[height // 3 : -height // 3, width // 3 : -width // 3].mean() > 0.1
        )
        is_sample = is_central and 0.1 < inked.mean() < 0.6 and width < 1.3 * height
        return (is_sample and _as_glyph(page, ink, factor, options)) or []
    sizes = [(rows.max() - rows.min(), columns.max() - columns.min()) for rows, columns in components(inked)]
    if factor * max(max(size) if may_be_flat else size[0] for size in sizes) < max(
        0.5 * box.height, 10, 0.05 * box.width
    ):
        return []  # dust, or rules
    size, is_light = max(box.height, box.width / 2 * may_be_flat), bool(grey[inked].mean() > grey.mean())
    run = Run(
        Curve(box.left, box.right, box.y, 0, 0),
        box.left - size / 2,
        box.right + size / 2,
        size,
        1,
        0,
        is_light,
        False,
    )
    return read_runs(page, view_of(page.corners, 1), [run], options)[0]


def _as_glyph(page: Page, ink: Array, factor: int, options: Options) -> list[Slot] | None:
    if not ink.any():
        return []
    box = page.in_source(corners_of(_box(ink > 0.1, factor)))
    slot = Slot(as_chances(options.classifier.probabilities(from_pixels(ink)[None])[0], options), box, box)
    grammar = options.grammar
    is_final = grammar.length == 1 or grammar.alphabet == "symbols"
    is_one = any(chance > 0.02 for label, chance in slot.chances.items() if grammar.is_symbol(label))
    return [slot] if is_final or is_one else None


def _box(inked: Array, factor: int) -> Box:
    rows, columns = inked.nonzero()
    return Box(
        *(float(side * factor) for side in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1))
    )
