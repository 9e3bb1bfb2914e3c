"""Reading strokes and typed text, for pads and ``reader.read``."""

from typing import Any

import numpy as np

from inkdigit.grammar.typed import read_typed
from inkdigit.ink.parse import parse_strokes, split_points
from inkdigit.pipeline.drawings import read_drawing
from inkdigit.pipeline.options import make_options
from inkdigit.reading import Reading


def read(*, strokes: object, **options: Any) -> Reading:
    """The Reading of strokes that came as JSON."""
    return read_drawing(parse_strokes({"strokes": strokes}), make_options(**options))


def read_flat(*, data: bytes, counts: list[int], **options: Any) -> Reading:
    """The Reading of strokes that came as float64 x, y, x, y… and the number of points in each."""
    return read_drawing(split_points(np.frombuffer(data).reshape(-1, 2), counts), make_options(**options))


def typed(*, text: str, **options: Any) -> Reading:
    """The Reading of text that was typed or corrected."""
    return read_typed(text, make_options(**options).grammar)
