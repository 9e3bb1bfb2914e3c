"""Read a drawing that may hold taught symbols: a ring or a bar may be part of one, and a dash all of one."""

from functools import partial

from inkdigit.glyph.normalise import from_drawings
from inkdigit.ink.lines import find_lines
from inkdigit.line.slots import Slot
from inkdigit.nn.arrays import Array, Box, Strokes, boxes_of, enclose
from inkdigit.pipeline.drawn_line import is_one_symbol
from inkdigit.pipeline.memory import fingerprint, recall
from inkdigit.pipeline.options import Options
from inkdigit.pipeline.strokes import read_strokes
from inkdigit.pipeline.taught.search import with_taught


def taught_lines(strokes: Strokes, boxes: list[Box], options: Options) -> list[list[int]]:
    """The strokes of each line, from the top."""
    reaches = [max(box.height, 0.75 * box.width) / 2 for box in boxes]
    boxes = [box._replace(top=box.y - up, bottom=box.y + up) for box, up in zip(boxes, reaches, strict=True)]
    lines = find_lines(boxes, [], lambda stack: is_one_symbol(read_taught_line(strokes, options, stack)))
    return _join_touching(lines, boxes)


def read_taught_line(strokes: Strokes, options: Options, members: list[int]) -> list[Slot]:
    ink = [strokes[stroke] for stroke in sorted(members)]
    return recall(
        options.classifier,
        (fingerprint(ink), options.grammar.alphabet, options.grammar.length == 1),
        partial(_read, ink, options),
    )


def _read(strokes: Strokes, options: Options) -> list[Slot]:
    def glyphs(groups: list[list[int]]) -> Array:
        return from_drawings([[strokes[stroke] for stroke in sorted(group)] for group in groups])

    slots = [] if options.grammar.alphabet == "symbols" else read_strokes(strokes, strokes, options)
    return with_taught(slots, boxes_of(strokes), glyphs, options)


def _join_touching(lines: list[list[int]], boxes: list[Box]) -> list[list[int]]:
    """A taught symbol of many strokes may be several tiers high."""
    joined: list[list[int]] = []
    for line in lines:
        upper, lower = (
            enclose(boxes[stroke] for stroke in one) for one in (joined[-1] if joined else line, line)
        )
        if joined and lower.top - upper.bottom < 0.1 * min(upper.height, lower.height):
            joined[-1] += line
        else:
            joined.append(line)
    return joined
