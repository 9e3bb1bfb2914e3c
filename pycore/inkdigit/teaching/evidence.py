"""What a glyph's distance from taught examples says about its label.

The constants were fitted to validation writers; docs/teaching.md says how.
"""

from inkdigit.arrays import Array
from inkdigit.teaching.memory import Distances

_EVEN_ODDS = 0.158
_NEAREST_POWER, _BLENDED_POWER = 7.0, 3.6


def odds_of_symbols(distances: Distances) -> Array:
    """The odds of each new symbol against a mark that is none of them."""
    nearest, blended = _EVEN_ODDS / distances.nearest, _EVEN_ODDS / distances.blended
    odds: Array = nearest**_NEAREST_POWER * blended**_BLENDED_POWER
    return odds


def adapt(chances: Array, distances: Distances) -> Array:
    """Shift a model's probabilities towards the labels that this writer writes like the glyph."""
    odds = (chances + 1e-9) * (1 + (0.15 / distances.nearest) ** 3)
    adapted: Array = odds / odds.sum(axis=1, keepdims=True)
    return adapted
