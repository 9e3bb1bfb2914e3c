"""What is particular to taught symbols: they may be flat, wide, dotted or of many strokes."""

import math

from inkdigit.lattice.alphabet import Alphabet, Fit
from inkdigit.lattice.candidates import HOPELESS, Candidate, Shape
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.lines import extent
from inkdigit.lattice.marks import above
from inkdigit.lattice.scores import Score

_SMALLEST = 0.4
_WHOLENESS = 60
"""The odds that strokes which together match a taught symbol are that, not the 1 and − that they also are."""


class Taught(Alphabet):
    shape = Shape(shortest=0.62, widest=1.3, gap_cost=8, symbol_odds=1, extra_pieces=12)
    likely_cost = HOPELESS

    def cost(self, candidate: Candidate, layout: Layout) -> float:
        return candidate.cost

    def fit(self, label: str, share: float, score: Score, candidate: Candidate, layout: Layout) -> Fit:
        if label not in self.classifier.free_labels:
            return super().fit(label, share, score, candidate, layout)
        smallness = 25 * max(0.0, _SMALLEST - extent(candidate.box) / layout.height)
        match = share * score.known * math.exp(-smallness)
        dots = len(layout.dots.intersection(candidate.group))
        odds = 1 + _WHOLENESS * match**16 * (len(candidate.group) - 1) * 8**dots
        if self.has_marks and self.shortness(candidate, layout):  # off the middle, it is the bar of a 5 or 7
            odds *= 0.02 + 0.98 * above(0.27, abs(layout.level(candidate.box) - 0.5), 0.02)
        return Fit(odds, smallness)
