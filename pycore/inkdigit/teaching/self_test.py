"""The leave-one-out score: read each example as if it had not been taught."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from inkdigit.glyph.classifier import MISGROUPED, OTHER
from inkdigit.nn.steps import Steps
from inkdigit.teaching.classifier import TaughtClassifier
from inkdigit.teaching.sets import Example, to_glyphs

_BATCH = 16


class Mistakes(NamedTuple):
    """None stands for no symbol at all."""

    answers: dict[int, str | None]
    """What each misread example was taken for, by its place in the set."""
    confusions: list[tuple[str, str | None, int]]
    """A label, what it was taken for, and how often; the commonest first."""


def leave_one_out(taught: TaughtClassifier, examples: Mapping[int, Example]) -> Steps[Mistakes]:
    """Test some of a set's examples, given by their places in it.

    This is always by nearest neighbours: a network has seen every example and cannot leave one out.
    """
    places = list(examples)
    answers: dict[int, str | None] = {}
    for start in range(0, len(places), _BATCH):
        yield {"done": start / len(places)}
        batch = places[start : start + _BATCH]
        chances = taught.probabilities(to_glyphs([examples[place] for place in batch]), np.array(batch))
        for place, best in zip(batch, chances.argmax(axis=1), strict=True):
            if (answer := taught.labels[best]) != examples[place].label:
                answers[place] = None if answer in (OTHER, MISGROUPED) else answer
    counts = Counter((examples[place].label, answer) for place, answer in answers.items())
    return Mistakes(answers, [(label, answer, count) for (label, answer), count in counts.most_common()])
