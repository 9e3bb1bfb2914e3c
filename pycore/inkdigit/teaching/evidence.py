"""What a glyph's distance from taught examples says about its label.

Each rule gives odds as powers of ratios of squared distances. The constants are rounded from
maximum-likelihood fits to lessons drawn from training and validation writers.
"""

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.teaching.memory import Distances

_MOST_CROWDING = 0.08
_USUAL_SCATTER = 0.02
_LARGEST_BLEND = 5

_SOFTENING = 0.8  # a model is too sure of itself on the writing that it gets wrong
_FAINTEST = 1e-6  # however sure it is, enough examples can outweigh it
_ODD = 0.001
_SAME_DRAWING = 0.0015
_NOVEL, _MOST_NOVELTY = 2.8, 0.6  # one example can raise a doubt, but it takes two to overrule


def odds_of_symbols(distances: Distances, crowding: Array) -> Array:
    """(n, symbols): the odds of each new symbol against a mark that is none of them.

    They are even at a distance called the reach. That is shorter where other symbols are common, as around
    o, a and Q (`crowding` is the distance to those), and where the examples show a steady hand.
    """
    likeliest = np.arange(len(crowding))[:, None], distances.nearest.argmin(axis=1, keepdims=True)
    # The limits also deal with the infinities of a glyph that has no new symbol among its neighbours.
    scatter = distances.scatter[likeliest].clip(0, 1) + _USUAL_SCATTER
    size = np.minimum(distances.blend_size[likeliest], _LARGEST_BLEND)
    reach = 1.22 * np.minimum(crowding, _MOST_CROWDING) ** 0.42 * scatter**0.27 / size**0.24
    odds: Array = (reach / distances.blended) ** 8 * (reach / distances.nearest) ** 3
    return odds


def room_for_symbols(unexplained: Array, from_digits: Array) -> Array:
    """(n, 1): what to scale those odds by on top of the digits, so that a taught ! does not take every 1.

    `unexplained` is the model's probability that a glyph is no digit; `from_digits`, its distance from any.
    """
    room: Array = (unexplained + 0.2) / (1 + (0.095 / from_digits) ** 8)
    return room


def adapt(chances: Array, other: Array, distances: Distances, from_usual: Array, coverage: Array) -> Array:
    """The odds of a model's (n, labels), shifted towards the labels that this writer writes like the glyph.

    `other` is its probability of a mark of another kind, which an odd way of writing may be taken for.
    `from_usual` is each glyph's distance from the usual shapes: the model is right about ordinary writing, so
    one wrongly labelled example cannot take a whole digit with it, though two that agree can. `coverage` is
    the share of labels taught: until its rivals have examples too, a label's likeness proves little.
    """
    likeness = 0.57 * (from_usual / distances.blended) ** 2 * (0.28 / distances.blended) ** (7 * coverage)
    agreement = (0.1 / distances.second) ** 7
    recall = (_SAME_DRAWING / distances.nearest) ** 8
    plausible = chances**_SOFTENING + _ODD * other + _FAINTEST
    # However sure the model is, it has not met a shape far nearer to an example than to any usual one.
    novelty = np.minimum((from_usual / distances.nearest / _NOVEL) ** 6, _MOST_NOVELTY)
    odds: Array = chances + plausible * (likeness + agreement + recall) + other * agreement + novelty
    return odds


def allowance(coverage: Array) -> Array:
    """(n, 1): what to scale the odds of labels without examples by, MISGROUPED among them.

    It is about what `adapt` gives a passing likeness, so a stroke of a 4 gains nothing as a poor 1 or 6.
    """
    factor: Array = 1000 ** (coverage * coverage)
    return factor
