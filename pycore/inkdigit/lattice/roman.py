"""What is particular to the layout of Roman numerals: bars across letters, and i against l."""

from collections.abc import Sequence

from inkdigit.arrays import Box
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.lines import extent
from inkdigit.lattice.marks import above
from inkdigit.lattice.scores import Score

_NEAR = 4


def without_ornaments(line: Sequence[int], boxes: Sequence[Box]) -> Layout:
    """Lay out a line without the bars that run over or under several letters; dots of i become specks."""
    layout = Layout(line, boxes)
    stems = [boxes[piece] for piece in line if boxes[piece][3] - boxes[piece][1] > 0.45 * layout.height]
    letters = [piece for piece in line if not _is_bar(boxes[piece], stems, layout)]
    dots = {piece for index, piece in enumerate(layout.pieces) if _is_dot(index, layout)}
    layout = Layout([piece for piece in letters if piece not in dots], boxes)
    layout.specks += dots
    return layout


def with_case(score: Score, box: Box, layout: Layout) -> Score:
    """A plain stem is I, unless it is undotted and towers over lower-case letters: then it is l."""
    chances = dict(score.labels)
    stem = chances.get("I", 0.0)
    if stem < 0.01 and chances.get("L", 0.0) < 0.01:
        return score
    height = box[3] - box[1]
    if any(_dots(layout.boxes[speck], box) for speck in layout.specks):
        chances["I"], chances["L"] = stem + 0.95 * chances.get("L", 0.0), 0.05 * chances.get("L", 0.0)
    elif box[2] - box[0] < 0.45 * height:
        beside = [
            other[3] - other[1]
            for other in map(layout.boxes.__getitem__, layout.pieces)
            if abs(other[3] - box[3]) < 0.2 * height
            and other[3] - other[1] > 0.3 * height
            and 0 < max(other[0] - box[2], box[0] - other[2]) + 0.05 * height < 1.5 * height
        ]
        towering = above(0.64, min(beside, default=height) / height, 0.03)
        chances["I"], chances["L"] = stem * (1 - towering), chances.get("L", 0.0) + stem * towering
    return score._replace(labels=sorted(chances.items(), key=lambda pair: -pair[1]))


def _is_bar(box: Box, stems: list[Box], layout: Layout) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    if height > 0.35 * width or height > 0.45 * layout.height:
        return False
    crossed = [stem for stem in stems if box[0] < (stem[0] + stem[2]) / 2 < box[2]]
    if len(crossed) < 2:
        return False
    top, bottom = min(stem[1] for stem in crossed), max(stem[3] for stem in crossed)
    return abs(((box[1] + box[3]) / 2 - top) / (bottom - top) - 0.5) > 0.25  # struck through is not barred


def _is_dot(index: int, layout: Layout) -> bool:
    """Beside a short stem, the dot of an i can be too large to count as a speck."""
    box = layout.boxes[layout.pieces[index]]
    near = map(layout.boxes.__getitem__, layout.pieces[max(index - _NEAR, 0) : index + _NEAR + 1])
    return any(extent(box) < 0.42 * (stem[3] - stem[1]) and _dots(box, stem) for stem in near)


def _dots(dot: Box, stem: Box) -> bool:
    height = stem[3] - stem[1]
    return (
        dot[3] < stem[1] - 0.08 * height
        and stem[0] - 0.3 * height < (dot[0] + dot[2]) / 2 < stem[2] + 0.4 * height
    )
