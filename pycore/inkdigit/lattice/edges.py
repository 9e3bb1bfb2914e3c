"""Weigh every way to read each candidate: by the classifier, by its shape, or as a mark."""

import math
from typing import NamedTuple

from inkdigit.classifier import Classifier
from inkdigit.lattice import roman
from inkdigit.lattice.candidates import HOPELESS, Candidate, Shape, find_candidates
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.lines import extent
from inkdigit.lattice.marks import mark_chances
from inkdigit.lattice.scores import Score, score_groups
from inkdigit.pieces import Group, Pieces

_DIGIT = Shape(shortest=0.62, widest=1.05, gap_cost=18)
_LETTER = Shape(shortest=0.4, widest=2.4, gap_cost=4, extra_pieces=2)
_FREE = Shape(shortest=0.62, widest=1.3, gap_cost=8, extra_pieces=12)
_SMALLEST_FREE = 0.4
_WHOLENESS = 60
"""The odds that strokes which together match a taught symbol are that, not the 1 and − that they also are."""
_UNEXPLAINED = 1e-4


class Edge(NamedTuple):
    """One way to read one candidate."""

    candidate: Candidate
    texts: tuple[str, ...]
    """The symbols that it stands for: none for dirt, several for a joined Roman numeral."""
    weight: float
    trust: float = 1.0
    """The probability that it is of the alphabet at all."""
    score: Score | None = None


def find_edges(pieces: Pieces, layout: Layout, classifier: Classifier, length: int | None) -> list[Edge]:
    is_roman, free = classifier.alphabet == "roman", classifier.free_labels
    shape = _FREE if free else _LETTER if is_roman else _DIGIT
    candidates = find_candidates(pieces, layout, shape, whole=length == 1)
    edges, promising = [], []
    for candidate in candidates:
        shortness = 14 * max(0.0, shape.shortest - (candidate.box[3] - candidate.box[1]) / layout.height)
        alone = len(candidate.positions) == len(layout.pieces)
        if alone or candidate.cost + (0 if free else shortness) < HOPELESS:
            promising.append((candidate, shortness))
        elif len(candidate.positions) == 1:
            edges.append(Edge(candidate, ("?",), _UNEXPLAINED * math.exp(-candidate.cost), trust=0.0))

    scores = score_groups(pieces, [candidate.group for candidate, _ in promising], classifier)
    taught: dict[Group, float] = {}
    for (candidate, shortness), score in zip(promising, scores, strict=True):
        if is_roman:
            score = roman.with_case(score, candidate.box, layout)
        mass, dots = score.known + score.unknown, len(layout.dots.intersection(candidate.group))
        for label, share in score.labels:
            misfit, bonus = shortness, 0.01**dots  # no digit has a dot: it may be a decimal point
            if label in free:
                misfit = 25 * max(0.0, _SMALLEST_FREE - extent(candidate.box) / layout.height)
                match = share * score.known * math.exp(-misfit)
                bonus = 1 + _WHOLENESS * match**16 * (len(candidate.group) - 1) * 8**dots
                taught[candidate.group] = taught.get(candidate.group, 0.0) + match
            weight = share * mass * bonus * math.exp(-candidate.cost - misfit)
            # A small mark that the classifier takes for a digit may still be anything.
            trust = score.known / mass / (1 + 0.003 * math.exp(misfit))
            edges.append(Edge(candidate, tuple(label) if is_roman else (label,), weight, trust, score))
    for candidate in candidates:
        if len(candidate.positions) == 1:  # a dash that has been taught is that symbol, and no longer a sign
            marks = _mark_edges(candidate, pieces, layout, signs=classifier.alphabet == "digits")
            untaught = max(1 - taught.get(candidate.group, 0.0), 1e-6)
            edges += [edge._replace(weight=edge.weight * untaught) for edge in marks]
    return edges


def _mark_edges(candidate: Candidate, pieces: Pieces, layout: Layout, *, signs: bool) -> list[Edge]:
    chances = mark_chances(candidate.positions[0], layout)
    fit = math.exp(-candidate.cost)
    dirt = max(chances.pop("", 0.0) * fit, math.exp(-pieces.dropping_cost(candidate.group[0])))
    edges = [Edge(candidate, (text,), chance * fit) for text, chance in chances.items() if signs]
    return [edge for edge in [*edges, Edge(candidate, (), dirt)] if edge.weight > 1e-6]
