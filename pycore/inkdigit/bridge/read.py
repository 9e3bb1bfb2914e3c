"""Reading strokes, for pads and ``reader.read``."""

from typing import Any

import numpy as np

from inkdigit.ink.parse import parse_strokes, split_points
from inkdigit.nn.arrays import Strokes
from inkdigit.pipeline.choice import choose_classifier
from inkdigit.reader import read_pieces
from inkdigit.reading import Reading
from inkdigit.strokes import StrokePieces


def read(*, strokes: object, **options: Any) -> Reading:
    """The Reading of strokes that came as JSON."""
    return _read(parse_strokes({"strokes": strokes}), **options)


def read_flat(*, data: bytes, counts: list[int], **options: Any) -> Reading:
    """The Reading of strokes that came as float64 x, y, x, y… and the number of points in each."""
    return _read(split_points(np.frombuffer(data).reshape(-1, 2), counts), **options)


def _read(
    strokes: Strokes, *, alphabet: str | None = None, model: Any = None, length: int | None = None
) -> Reading:
    return read_pieces(StrokePieces(strokes), choose_classifier(alphabet, model), length)
