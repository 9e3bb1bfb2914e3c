"""Trace a table's rules in the detector's maps."""

from typing import NamedTuple

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.picture import maps
from inkdigit.picture.components import components
from inkdigit.picture.curves import Curve, fit_curve

# In heights of the writing.
_SCRAP, _SHORTEST, _ASIDE, _LONGEST_BREAK = 0.8, 1.35, 0.4, 2.5
_FAINTEST = -0.7  # log odds


class Rules(NamedTuple):
    across: list[Curve]
    """y as a function of x."""
    down: list[Curve]
    """x as a function of y."""


def find_rules(found: Array, height: float) -> Rules:
    across, down = _trace(found[..., maps.ACROSS], height), _trace(found[..., maps.DOWN].T, height)
    # With nothing to cross, a short upright rule may be a 1.
    return Rules(across, [rule for rule in down if across or rule.end - rule.start > 2 * height])


def _trace(odds: Array, height: float) -> list[Curve]:
    """The rules that run along the rows of a map. A rule with breaks in it is one rule."""
    pieces = [
        ((columns + 0.5) * maps.STRIDE, (rows + 0.5) * maps.STRIDE)
        for rows, columns in components(odds > _FAINTEST)
        if len(rows) > 2
    ]
    rules: list[tuple[Curve, Array, Array]] = []
    for along, across in sorted(pieces, key=lambda piece: piece[0].min()):
        if np.ptp(along) < _SCRAP * height:
            continue
        piece = fit_curve(along, across, height)
        for index, (rule, *points) in enumerate(rules):
            middle = (min(rule.end, piece.end) + piece.start) / 2
            if (
                piece.start - rule.end < _LONGEST_BREAK * height
                and abs(rule(middle) - piece(middle)) < _ASIDE * height
            ):
                along, across = np.concatenate([points[0], along]), np.concatenate([points[1], across])
                rules[index] = fit_curve(along, across, height), along, across
                break
        else:
            rules.append((piece, along, across))
    return [rule for rule, *_ in rules if rule.end - rule.start > _SHORTEST * height]
