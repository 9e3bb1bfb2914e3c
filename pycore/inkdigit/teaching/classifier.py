"""A classifier made of taught examples, alone or on top of a trained model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from inkdigit.glyph.classifier import MISGROUPED, OTHER, Classifier
from inkdigit.nn.arrays import Array
from inkdigit.teaching import evidence, usual
from inkdigit.teaching.likeness import describe, is_drawn
from inkdigit.teaching.memory import Distances, Memory
from inkdigit.teaching.network import SymbolNetwork

_BATCH = 32
_ALONE = (0.3, 0.7)  # OTHER and MISGROUPED, for ink that is like no example, with no model to ask
_OTHER_KIND = 0.3  # how much a drawn example counts towards a picture's coverage, and the reverse


class TaughtClassifier:
    """Implements `classifier.Classifier`.

    Parameters
    ----------
    labels : each example's label. Those that `base` knows adapt it to the writer; others are new symbols.
    descriptions : each example's `likeness.describe`.
    base : the model to build on, if any.

    Attributes
    ----------
    network : if set, it chooses among the new symbols; the neighbours still say whether a glyph is one.
    """

    def __init__(
        self, labels: Sequence[str], descriptions: Sequence[Array], base: Classifier | None = None
    ) -> None:
        self.base = base
        self.network: SymbolNetwork | None = None
        self.alphabet = base.alphabet if base else "symbols"

        # The base's labels come first, then any of the reader's own two that it lacks, then the new symbols.
        known = list(dict.fromkeys([*(base.labels if base else ()), OTHER, MISGROUPED]))
        self.free_labels = frozenset(labels).difference(known)
        self.labels = [*known, *sorted(self.free_labels)]
        self._known, self._new = slice(len(known)), slice(len(known), None)
        self._strangers = [known.index(OTHER), known.index(MISGROUPED)]

        index = {label: place for place, label in enumerate(self.labels)}
        self.classes = np.array([index[label] for label in labels])
        self.descriptions = np.array(descriptions)
        self._memory = Memory(self.descriptions, self.classes, len(self.labels))

        has_examples = np.zeros((2, len(self.labels)), dtype=bool)  # by whether they are drawn, then by label
        has_examples[is_drawn(self.descriptions).astype(int), self.classes] = True
        adapted = has_examples[:, self._known]
        self._untaught = ~adapted.any(axis=0) & (np.array(known) != OTHER)
        counts = np.maximum(adapted, _OTHER_KIND * adapted[::-1]).sum(axis=1, keepdims=True)
        self._coverages = counts / max(len(known) - len(self._strangers), 1)

    def probabilities(self, glyphs: Array, leave_out: Array | None = None) -> Array:
        """(n, 28, 28, 3) glyphs to (n, labels). `leave_out` is, for each, an example to do without."""
        batches = [slice(start, start + _BATCH) for start in range(0, len(glyphs), _BATCH)]
        return np.concatenate(
            [self._weigh(glyphs[rows], None if leave_out is None else leave_out[rows]) for rows in batches]
        )

    def adapt(self, glyphs: Array, prior: Array) -> Array:
        """Implements `classifier.Adapter`."""
        queries = describe(glyphs)
        known, _ = self._known_chances(prior, queries, self._memory.distances(queries, None).of(self._known))
        return known[:, : prior.shape[1]]

    def _weigh(self, glyphs: Array, leave_out: Array | None) -> Array:
        queries = describe(glyphs)
        distances = self._memory.distances(queries, leave_out)
        known, room = self._known_chances(
            self.base and self.base.probabilities(glyphs), queries, distances.of(self._known)
        )
        if not self.free_labels:
            return known

        new = room * evidence.odds_of_symbols(distances.of(self._new), usual.crowding(queries))
        any_new = new.sum(axis=1, keepdims=True)
        if self.network and leave_out is None:
            new = any_new * self.network.shares(queries)
        chances: Array = np.concatenate([known, new], axis=1) / (1 + any_new)

        # The reader passes over MISGROUPED when no other grouping is on offer. So in as far as ink looks like
        # a new symbol, the doubt about it must count as OTHER, or a faint likeness would be read as sure.
        other, misgrouped = self._strangers
        moved = chances[:, misgrouped] * chances[:, self._new].sum(axis=1)
        chances[:, other] += moved
        chances[:, misgrouped] -= moved
        return chances

    def _known_chances(self, prior: Any, queries: Array, distances: Distances) -> tuple[Array, Array]:
        """The probabilities of all but the new symbols, and the room that they leave for those."""
        chances = np.zeros_like(distances.nearest)
        if not self.base:
            return chances + _ALONE, np.ones(1)
        chances[:, : len(self.base.labels)] = prior
        from_usual = usual.from_usual(queries, self.alphabet)
        other = chances[:, self._strangers[:1]]
        coverage = self._coverages[is_drawn(queries).astype(int)]
        odds = evidence.adapt(chances, other, distances, from_usual, coverage)
        odds *= np.where(self._untaught, evidence.allowance(coverage), 1)
        chances = odds / odds.sum(axis=1, keepdims=True)

        unexplained = chances[:, self._strangers].sum(axis=1, keepdims=True)
        from_digits = np.minimum(from_usual, distances.nearest.min(axis=1, keepdims=True))
        return chances, evidence.room_for_symbols(unexplained, from_digits)


class Untaught:
    """A set with no examples yet, which reads as if none were in use."""

    def __init__(self, base: Classifier) -> None:
        self.base, self.probabilities = base, base.probabilities
        self.alphabet, self.labels, self.free_labels = base.alphabet, base.labels, base.free_labels

    def adapt(self, glyphs: Array, prior: Array) -> Array:
        return prior
