"""How an alphabet's symbols lie on a line. These rules are for digits; `roman` and `taught` vary them."""

from collections.abc import Sequence
from typing import NamedTuple

from inkdigit.glyph.classifier import Classifier
from inkdigit.lattice.candidates import Candidate, Shape
from inkdigit.lattice.commas import lift_commas
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.scores import Score
from inkdigit.nn.arrays import Box
from inkdigit.pieces import Pieces

_DOTTED_DIGIT_ODDS = 0.01  # no digit has a dot: it may be a decimal point


class Fit(NamedTuple):
    """How well a label suits a candidate, in ways that its glyph does not show."""

    odds: float
    smallness: float
    """A cost in nats, which also lowers the trust in a reading."""


class Alphabet:
    shape = Shape(shortest=0.62, widest=1.05, gap_cost=18, symbol_odds=0.5)
    likely_cost = 1.2
    """A group that costs more is classified only if its ink has no better explanation."""

    def __init__(self, classifier: Classifier) -> None:
        self.classifier = classifier
        self.has_marks = classifier.alphabet == "digits"
        self.flat_symbols = bool(classifier.free_labels)

    def lines(self, pieces: Pieces) -> list[list[int]]:
        lines = pieces.lines(flat_symbols=self.flat_symbols)
        return lift_commas(lines, pieces.boxes) if self.has_marks and not self.flat_symbols else lines

    def lay_out(self, line: Sequence[int], boxes: Sequence[Box]) -> Layout:
        return Layout(line, boxes, flat_symbols=self.flat_symbols, sums=True)

    def cost(self, candidate: Candidate, layout: Layout) -> float:
        """The least that a candidate can cost, whatever it is called."""
        return candidate.cost + self.shortness(candidate, layout)

    def shortness(self, candidate: Candidate, layout: Layout) -> float:
        return 14 * max(0.0, self.shape.shortest - (candidate.box[3] - candidate.box[1]) / layout.height)

    def rescore(self, score: Score, candidate: Candidate, layout: Layout) -> Score:
        """The classifier's answer, in the light of the rest of the line."""
        return score

    def fit(self, label: str, share: float, score: Score, candidate: Candidate, layout: Layout) -> Fit:
        """`share` is the label's among the score's labels."""
        dots = len(layout.dots.intersection(candidate.group))
        return Fit(_DOTTED_DIGIT_ODDS**dots, self.shortness(candidate, layout))

    def spell(self, label: str) -> tuple[str, ...]:
        """The symbols that a label stands for."""
        return (label,)
