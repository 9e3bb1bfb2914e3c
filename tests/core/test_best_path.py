from collections import Counter
from math import prod

import numpy as np
import pytest

from inkdigit.lattice.best_path import find_stretches, with_length
from inkdigit.lattice.candidates import Candidate
from inkdigit.lattice.edges import Edge
from inkdigit.lattice.scores import Score

GROUPS = [(0,), (1,), (2,), (3,), (0, 1), (1, 2), (0, 2), (2, 3), (1, 2, 3)]


def random_edges(seed):
    rng = np.random.default_rng(seed)
    return [
        Edge(
            Candidate(group, group, (0, 0, 1, 1), 0),
            (str(rng.integers(2)),),
            rng.uniform(0.1, 1),
            1,
            Score([], 1, 0),
        )
        for group in GROUPS
    ]


def every_path(edges, left):
    if not left:
        yield ()
    for edge in edges:
        if left and edge.candidate.positions[0] == min(left) and left >= set(edge.candidate.positions):
            yield from ((edge, *rest) for rest in every_path(edges, left - set(edge.candidate.positions)))


def by_brute_force(edges, length=None):
    weights = Counter()
    for path in every_path(edges, {0, 1, 2, 3}):
        if length in (None, len(path)):
            weights[sum((edge.texts for edge in path), ())] += prod(edge.weight for edge in path)
    return {texts: weight / weights.total() for texts, weight in weights.items()}


@pytest.mark.parametrize("seed", range(5))
def test_the_search_agrees_with_trying_every_grouping(seed):
    edges = random_edges(seed)
    (paths,) = find_stretches(edges, 4, thorough=False)
    assert {path.texts: path.weight for path in paths} == pytest.approx(by_brute_force(edges))
    (paths,), _ = with_length(find_stretches(edges, 4, thorough=True), 3)
    assert {path.texts: path.weight for path in paths if path.weight} == pytest.approx(
        by_brute_force(edges, 3)
    )
