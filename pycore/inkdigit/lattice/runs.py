"""Find a line's symbols, a run of close pieces at a time.

A run's reading depends only on its ink and its surroundings. So it is remembered, and a new stroke at the
end of a long line costs little more than its own symbol.
"""

from collections.abc import Hashable
from itertools import accumulate, pairwise
from typing import NamedTuple

from inkdigit.lattice.alphabet import Alphabet
from inkdigit.lattice.best_path import Path, find_stretches, with_length
from inkdigit.lattice.edges import find_lattices
from inkdigit.lattice.impostors import doubt_impostors
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.memory import recall
from inkdigit.lattice.symbols import Found, choose_symbols
from inkdigit.pieces import Pieces


class _Run(NamedTuple):
    symbols: list[Found]
    patience: float
    """As in `edges.Lattice`."""


def read_runs(pieces: Pieces, layout: Layout, alphabet: Alphabet) -> list[Found]:
    """Cut the line at gaps that no likely symbol spans, and undo any beside ink that reads poorly."""
    gaps = _wide_gaps(layout, alphabet)
    runs = _read(_between(list(gaps), layout), pieces, layout, alphabet)
    sides = zip(gaps.items(), pairwise(runs.values()), strict=True)
    firm = [at for (at, cost), (left, right) in sides if cost >= left.patience and cost >= right.patience]
    spans = _between(firm, layout)
    if len(firm) < len(gaps):
        runs |= _read([span for span in spans if span not in runs], pieces, layout, alphabet)
    return [symbol for span in spans for symbol in runs[span].symbols]


def read_counted(
    pieces: Pieces, layout: Layout, alphabet: Alphabet, length: int
) -> tuple[list[Found], float]:
    """Read the whole line as so many symbols, and say how far the ink bears that count out."""
    (lattice,) = find_lattices(pieces, [layout], alphabet, length)
    stretches, chance = with_length(find_stretches(lattice.edges, layout.count, thorough=True), length)
    return _symbols(stretches, pieces, layout, alphabet), chance


def _wide_gaps(layout: Layout, alphabet: Alphabet) -> dict[int, float]:
    """The position after each wide gap, and what it would cost a symbol to span it."""
    lefts = [layout.boxes[piece][0] for piece in reversed(layout.pieces)]
    ahead = list(accumulate(lefts, min))[::-1]
    cost_of_gap, height = alphabet.shape.cost_of_gap, layout.height
    costs = {at: cost_of_gap((ahead[at] - layout.reached[at]) / height) for at in range(1, layout.count)}
    return {at: cost for at, cost in costs.items() if cost >= alphabet.likely_cost}


def _between(cuts: list[int], layout: Layout) -> list[range]:
    return list(map(range, [0, *cuts], [*cuts, layout.count]))


def _read(spans: list[range], pieces: Pieces, layout: Layout, alphabet: Alphabet) -> dict[range, _Run]:
    def key(span: range) -> Hashable | None:
        group = layout.group(span)
        ink = pieces.key(group)
        return ink and (group, ink, layout.surroundings(span))

    def search(new: list[range]) -> list[_Run]:
        lattices = find_lattices(pieces, [layout.part(span) for span in new], alphabet)
        return [
            _Run(
                _symbols(find_stretches(edges, len(span), thorough=False), pieces, layout, alphabet), patience
            )
            for span, (edges, patience) in zip(new, lattices, strict=True)
        ]

    return dict(zip(spans, recall(alphabet.classifier, spans, list(map(key, spans)), search), strict=True))


def _symbols(stretches: list[list[Path]], pieces: Pieces, layout: Layout, alphabet: Alphabet) -> list[Found]:
    symbols = [symbol for paths in stretches for symbol in choose_symbols(paths, pieces)]
    return doubt_impostors(symbols, pieces, layout, alphabet.classifier) if alphabet.has_marks else symbols
