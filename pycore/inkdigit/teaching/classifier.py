"""A classifier made of taught examples, alone or on top of a trained model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from inkdigit.glyph.classifier import MISGROUPED, OTHER, Classifier
from inkdigit.nn.arrays import Array
from inkdigit.teaching import usual
from inkdigit.teaching.embedding import embed, is_drawn
from inkdigit.teaching.evidence import Evidence, fitted
from inkdigit.teaching.memory import Distances, Memory
from inkdigit.teaching.network import SymbolNetwork

_BATCH = 32
_ALONE = (0.3, 0.7)  # OTHER and MISGROUPED, for ink that is like no example, with no model to ask
_OTHER_KIND = 0.3  # how much a drawn example counts towards a picture's coverage, and the reverse


class Observation(NamedTuple):
    """What is measured of some glyphs. Each has a row for a glyph, or is None if the set does not need it."""

    embeddings: Array
    distances: Distances
    prior: Any
    """The base model's probabilities."""
    from_usual: Any
    crowding: Any = None
    shares: Any = None
    """How the network would share out the new symbols."""


class TaughtClassifier:
    """Implements `classifier.Classifier`.

    Parameters
    ----------
    labels : each example's label. Those that `base` knows adapt it to the writer; others are new symbols.
    embeddings : each example's `embedding.embed`.
    base : the model to build on, if any.

    Attributes
    ----------
    network : if set, it chooses among the new symbols; the neighbours still say whether a glyph is one.
    """

    def __init__(
        self, labels: Sequence[str], embeddings: Sequence[Array], base: Classifier | None = None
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
        self.embeddings = np.array(embeddings)
        self._memory = Memory(self.embeddings, self.classes, len(self.labels))

        has_examples = np.zeros((2, len(self.labels)), dtype=bool)  # by whether they are drawn, then by label
        has_examples[is_drawn(self.embeddings).astype(int), self.classes] = True
        adapted = has_examples[:, self._known]
        self._untaught = ~adapted.any(axis=0) & (np.array(known) != OTHER)
        counts = np.maximum(adapted, _OTHER_KIND * adapted[::-1]).sum(axis=1, keepdims=True)
        self._coverages = counts / max(len(known) - len(self._strangers), 1)

    def probabilities(self, glyphs: Array, leave_out: Array | None = None) -> Array:
        """(n, 28, 28, 3) glyphs to (n, labels). `leave_out` is, for each, an example to do without."""
        batches = [slice(start, start + _BATCH) for start in range(0, len(glyphs), _BATCH)]
        seen = (
            self.observe(glyphs[rows], None if leave_out is None else leave_out[rows]) for rows in batches
        )
        return np.concatenate([self.weigh(batch, fitted()) for batch in seen])

    def adapt(self, glyphs: Array, prior: Array) -> Array:
        """Implements `classifier.Adapter`."""
        queries = embed(glyphs)
        seen = Observation(queries, self._memory.distances(queries), prior, self._from_usual(queries))
        return self._known_chances(seen, fitted())[0][:, : prior.shape[1]]

    def observe(self, glyphs: Array, leave_out: Array | None = None) -> Observation:
        queries = embed(glyphs)
        return Observation(
            queries,
            self._memory.distances(queries, leave_out),
            self.base and self.base.probabilities(glyphs),
            self.base and self._from_usual(queries),
            usual.crowding(queries) if self.free_labels else None,
            self.network.shares(queries) if self.network and leave_out is None else None,
        )

    def weigh(self, seen: Observation, evidence: Evidence) -> Array:
        """The probabilities of the labels. It is apart from `observe` so that `evidence` can be fitted."""
        known, room = self._known_chances(seen, evidence)
        if not self.free_labels:
            return known

        new = room * evidence.odds_of_symbols(seen.distances.of(self._new), seen.crowding)
        any_new = new.sum(axis=1, keepdims=True)
        if seen.shares is not None:
            new = any_new * seen.shares
        chances: Array = np.concatenate([known, new], axis=1) / (1 + any_new)

        # The reader passes over MISGROUPED when no other grouping is on offer. So in as far as ink looks like
        # a new symbol, the doubt about it must count as OTHER, or a faint similarity would be read as sure.
        other, misgrouped = self._strangers
        moved = chances[:, misgrouped] * chances[:, self._new].sum(axis=1)
        chances[:, other] += moved
        chances[:, misgrouped] -= moved
        return chances

    def _from_usual(self, queries: Array) -> Array:
        return usual.from_usual(queries, self.alphabet)

    def _known_chances(self, seen: Observation, evidence: Evidence) -> tuple[Array, Array]:
        """The probabilities of all but the new symbols, and the room that they leave for those."""
        distances, from_usual = seen.distances.of(self._known), seen.from_usual
        chances = np.zeros_like(distances.nearest)
        if not self.base:
            return chances + _ALONE, np.ones(1)
        chances[:, : len(self.base.labels)] = seen.prior
        other = chances[:, self._strangers[:1]]
        coverage = self._coverages[is_drawn(seen.embeddings).astype(int)]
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
