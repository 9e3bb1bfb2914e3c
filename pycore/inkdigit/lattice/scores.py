"""Classify groups of pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from inkdigit.glyph.classifier import MISGROUPED, OTHER, Classifier
from inkdigit.lattice.memory import recall
from inkdigit.pieces import Group, Pieces

_KEPT_LABELS = 4
_BATCH = 256
_UNKNOWN_ODDS = 0.1
_MISGROUPED_AS_OTHER = 0.01  # ink that no grouping explains must still be read, as an unsure symbol


class Score(NamedTuple):
    labels: list[tuple[str, float]]
    """The likeliest labels with their probabilities, supposing that the glyph is of the alphabet."""
    known: float
    """The probability that it is."""
    unknown: float
    """The probability that it is a mark of another kind."""

    @property
    def mass(self) -> float:
        """How good a grouping it is. One that needs a mark of another kind is poor: a 4 is not L and 1."""
        return self.known + _UNKNOWN_ODDS * self.unknown


def score_groups(pieces: Pieces, groups: Sequence[Group], classifier: Classifier) -> list[Score]:
    def classify(new: list[Group]) -> list[Score]:
        batches = (new[start : start + _BATCH] for start in range(0, len(new), _BATCH))
        rows = (row for batch in batches for row in classifier.probabilities(pieces.glyphs(batch)).tolist())
        return [_summarise(row, classifier.labels) for row in rows]

    return recall(classifier, groups, [pieces.key(group) for group in groups], classify)


def _summarise(row: list[float], labels: Sequence[str]) -> Score:
    chances = dict(zip(labels, row, strict=True))
    unknown = chances.pop(OTHER, 0.0) + _MISGROUPED_AS_OTHER * chances.pop(MISGROUPED, 0.0)
    known = sum(chances.values())
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:_KEPT_LABELS]
    shares = [(label, chances[label] / known if known else 1 / len(best)) for label in best]
    return Score(shares, known, unknown + 1e-12)
