"""Run a line network on strips: one has learnt those that are "drawn", and one those that are "pictured"."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from inkdigit.line.classes import CLASSES, FRAME, GUTTER, HEIGHT, OTHER
from inkdigit.line.slots import Slot, find_slots
from inkdigit.nn.arrays import Array
from inkdigit.nn.convnet import shipped_convnet
from inkdigit.nn.layers import softmax

_WIDTH_AT_ONCE = 2048
_SETTLED = 0.95
_VIEWS = ((0.88, 0.14), (1.1, -0.14))


def calibration(kind: str) -> dict[str, Any]:
    """What was fitted on real validation lines that are "drawn" or "pictured"."""
    fitted: dict[str, Any] = shipped_convnet(f"{kind}-line").card["calibration"]
    return fitted


def read_strips(sources: Sequence[Callable[..., Array]], kind: str) -> list[list[Slot]]:
    """The slots of some strips, each of which is made by a function of an optional zoom and slant.

    Those that are in doubt are read again from other views: test-time augmentation.
    """
    firsts = frames([source() for source in sources], kind)
    found = [find_slots(chances[None], boxes[None]) for chances, boxes in firsts]
    hard = [index for index, slots in enumerate(found) if _is_in_doubt(slots)]
    others = iter(frames([sources[index](*view) for index in hard for view in _VIEWS], kind))
    for index in hard:
        chances, boxes = zip(firsts[index], *(next(others) for _ in _VIEWS), strict=True)
        found[index] = find_slots(np.array(chances), np.array(boxes))
    return found


def _is_in_doubt(slots: list[Slot]) -> bool:
    """A word is not: nothing would come of reading it again."""
    is_word = sum(slot.chances.get(OTHER, 0) for slot in slots) >= _SETTLED
    return not is_word and any(max(slot.chances.values()) < _SETTLED for slot in slots)


def frames(strips: Sequence[Array], kind: str) -> list[tuple[Array, Array]]:
    """For each strip, the (frames, classes) probabilities and the (frames, 5) outputs of the box head."""
    batches: list[list[Array]] = []
    width = _WIDTH_AT_ONCE
    for strip in strips:
        width += strip.shape[1]
        if width > _WIDTH_AT_ONCE:
            batches.append([])
            width = strip.shape[1]
        batches[-1].append(strip)
    temperature, count = calibration(kind)["temperature"], len(CLASSES)
    outputs = [output for batch in batches for output in _side_by_side(batch, kind)]
    return [(softmax(output[:, :count] / temperature), output[:, count:]) for output in outputs]


def _side_by_side(strips: list[Array], kind: str) -> list[Array]:
    width = sum(strip.shape[1] + GUTTER for strip in strips) - GUTTER
    image, mask = np.zeros((HEIGHT, width, 3), np.float32), np.zeros(width, np.float32)
    spans, start = [], 0
    for strip in strips:
        end = start + strip.shape[1]
        image[:, start:end], mask[start:end] = strip, 1
        spans.append(slice(start // FRAME, end // FRAME))
        start = end + GUTTER
    network = shipped_convnet(f"{kind}-line")
    output = network(image, mask if len(strips) > 1 else None).reshape(width // FRAME, -1)
    return [output[span] for span in spans]
