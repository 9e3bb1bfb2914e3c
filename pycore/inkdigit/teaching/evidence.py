"""What a glyph's distance from taught examples says about its label.

Each rule gives odds as powers of ratios of squared distances. `inkdigit train evidence` fits their
coefficients; the constants here are limits that hold whatever the fit.
"""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.nn.paths import bundled
from inkdigit.teaching.memory import Distances

_LARGEST_BLEND = 5
_FAINTEST = 1e-6  # however sure a model is, enough examples can outweigh it
_SAME_DRAWING = 0.0015  # and the very drawing that was taught always does
_MOST_NOVELTY = 0.6  # one other example can raise a doubt, but it takes two to overrule


class Evidence(NamedTuple):
    """The coefficients, all positive. A `reach` is a distance at which odds are even."""

    reach: float
    most_crowding: float
    crowding_power: float
    usual_scatter: float
    scatter_power: float
    size_power: float
    blend_power: float
    nearest_power: float
    least_room: float
    room_reach: float
    room_power: float
    similarity: float
    similarity_power: float
    coverage_reach: float
    coverage_power: float
    agreement_reach: float
    agreement_power: float
    softening: float
    oddity: float
    novelty_reach: float
    novelty_power: float
    full_allowance: float

    def odds_of_symbols(self, distances: Distances, crowding: Array) -> Array:
        """(n, symbols): the odds of each new symbol against a mark that is none of them.

        The reach is shorter where other symbols are common, as around o, a and Q (`crowding` is the distance
        to those), and where the examples show a steady hand.
        """
        likeliest = np.arange(len(crowding))[:, None], distances.nearest.argmin(axis=1, keepdims=True)
        # The limits also deal with the infinities of a glyph that has no new symbol among its neighbours.
        scatter = distances.scatter[likeliest].clip(0, 1) + self.usual_scatter
        size = np.minimum(distances.blend_size[likeliest], _LARGEST_BLEND)
        reach = self.reach * np.minimum(crowding, self.most_crowding) ** self.crowding_power
        reach = reach * scatter**self.scatter_power / size**self.size_power
        by_blend = (reach / distances.blended) ** self.blend_power
        odds: Array = by_blend * (reach / distances.nearest) ** self.nearest_power
        return odds

    def room_for_symbols(self, unexplained: Array, from_digits: Array) -> Array:
        """(n, 1): what to scale those odds by on top of the digits, so that a taught ! does not take every 1.

        `unexplained` is the model's probability that a glyph is no digit; `from_digits`, its distance to any.
        """
        room: Array = (unexplained + self.least_room) / (
            1 + (self.room_reach / from_digits) ** self.room_power
        )
        return room

    def adapt(
        self, chances: Array, other: Array, distances: Distances, from_usual: Array, coverage: Array
    ) -> Array:
        """The odds of a model's (n, labels), shifted towards those that this writer writes like the glyph.

        `other` is its probability of a mark of another kind, which an odd way of writing may be taken for.
        `from_usual` is each glyph's distance from the usual shapes: the model is right about ordinary
        writing, so one wrongly labelled example cannot take a whole digit with it, though two that agree can.
        `coverage` is the share of labels taught: until its rivals have examples, a close one proves little.
        """
        similarity = self.similarity * (from_usual / distances.blended) ** self.similarity_power
        similarity *= (self.coverage_reach / distances.blended) ** (self.coverage_power * coverage)
        agreement = (self.agreement_reach / distances.second) ** self.agreement_power
        recall = (_SAME_DRAWING / distances.nearest) ** 8
        # A model is too sure of itself on the writing that it gets wrong.
        plausible = chances**self.softening + self.oddity * other + _FAINTEST
        # However sure it is, it has not met a shape far nearer to an example than to any usual one.
        novelty = (self.novelty_reach * from_usual / distances.nearest) ** self.novelty_power
        odds: Array = chances + plausible * (similarity + agreement + recall) + other * agreement
        odds += np.minimum(novelty, _MOST_NOVELTY)
        return odds

    def allowance(self, coverage: Array) -> Array:
        """(n, 1): what to scale the odds of labels without examples by, MISGROUPED among them.

        It is about what `adapt` gives a passing similarity, so a stroke of a 4 gains nothing as a poor 1.
        """
        factor: Array = self.full_allowance ** (coverage * coverage)
        return factor


@cache
def fitted() -> Evidence:
    card = json.loads((bundled("models") / "teaching" / "evidence.json").read_bytes())
    return Evidence(**card["coefficients"])
