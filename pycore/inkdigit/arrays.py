"""Names for the kinds of array that pass between stages."""

from __future__ import annotations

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
