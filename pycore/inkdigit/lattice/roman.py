"""What is particular to Roman numerals: bars across letters, the dot of i, a plain l, and joined letters."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence

from inkdigit.lattice.alphabet import Alphabet, Fit
from inkdigit.lattice.candidates import Candidate, Shape
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.lines import extent, join_lines
from inkdigit.lattice.marks import above
from inkdigit.lattice.scores import Score
from inkdigit.nn.arrays import Box
from inkdigit.pieces import Group, Pieces

_NEAR = 4  # stems on either side that a dot may belong to
_BESIDE = 2  # letters on either side that show whether a stem towers
_WIDEST = {"C": 0.95, "D": 1.05, "L": 0.95, "M": 1.5, "X": 1.35}


class RomanLayout(Layout):
    """Leaves out the bars that run over or under several letters, and ties each dot to its stem."""

    def __init__(self, line: Sequence[int], boxes: Sequence[Box]) -> None:
        height = Layout(line, boxes).height
        order = sorted(line, key=lambda piece: _centre(boxes[piece]))
        stems = [piece for piece in order if boxes[piece][3] - boxes[piece][1] > 0.22 * height]
        centres = [_centre(boxes[stem]) for stem in stems]
        letters = []
        self._dots_of: dict[int, list[int]] = {}
        for piece in order:
            box = boxes[piece]
            first, last = bisect_left(centres, box[0]), bisect_left(centres, box[2])
            near = stems[max(first - _NEAR, 0) : last + _NEAR]
            if dotted := [stem for stem in near if _is_dot(box, boxes[stem])]:
                nearest = min(dotted, key=lambda stem: _miss(box, boxes[stem]))
                self._dots_of.setdefault(nearest, []).append(piece)
            elif not _is_bar(box, [boxes[stem] for stem in stems[first:last] if stem != piece], height):
                letters.append(piece)
        super().__init__(letters, boxes)

    def surroundings(self, run: range) -> Hashable:
        first, last = (
            bisect_left(self.columns, self.reached[at], key=_centre) for at in (run.start, run.stop)
        )
        return super().surroundings(run), *self.columns[max(first - _BESIDE, 0) : last + _BESIDE + 1]

    def group(self, positions: Iterable[int]) -> Group:
        """A dot goes wherever its stem does."""
        stems = super().group(positions)
        return tuple(sorted([*stems, *(dot for stem in stems for dot in self._dots_of.get(stem, ()))]))

    def full_height(self) -> float:
        """A line of small letters reaches up to the dots."""
        dotted = [self.boxes[stem][3] - self.boxes[dots[0]][1] for stem, dots in self._dots_of.items()]
        return max([self.height, *dotted])


class Roman(Alphabet):
    shape = Shape(shortest=0.4, widest=2.4, gap_cost=4, symbol_odds=0.12, extra_pieces=2)

    def lines(self, pieces: Pieces) -> list[list[int]]:
        """Large dots over a row of short stems look like a line of their own."""

        def dots_stems(dots: list[int], stems: list[int]) -> bool:
            return len(dots) <= len(stems) and all(
                any(_is_dot(pieces.boxes[dot], pieces.boxes[stem]) for stem in stems) for dot in dots
            )

        return join_lines(super().lines(pieces), dots_stems)

    def lay_out(self, line: Sequence[int], boxes: Sequence[Box]) -> Layout:
        return RomanLayout(line, boxes)

    def rescore(self, score: Score, candidate: Candidate, layout: Layout) -> Score:
        """A plain stem is I, unless it towers over the letters beside it: they are small, and it is l."""
        box, chances = candidate.box, dict(score.labels)
        stem, height = chances.get("I", 0.0), box[3] - box[1]
        if len(candidate.group) > 1 or stem < 0.01 or box[2] - box[0] >= 0.45 * height:
            return score
        after = bisect_left(layout.columns, _centre(box), key=_centre)
        beside = [
            other[3] - other[1]
            for other in layout.columns[max(after - _BESIDE, 0) : after + _BESIDE + 1]
            if abs(other[3] - box[3]) < 0.2 * height and other[3] - other[1] > 0.3 * height
        ]
        towering = 0.95 * above(0.66, min(beside, default=height) / height, 0.025)
        chances["I"], chances["L"] = stem * (1 - towering), chances.get("L", 0.0) + stem * towering
        return score._replace(labels=sorted(chances.items(), key=lambda pair: -pair[1]))

    def fit(self, label: str, share: float, score: Score, candidate: Candidate, layout: Layout) -> Fit:
        odds = 1.0
        if len(candidate.positions) > 1:
            # The shape's odds favour merging, so a whole must plainly be one letter or numeral.
            odds = (score.mass + 0.05) * _merging_odds(label, candidate, layout)
        return Fit(odds, self.shortness(candidate, layout))

    def spell(self, label: str) -> tuple[str, ...]:
        return tuple(label)


def _merging_odds(label: str, candidate: Candidate, layout: Layout) -> float:
    """How well a label suits several pieces together.

    A glyph is blind to its size, so it takes c and l for d, or two letters for a wide M or X. It also takes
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
