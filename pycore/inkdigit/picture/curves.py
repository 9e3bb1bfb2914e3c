"""The gentle curves that lines of writing and rules follow on paper that is not flat."""

from typing import Any, NamedTuple

import numpy as np

from inkdigit.nn.arrays import Array


class Curve(NamedTuple):
    """A parabola from `start` to `end`, which goes straight on beyond them."""

    start: float
    end: float
    level: float
    slope: float
    bend: float

    def __call__(self, along: Any) -> Any:
        offset, reach = along - (self.start + self.end) / 2, (self.end - self.start) / 2
        within = (abs(offset + reach) - abs(offset - reach)) / 2  # clipped, for a float or an array
        return self.level + self.slope * offset + self.bend * within * within


def fit_curve(along: Array, across: Array, size: float, weights: Array | None = None) -> Curve:
    """By ridge regression: what is not several times as long as `size` stays straight and level."""
    start, end = float(along.min()), float(along.max())
    offset = (along - (start + end) / 2) / size
    terms = np.array([np.ones(len(offset)), offset, offset * offset])
    weighted = terms * (1 / len(offset) if weights is None else weights / weights.sum())
    level, slope, bend = np.linalg.solve(
        weighted @ terms.T + np.diag([0, 0.12, 12]), weighted @ across
    ).tolist()
    return Curve(start, end, level, slope / size, bend / size**2)
