"""What a glyph's distance from taught examples says about its label.

Each rule gives odds as powers of ratios of squared distances. Most constants are rounded from
maximum-likelihood fits to lessons drawn from training and validation writers.
"""

import numpy as np

from inkdigit.arrays import Array
from inkdigit.teaching.memory import Distances

_FAINTEST = 1e-6  # however sure a model is, enough examples can outweigh it
_ODD = 0.001
_SAME_DRAWING = 0.0015


def odds_of_symbols(distances: Distances) -> Array:
    """(n, symbols): the odds of each new symbol against a mark that is none of them."""
    odds: Array = (0.158 / distances.nearest) ** 7 * (0.158 / distances.blended) ** 3.6
    return odds


def room_for_symbols(unexplained: Array, from_digits: Array) -> Array:
    """(n, 1): what to scale those odds by on top of the digits, so that a taught ! does not take every 1.

    `unexplained` is the model's probability that a glyph is no digit; `from_digits`, its distance from any.
    """
    room: Array = (unexplained + 0.2) / (1 + (0.095 / from_digits) ** 8)
    return room


def adapt(chances: Array, other: Array, distances: Distances, from_usual: Array, coverage: float) -> Array:
    """Shift a model's (n, labels) probabilities towards the labels that this writer writes like the glyph.

    `other` is its probability of a mark of another kind, which an odd way of writing may be taken for.
    `from_usual` is each glyph's distance from the usual shapes: the model is right about ordinary writing, so
    one wrongly labelled example cannot take a whole digit with it, though two that agree can. `coverage` is
    the share of labels taught: until its rivals have examples too, a label's likeness proves little.
    """
    nearest, second = distances.nearest, distances.second
    likeness = (0.1 / nearest) ** 3.5 * (0.1 / np.minimum(second, 0.4)) ** 1.2 * (from_usual / 0.1) ** 5.6
    agreement = (0.1 / second) ** 7
    recall = (_SAME_DRAWING / nearest) ** 8
    support = 2.5 * 32**coverage * likeness + agreement + recall
    odds = chances + (chances + _ODD * other + _FAINTEST) * support + other * agreement
    adapted: Array = odds / odds.sum(axis=1, keepdims=True)
    return adapted
