"""Reading strokes, for pads and ``reader.read``."""

from __future__ import annotations

from typing import Any

import inkdigit


def read(*, strokes: object, **options: Any) -> object:
    """The Reading of some strokes. Wrapping them keeps a string from being taken for a path."""
    return inkdigit.read({"strokes": strokes}, **{k: v for k, v in options.items() if v is not None})
