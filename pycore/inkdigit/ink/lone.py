"""Most symbols are a plain digit or operator. A very small network answers for those at once."""

import numpy as np

from inkdigit.ink.draw import FILLED, draw
from inkdigit.line.classes import DIGITS, HEIGHT, OTHER
from inkdigit.line.slots import Slot
from inkdigit.nn.arrays import Array, Box, Strokes, box_of
from inkdigit.nn.convnet import shipped_convnet
from inkdigit.nn.layers import softmax

LABELS = (*DIGITS, "+", "×", OTHER)

_MOST_STROKES, _WIDEST = 2, 1.4
_PLAIN = 0.995
_FAINT = 1e-4


def plain_symbol(strokes: Strokes) -> Slot | None:
    """None if the ink may be anything else."""
    if len(strokes) > _MOST_STROKES:
        return None
    box = box_of(np.concatenate(strokes))
    if not box.width < _WIDEST * box.height or box.height < 1e-100:
        return None
    network = shipped_convnet("lone", in_floats=True)  # its layers are too small to repay rounding
    chances = softmax(network(square(strokes, box)).ravel()).tolist()
    if max(chances[:-1]) < _PLAIN:
        return None
    return Slot(
        {label: chance for label, chance in zip(LABELS, chances, strict=True) if chance > _FAINT}, box, box
    )


def square(strokes: Strokes, box: Box) -> Array:
    """A strip as wide as it is high, which strokes with this box fill."""
    scale = FILLED / max(box.width, box.height)
    offset = np.array([HEIGHT / 2 - box.x * scale, HEIGHT / 2 - box.y * scale])
    return draw([stroke * scale + offset for stroke in strokes], HEIGHT)
