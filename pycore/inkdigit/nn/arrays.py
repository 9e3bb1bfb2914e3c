"""Names for the kinds of array that pass between stages, and how several share one."""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]
else:
    Array = np.ndarray  # importing numpy.typing would slow start-up

Strokes = list[Array]
"""Pen strokes in writing order, each float64 of shape (points, 2), y down."""

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


def end_to_end(lengths: list[int]) -> list[tuple[int, int]]:
    """Where each of some sequences starts and ends, when they are laid end to end."""
    return list(pairwise(accumulate(lengths, initial=0)))
