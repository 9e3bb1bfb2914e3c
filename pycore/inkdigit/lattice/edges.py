"""Weigh every way to read each candidate: by the classifier, by its shape, or as a mark."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from inkdigit.lattice.alphabet import Alphabet
from inkdigit.lattice.candidates import HOPELESS, Candidate, find_candidates
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.marks import mark_chances
from inkdigit.lattice.scores import Score, score_groups
from inkdigit.pieces import Pieces

_UNEXPLAINED = 1e-5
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


class Lattice(NamedTuple):
    edges: list[Edge]
    patience: float
    """What a group may cost and still be worth a look, since some of the ink is poorly explained."""


class _Shortlist(NamedTuple):
    singles: list[Candidate]
    likely: list[Candidate]
    unlikely: list[tuple[Candidate, float]]
    """With their costs."""


def find_lattices(
    pieces: Pieces, layouts: list[Layout], alphabet: Alphabet, length: int | None = None
) -> Iterator[Lattice]:
    """Classify the likely groups of all the layouts at once; then unlikely ones, where ink is unexplained."""
    shortlists = [_shortlist(pieces, layout, alphabet, length) for layout in layouts]
    groups = [candidate.group for shortlist in shortlists for candidate in shortlist.likely]
    scores = iter(score_groups(pieces, groups, alphabet.classifier))
    for layout, (singles, likely, unlikely) in zip(layouts, shortlists, strict=True):
        edges = [edge for one in likely for edge in _label_edges(one, next(scores), layout, alphabet)]
        edges += _mark_edges(singles, edges, layout, alphabet)
        patience = [_patience(weight, alphabet) for weight in strongest_by_piece(edges, len(singles))]
        if worthy := [one for one, cost in unlikely if cost < max([patience[at] for at in one.positions])]:
            late = iter(score_groups(pieces, [one.group for one in worthy], alphabet.classifier))
            edges += [edge for one in worthy for edge in _label_edges(one, next(late), layout, alphabet)]
        yield Lattice(edges, min(max(patience), HOPELESS))


def strongest_by_piece(edges: list[Edge], count: int) -> list[float]:
    """The weight of the best edge that takes in each piece."""
    strongest = [0.0] * count
    for edge in edges:
        for position in edge.candidate.positions:
            if edge.weight > strongest[position]:
                strongest[position] = edge.weight
    return strongest


def _shortlist(pieces: Pieces, layout: Layout, alphabet: Alphabet, length: int | None) -> _Shortlist:
    """A given length may call for any grouping that is not hopeless."""
    candidates = find_candidates(pieces, layout, alphabet.shape, whole=length == 1)
    shortlist = _Shortlist([one for one in candidates if len(one.positions) == 1], [], [])
    for candidate in candidates:
        cost, is_all = alphabet.cost(candidate, layout), len(candidate.positions) == layout.count
        if cost < (HOPELESS if length else alphabet.likely_cost) or (
            is_all and (length or layout.count == 1)
        ):
            shortlist.likely.append(candidate)
        elif cost < HOPELESS or is_all:
            shortlist.unlikely.append((candidate, cost))
    return shortlist


def _patience(weight: float, alphabet: Alphabet) -> float:
    """For a piece whose best edge has a weight: 1.2 nats if that is perfect, and more as it falls short."""
    return 1.2 - 4 * math.log(weight / alphabet.shape.symbol_odds)


def _label_edges(candidate: Candidate, score: Score, layout: Layout, alphabet: Alphabet) -> list[Edge]:
    score = alphabet.rescore(score, candidate, layout)
    grouping = alphabet.shape.symbol_odds * math.exp(-candidate.cost)
    edges: list[Edge] = []
    for label, share in score.labels:
        if edges and share < _FAINT_LABEL:
            break
        odds, smallness = alphabet.fit(label, share, score, candidate, layout)
        # A small mark that is taken for a digit may still be anything.
        trust = score.known / (score.known + score.unknown) / (1 + 0.003 * math.exp(smallness))
        # Shared among labels that it does not have, a mark of another kind would lose to its own strokes.
        mass = share * score.known + (0 if edges else score.mass - score.known)
        weight = grouping * mass * odds * math.exp(-smallness)
        edges.append(Edge(candidate, alphabet.spell(label), weight, trust, score))
    return edges


def _mark_edges(
    singles: list[Candidate], classified: list[Edge], layout: Layout, alphabet: Alphabet
) -> list[Edge]:
    """Each piece alone: as a sign or separator, as dirt, and, so that a path always exists, as a riddle."""
    edges = []
    by_positions: dict[tuple[int, ...], list[Edge]] = {}
    for edge in classified:
        by_positions.setdefault(edge.candidate.positions, []).append(edge)
    for candidate in singles:
        alone = by_positions.get(candidate.positions, [])
        fit = alphabet.shape.symbol_odds * math.exp(-candidate.cost)
        if not any(edge.weight > _UNEXPLAINED for edge in alone):
            edges.append(Edge(candidate, ("?",), _UNEXPLAINED * fit, trust=0.0))
        if chances := mark_chances(candidate.positions[0], layout):
            taught = [edge.weight for edge in alone if edge.texts[0] in alphabet.classifier.free_labels]
            untaught = max(1 - max(taught, default=0) / fit, 1e-6)  # a taught dash is no longer a sign
            edges += [
                Edge(candidate, tuple(text), untaught * chance * fit)
                for text, chance in chances.items()
                if chance * fit > 1e-6 and (alphabet.has_marks or not text)
            ]
    return edges
