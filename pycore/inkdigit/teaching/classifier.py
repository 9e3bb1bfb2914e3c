"""A classifier made of taught examples, alone or on top of a trained model."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from inkdigit.arrays import Array
from inkdigit.classifier import MISGROUPED, OTHER, Classifier
from inkdigit.teaching import evidence
from inkdigit.teaching.likeness import describe, usual_digits
from inkdigit.teaching.memory import Distances, Memory
from inkdigit.teaching.network import SymbolNetwork

_BATCH = 64
_ALONE = (0.3, 0.7)  # OTHER and MISGROUPED, for ink that is like no example, with no model to ask
_FAIRLY_USUAL = 0.08  # the distance from the usual shapes, for an alphabet that has none on record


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
        known = list(base.labels) if base else []
        self.free_labels = frozenset(labels) - set(known)
        self.labels = list(dict.fromkeys([*known, OTHER, MISGROUPED, *sorted(self.free_labels)]))
        self.alphabet = base.alphabet if base else "symbols"
        index = {label: place for place, label in enumerate(self.labels)}
        self.classes = np.array([index[label] for label in labels])
        self.descriptions = np.array(descriptions, dtype=np.float32)
        self._memory = Memory(self.descriptions, self.classes, len(self.labels))
        self._strangers = [index[OTHER], index[MISGROUPED]]
        first_new = len(self.labels) - len(self.free_labels)
        self._known, self._new = slice(first_new), slice(first_new, None)
        self._coverage = len({*labels} & {*known}) / max(first_new - len(self._strangers), 1)

    def probabilities(self, glyphs: Array, leave_out: Array | None = None) -> Array:
        """(n, 28, 28, 3) glyphs to (n, labels). `leave_out` is, for each, an example to do without."""
        batches = [slice(start, start + _BATCH) for start in range(0, len(glyphs), _BATCH)]
        return np.concatenate(
            [self._weigh(glyphs[rows], None if leave_out is None else leave_out[rows]) for rows in batches]
        )

    def _weigh(self, glyphs: Array, leave_out: Array | None) -> Array:
        new, (other, misgrouped) = self._new, self._strangers
        queries = describe(glyphs)
        distances = self._memory.distances(queries, leave_out)
        odds = np.zeros((len(glyphs), len(self.labels)))
        odds[:, new] = evidence.odds_of_symbols(distances.of(new))
        if self.base:
            odds[:, : len(self.base.labels)] = self.base.probabilities(glyphs)
            self._reconcile(odds, distances.of(self._known), _from_usual(queries, self.alphabet))
        else:
            odds[:, self._strangers] = _ALONE
        if self.network and leave_out is None:
            odds[:, new] = odds[:, new].sum(axis=1, keepdims=True) * self.network.shares(queries)
        chances: Array = odds / odds.sum(axis=1, keepdims=True)

        # The reader passes over MISGROUPED when no other grouping is on offer. So in as far as ink looks like
        # a new symbol, the doubt about it must count as OTHER, or a faint likeness would be read as sure.
        moved = chances[:, misgrouped] * chances[:, new].sum(axis=1)
        chances[:, other] += moved
        chances[:, misgrouped] -= moved
        return chances

    def _reconcile(self, odds: Array, distances: Distances, from_usual: Array) -> None:
        """Adapt the base model's part of `odds`, in place, and weigh the new symbols' part against it."""
        known, other = odds[:, self._known], odds[:, self._strangers[:1]]
        known[:] = evidence.adapt(known, other, distances, from_usual, self._coverage)
        unexplained = odds[:, self._strangers].sum(axis=1, keepdims=True)
        from_digits = np.minimum(from_usual, distances.nearest.min(axis=1, keepdims=True))
        odds[:, self._new] *= evidence.room_for_symbols(unexplained, from_digits)


def _from_usual(queries: Array, alphabet: str) -> Array:
    """(n, 1): how far each glyph is from the usual shapes of an alphabet."""
    if alphabet != "digits":
        return np.full((len(queries), 1), _FAIRLY_USUAL)
    return _usual_digits().closest(queries)


@cache
def _usual_digits() -> Memory:
    return Memory(usual_digits(), np.zeros(len(usual_digits())), 1)
