"""Choose among groupings: a beam search for the likeliest text that uses every piece once."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from inkdigit.lattice.edges import Edge, strongest_by_piece

_BEAM = 12
_FAINT = 1e-4
_FAINT_WITH_LENGTH = 1e-14
_LENGTH_ODDS = 30
"""How much likelier the caller's count is than any other, before seeing the ink."""


class Path(NamedTuple):
    texts: tuple[str, ...]
    weight: float
    """Summed over all the groupings that spell these texts."""
    edges: tuple[Edge, ...]
    """The best of those groupings."""


def find_stretches(edges: list[Edge], count: int, *, thorough: bool) -> list[list[Path]]:
    """Cut the line wherever all paths agree on a boundary, and return each stretch's paths, best first.

    The weights of a stretch sum to one. `thorough` keeps the faint paths that a known length may need.
    """
    faint = _FAINT_WITH_LENGTH if thorough else _FAINT
    leaving = _by_first_piece(edges, count, faint)
    stretches = []
    # A state is the set of pieces used, as bits; a step always takes the leftmost unused piece.
    states: dict[int, list[Path]] = {0: [Path((), 1.0, ())]}
    queue = [0]
    while queue:
        used = heappop(queue)
        paths = _merge(states.pop(used), faint, by_length=thorough)
        if used and not queue and not used & (used + 1):
            total = sum(path.weight for path in paths)
            stretches.append([Path(texts, weight / total, steps) for texts, weight, steps in paths])
            paths = [Path((), 1.0, ())]
        elif paths[0].weight < 1e-100:
            paths = _rescale(paths, states)
        for bits, edge in leaving[(~used & (used + 1)).bit_length() - 1]:
            if not used & bits:
                if used | bits not in states:
                    states[used | bits] = []
                    heappush(queue, used | bits)
                states[used | bits] += [
                    Path(texts + edge.texts, weight * edge.weight, (*steps, edge))
                    for texts, weight, steps in paths
                ]
    return stretches


def with_length(stretches: list[list[Path]], length: int) -> tuple[list[list[Path]], float]:
    """Keep the paths that give `length` symbols in all, and say how far the ink bears that count out."""
    after = [np.eye(1, length + 1)[0]]
    for paths in reversed(stretches):
        counts = np.bincount([len(path.texts) for path in paths], [_plain_weight(path) for path in paths])
        after.append(np.convolve(after[-1], counts)[: length + 1])
    chance = float(after.pop()[length])
    if chance <= 0:
        return stretches, 0.0
    chosen = []
    for paths in stretches:
        rest = after.pop().tolist()
        fitting = [path for path in paths if len(path.texts) <= length]
        weights = [_plain_weight(path) * rest[length - len(path.texts)] for path in fitting]
        total = sum(weights)
        fitting = [
            path._replace(weight=weight / total) for path, weight in zip(fitting, weights, strict=True)
        ]
        chosen.append(sorted(fitting, key=lambda path: -path.weight))
        length -= len(chosen[-1][0].texts)
    return chosen, chance / (chance + max(1 - chance, 0) / _LENGTH_ODDS)


def _plain_weight(path: Path) -> float:
    """A known length rules out signs and separators, which are the edges that no classifier scored."""
    return 0.0 if any(edge.texts and edge.score is None for edge in path.edges) else path.weight


def _by_first_piece(edges: list[Edge], count: int, faint: float) -> list[list[tuple[int, Edge]]]:
    """Index edges by their first piece. Each single piece keeps its best edge, so no path is a dead end."""
    strongest = strongest_by_piece(edges, count)
    single: dict[int, Edge] = {}
    for edge in edges:
        positions = edge.candidate.positions
        if len(positions) == 1 and edge.weight >= single.get(positions[0], edge).weight:
            single[positions[0]] = edge
    leaving: list[list[tuple[int, Edge]]] = [[] for _ in range(count + 1)]
    for edge in edges:
        positions = edge.candidate.positions
        rival = min([strongest[position] for position in positions])
        if edge.weight > faint * rival or edge is single[positions[0]]:
            leaving[positions[0]].append((sum([1 << position for position in positions]), edge))
    return leaving


def _merge(paths: list[Path], faint: float, *, by_length: bool) -> list[Path]:
    """Add up the paths that spell the same text, and keep the strongest."""
    if len(paths) == 1:
        return paths
    merged: dict[tuple[str, ...], Path] = {}
    for path in sorted(paths, key=lambda path: -path.weight):
        twin = merged.get(path.texts)
        merged[path.texts] = Path(path.texts, twin.weight + path.weight, twin.edges) if twin else path
    ranked = sorted(merged.values(), key=lambda path: -path.weight)
    ranked = [path for path in ranked if path.weight >= faint * ranked[0].weight]
    return list(_best_of_each_length(ranked)) if by_length else ranked[:_BEAM]


def _best_of_each_length(ranked: list[Path]) -> Iterator[Path]:
    taken: dict[int, int] = defaultdict(int)
    for path in ranked:
        taken[len(path.texts)] += 1
        if taken[len(path.texts)] <= _BEAM:
            yield path


def _rescale(paths: list[Path], states: dict[int, list[Path]]) -> list[Path]:
    """Keep the weights of a long unbroken stretch from underflowing."""
    largest = max(path.weight for rivals in (paths, *states.values()) for path in rivals)
    for rivals in (paths, *states.values()):
        rivals[:] = [path._replace(weight=path.weight / largest) for path in rivals]
    return paths
