"""What is particular to the layout of Roman numerals: bars across letters, the dot of i, and a plain l."""

from bisect import bisect_left
from collections.abc import Sequence

from inkdigit.arrays import Box
from inkdigit.lattice.candidates import Candidate
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.lines import extent
from inkdigit.lattice.marks import above
from inkdigit.lattice.scores import Score

_NEAR = 4
_WIDEST = {"C": 0.95, "D": 1.05, "L": 0.95, "M": 1.5}


def join_dots(lines: list[list[int]], boxes: Sequence[Box]) -> list[list[int]]:
    """Large dots over a row of short stems look like a line of their own."""
    joined = lines[:1]
    for line in lines[1:]:
        dots = joined[-1]
        if len(dots) <= len(line) and all(
            any(_is_dot(boxes[dot], boxes[stem]) for stem in line) for dot in dots
        ):
            joined[-1] = dots + line
        else:
            joined.append(line)
    return joined


def lay_out(line: Sequence[int], boxes: Sequence[Box]) -> Layout:
    """Leave out the bars that run over or under several letters, and tie each dot to its stem."""
    rough = Layout(line, boxes)
    order = sorted(line, key=lambda piece: _centre(boxes[piece]))
    stems = [piece for piece in order if boxes[piece][3] - boxes[piece][1] > 0.22 * rough.height]
    centres = [_centre(boxes[stem]) for stem in stems]
    letters, dots = [], {}
    for piece in order:
        box = boxes[piece]
        first, last = bisect_left(centres, box[0]), bisect_left(centres, box[2])
        near = stems[max(first - _NEAR, 0) : last + _NEAR]
        if dotted := [stem for stem in near if _is_dot(box, boxes[stem])]:
            dots[piece] = min(dotted, key=lambda stem: _miss(box, boxes[stem]))
        elif not _is_bar(box, [boxes[stem] for stem in stems[first:last] if stem != piece], rough.height):
            letters.append(piece)
    layout = Layout(letters, boxes)
    for dot, stem in dots.items():
        layout.riders.setdefault(stem, []).append(dot)
    return layout


def with_case(score: Score, box: Box, layout: Layout) -> Score:
    """A plain stem is I, unless it towers over the letters beside it: then they are small, and it is l."""
    chances = dict(score.labels)
    stem, height = chances.get("I", 0.0), box[3] - box[1]
    if stem < 0.01 or box[2] - box[0] >= 0.45 * height:
        return score
    after = bisect_left(layout.columns, _centre(box), key=_centre)
    beside = [
        other[3] - other[1]
        for other in layout.columns[max(after - 2, 0) : after + 3]
        if abs(other[3] - box[3]) < 0.2 * height and other[3] - other[1] > 0.3 * height
    ]
    towering = 0.95 * above(0.66, min(beside, default=height) / height, 0.025)
    chances["I"], chances["L"] = stem * (1 - towering), chances.get("L", 0.0) + stem * towering
    return score._replace(labels=sorted(chances.items(), key=lambda pair: -pair[1]))


def merging_odds(label: str, candidate: Candidate, layout: Layout) -> float:
    """How well a label suits several pieces together.

    A glyph is blind to its size, so it takes c and l for d, or two letters for a wide M. It also takes
    the bowl of a D and a C for a rounded x, whose halves would touch.
    """
    width = (candidate.box[2] - candidate.box[0]) / layout.height
    fits = above(_WIDEST.get(label, 9.0), width, 0.08)
    if label == "X" and len(candidate.positions) == 2:
        left, right = (layout.boxes[layout.pieces[position]] for position in candidate.positions)
        fits *= above(0.1, (right[0] - left[2]) / layout.height, 0.025)
    dotted = len(candidate.group) > len(candidate.positions)
    return (0.03 + 0.97 * fits) * (0.1 if dotted and "I" not in label else 1.0)


def _centre(box: Box) -> float:
    return (box[0] + box[2]) / 2


def _miss(dot: Box, stem: Box) -> float:
    """How far a dot is from where a stem's would be: a little to the right, as hands lean."""
    return abs(_centre(dot) - _centre(stem) - 0.15 * ((stem[1] + stem[3]) / 2 - dot[3]))


def _is_bar(box: Box, crossed: list[Box], line_height: float) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    if len(crossed) < 2 or height > 0.35 * width or height > 0.45 * line_height:
        return False
    top, bottom = min(stem[1] for stem in crossed), max(stem[3] for stem in crossed)
    return abs(((box[1] + box[3]) / 2 - top) / (bottom - top) - 0.5) > 0.25  # struck through is not barred


def _is_dot(dot: Box, stem: Box) -> bool:
    height = stem[3] - stem[1]
    lift = stem[1] - dot[3]
    small = extent(dot) < 0.4 * height + 0.2 * min(lift, height)
    drift = 0.4 * height + 0.3 * lift
    over = stem[0] - drift < _centre(dot) < stem[2] + 0.2 * height + drift
    return 0.06 * height < lift < 3.5 * height and small and over
