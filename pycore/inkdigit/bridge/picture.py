"""Reading pictures, for the Picture view and ``reader.read``."""

from __future__ import annotations

from binascii import b2a_base64
from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from inkdigit.arrays import Array
from inkdigit.choice import choose_classifier
from inkdigit.picture import ink_map
from inkdigit.picture.files import is_bitmap, parse_bitmap, refusal
from inkdigit.picture.filters import shrink
from inkdigit.picture.page import clean
from inkdigit.picture.pieces import PicturePieces
from inkdigit.reader import check_length, read_pieces

_EXAMPLE_SIDE = 128
_WHOLE = {"scale": 1, "left": 0, "top": 0}


def read(
    *,
    data: bytes,
    progress: Callable[[float], None],
    frame: dict[str, int] | None = None,
    alphabet: str | None = None,
    model: Any = None,
    length: int | None = None,
) -> Generator[float, None, object]:
    """The Reading of RGBA pixels placed by `frame`; with no frame, of a file that the browser gave up on."""
    pixels = _pixels(data, frame)
    classifier = choose_classifier(alphabet, model)
    check_length(length)
    progress(0.1)
    page = clean(pixels)
    yield 0.5
    place = frame or _WHOLE
    pieces = PicturePieces(page, classifier, place["scale"], (place["left"], place["top"]))
    yield 0.7
    return read_pieces(pieces, classifier, length, lambda done: progress(0.7 + 0.3 * done))


def ink(*, data: bytes, frame: dict[str, int] | None = None, box: list[float] | None = None) -> object:
    """The ink inside one symbol's box, or all of it, as a taught set stores it; None if there is none."""
    pixels = _pixels(data, frame)
    if box is None:
        found = ink_map(pixels)
    else:
        place, page = frame or _WHOLE, clean(pixels)
        corner = (np.array(box[:2]) - (place["left"], place["top"])) / (place["scale"] * page.scale)
        left, top = corner.astype(int).tolist()
        width, height = (int(side // (place["scale"] * page.scale)) + 1 for side in box[2:])
        found = page.writing()[top : top + height, left : left + width]
    if not found.any():
        return None
    levels = shrink((255 * found).astype(np.uint8), -(-max(found.shape) // _EXAMPLE_SIDE))
    encoded = b2a_base64(levels.tobytes(), newline=False).decode()
    return {"width": levels.shape[1], "height": levels.shape[0], "ink": encoded}


def _pixels(data: bytes, frame: dict[str, int] | None) -> Array:
    if frame is not None:
        return np.frombuffer(data, np.uint8).reshape(frame["height"], frame["width"], 4)
    if not is_bitmap(data):
        raise refusal(data)
    return parse_bitmap(data)
