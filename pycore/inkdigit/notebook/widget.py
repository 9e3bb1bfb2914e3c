"""A pad to draw on in a notebook. It needs the `notebook` extra."""

from pathlib import Path

import anywidget
import traitlets


class Pad(anywidget.AnyWidget):
    """Show it, draw on it, and then `inkdigit.read(pad.strokes)`. Setting `strokes` redraws it."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    strokes: traitlets.List[list[list[float]]] = traitlets.List().tag(sync=True)
