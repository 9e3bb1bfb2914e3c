"""Classify groups of pieces, remembering the answers so that a new stroke costs only its own groups."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from inkdigit.arrays import Array
from inkdigit.classifier import MISGROUPED, OTHER, Classifier
from inkdigit.pieces import Group, Pieces

_KEPT_LABELS = 4
_REMEMBERED = 4096
_BATCH = 256
_MISGROUPED_AS_OTHER = 0.01  # ink that no grouping explains must still be read, as an unsure symbol


class Score(NamedTuple):
    labels: list[tuple[str, float]]
    """The likeliest labels with their probabilities, supposing that the glyph is of the alphabet."""
    known: float
    """The probability that it is."""
    unknown: float
    """The probability that it is a mark of another kind."""


_caches: WeakKeyDictionary[Classifier, dict[Hashable, Score]] = WeakKeyDictionary()


def score_groups(pieces: Pieces, groups: Sequence[Group], classifier: Classifier) -> list[Score]:
    cache = _caches.setdefault(classifier, {})
    keys = [pieces.key(group) for group in groups]
    scores = {index: score for index, key in enumerate(keys) if (score := cache.get(key))}
    missing = [index for index in range(len(groups)) if index not in scores]
    if len(cache) > _REMEMBERED + len(groups):
        cache.clear()
    for start in range(0, len(missing), _BATCH):
        batch = missing[start : start + _BATCH]
        probabilities = classifier.probabilities(np.array([pieces.glyph(groups[index]) for index in batch]))
        for index, row in zip(batch, probabilities, strict=True):
            scores[index] = _summarise(row, classifier.labels)
            if keys[index] is not None:
                cache[keys[index]] = scores[index]
    return [scores[index] for index in range(len(groups))]


def _summarise(row: Array, labels: Sequence[str]) -> Score:
    chances = dict(zip(labels, row.tolist(), strict=True))
    unknown = chances.pop(OTHER, 0.0) + _MISGROUPED_AS_OTHER * chances.pop(MISGROUPED, 0.0)
    known = sum(chances.values())
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:_KEPT_LABELS]
    shares = [(label, chances[label] / known if known else 1 / len(best)) for label in best]
    return Score(shares, known, unknown + 1e-12)
