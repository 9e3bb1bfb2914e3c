"""Weigh every way to read each candidate: by the classifier, by its shape, or as a mark."""

import math
from typing import NamedTuple

from inkdigit.classifier import Classifier
from inkdigit.lattice import roman
from inkdigit.lattice.candidates import HOPELESS, Candidate, Shape, find_candidates
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.lines import extent
from inkdigit.lattice.marks import above, mark_chances
from inkdigit.lattice.scores import Score, score_groups
from inkdigit.pieces import Pieces

_DIGIT = Shape(shortest=0.62, widest=1.05, gap_cost=18, symbol_odds=0.5)
_LETTER = Shape(shortest=0.4, widest=2.4, gap_cost=4, symbol_odds=0.12, extra_pieces=2)
_FREE = Shape(shortest=0.62, widest=1.3, gap_cost=8, symbol_odds=1, extra_pieces=12)
_SMALLEST_FREE = 0.4
_UNKNOWN_ODDS = 0.1
"""Of two groupings, the one that needs a mark of another kind is the less likely: a 4 is not L and 1."""
_WHOLENESS = 60
"""The odds that strokes which together match a taught symbol are that, not the 1 and − that they also are."""
_UNEXPLAINED = 1e-5
_LIKELY_COST = 1.2
_FAINT_LABEL = 0.002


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
    """Classify the likely groups, and then the unlikely ones only where some ink is still unexplained."""
    shape = _FREE if classifier.free_labels else _LETTER if classifier.alphabet == "roman" else _DIGIT
    candidates = find_candidates(pieces, layout, shape, whole=length == 1)
    singles = [candidate for candidate in candidates if len(candidate.positions) == 1]
    thorough = length is not None or bool(classifier.free_labels)

    def classify(chosen: list[Candidate]) -> list[Edge]:
        scores = score_groups(pieces, [candidate.group for candidate in chosen], classifier)
        pairs = zip(chosen, scores, strict=True)
        return [edge for pair in pairs for edge in _label_edges(*pair, layout, shape, classifier)]

    likely, unlikely = [], []
    for candidate in candidates:
        cost = candidate.cost + (0 if classifier.free_labels else _shortness(candidate, layout, shape))
        if cost < (HOPELESS if thorough else _LIKELY_COST) or len(singles) == 1:
            likely.append(candidate)
        elif cost < HOPELESS or len(candidate.positions) == len(singles):
            unlikely.append((candidate, 1.0 if thorough else math.exp(-cost)))
    edges = classify(likely)
    edges += _mark_edges(singles, edges, layout, shape, classifier)
    explained = [weight / shape.symbol_odds for weight in strongest_by_piece(edges, len(singles))]
    edges += classify(
        [one for one, most in unlikely if most > 0.3 * min([explained[at] for at in one.positions]) ** 4]
    )
    return edges


def strongest_by_piece(edges: list[Edge], count: int) -> list[float]:
    """The weight of the best edge that takes in each piece."""
    strongest = [0.0] * count
    for edge in edges:
        for position in edge.candidate.positions:
            if edge.weight > strongest[position]:
                strongest[position] = edge.weight
    return strongest


def _shortness(candidate: Candidate, layout: Layout, shape: Shape) -> float:
    return 14 * max(0.0, shape.shortest - (candidate.box[3] - candidate.box[1]) / layout.height)


def _label_edges(
    candidate: Candidate, score: Score, layout: Layout, shape: Shape, classifier: Classifier
) -> list[Edge]:
    is_roman = classifier.alphabet == "roman"
    if is_roman and len(candidate.group) == 1:
        score = roman.with_case(score, candidate.box, layout)
    mass, trust = score.known + _UNKNOWN_ODDS * score.unknown, score.known / (score.known + score.unknown)
    if is_roman and len(candidate.positions) > 1:
        mass *= mass + 0.05  # the odds favour merging, so a whole must plainly be one letter or numeral
    shortness, dots = _shortness(candidate, layout, shape), len(layout.dots.intersection(candidate.group))
    edges: list[Edge] = []
    for label, share in score.labels:
        if edges and share < _FAINT_LABEL:
            break
        misfit, odds = shortness, 0.01**dots  # no digit has a dot: it may be a decimal point
        if is_roman and len(candidate.positions) > 1:
            odds *= roman.merging_odds(label, candidate, layout)
        if label in classifier.free_labels:
            misfit = 25 * max(0.0, _SMALLEST_FREE - extent(candidate.box) / layout.height)
            match = share * score.known * math.exp(-misfit)
            odds = 1 + _WHOLENESS * match**16 * (len(candidate.group) - 1) * 8**dots
            if shortness and classifier.alphabet == "digits":  # off the middle, a dash is the bar of a 5 or 7
                odds *= 0.02 + 0.98 * above(0.27, abs(sum(layout.place(candidate.box)) / 2 - 0.5), 0.02)
        weight = shape.symbol_odds * share * mass * odds * math.exp(-candidate.cost - misfit)
        small = 1 + 0.003 * math.exp(misfit)  # a small mark that is taken for a digit may still be anything
        edges.append(Edge(candidate, tuple(label) if is_roman else (label,), weight, trust / small, score))
    return edges


def _mark_edges(
    singles: list[Candidate],
    classified: list[Edge],
    layout: Layout,
    shape: Shape,
    classifier: Classifier,
) -> list[Edge]:
    """Each piece alone: as a sign or separator, as dirt, and, so that a path always exists, as a riddle."""
    taught = [edge for edge in classified if edge.texts[0] in classifier.free_labels]
    as_taught = strongest_by_piece([edge for edge in taught if len(edge.candidate.group) == 1], len(singles))
    alone = {edge.candidate.positions for edge in classified if edge.weight > _UNEXPLAINED}
    edges = []
    for candidate in singles:
        (position,), fit = candidate.positions, shape.symbol_odds * math.exp(-candidate.cost)
        if candidate.positions not in alone:
            edges.append(Edge(candidate, ("?",), _UNEXPLAINED * fit, trust=0.0))
        chances = mark_chances(position, layout)
        if not chances:
            continue
        weights: dict[tuple[str, ...], float] = {(): chances.pop("") * fit}
        if classifier.alphabet == "digits":
            weights |= {(text,): chance * fit for text, chance in chances.items()}
        untaught = max(1 - as_taught[position] / fit, 1e-6)  # a dash that has been taught is no longer a sign
        edges += [
            Edge(candidate, texts, untaught * weight) for texts, weight in weights.items() if weight > 1e-6
        ]
    return edges
