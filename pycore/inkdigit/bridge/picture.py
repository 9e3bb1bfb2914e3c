"""Reading pictures, for the Picture view and ``reader.read``."""

from __future__ import annotations

from binascii import b2a_base64
from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from inkdigit.arrays import Array
from inkdigit.choice import choose_classifier
from inkdigit.picture.files import is_bitmap, parse_bitmap, refusal
from inkdigit.picture.filters import shrink
from inkdigit.picture.page import Page, clean
from inkdigit.picture.pieces import cut_up
from inkdigit.reader import check_length, read_pieces

_EXAMPLE_SIDE = 128


def read(
    *,
    data: bytes,
    progress: Callable[[float], None],
    frame: dict[str, int] | None = None,
    alphabet: str | None = None,
    model: Any = None,
    length: int | None = None,
) -> Generator[float, None, object]:
    """The Reading of RGBA pixels placed by `frame`; with no frame, of a file that the browser gave up on.

    The answer may instead be `{"closer": box}`: the writing is small, so send just that part.
    """
    pixels = _pixels(data, frame)
    classifier = choose_classifier(alphabet, model)
    check_length(length)
    progress(0.1)
    page = _clean(pixels, frame)
    if closer := _closer(page, frame):
        return closer
    yield 0.5
    pieces = cut_up(page, classifier)
    yield 0.7
    return read_pieces(pieces, classifier, length, lambda done: progress(0.7 + 0.3 * done))


def ink(*, data: bytes, frame: dict[str, int] | None = None, box: list[int] | None = None) -> object:
    """The ink inside one symbol's box, or all of it, as a taught set stores it; None if there is none."""
    page = _clean(_pixels(data, frame), frame)
    if closer := _closer(page, frame):
        return closer
    found = page.writing()
    if box is not None:
        left, top = ((box[axis] - page.area[axis]) // page.scale for axis in (0, 1))
        found = found[top:, left:][: box[3] // page.scale, : box[2] // page.scale]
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


def _clean(pixels: Array, frame: dict[str, int] | None) -> Page:
    return clean(pixels, frame["scale"], (frame["left"], frame["top"])) if frame else clean(pixels)


def _closer(page: Page, frame: dict[str, int] | None) -> dict[str, list[int]] | None:
    if not (page.closer and frame and frame["mayZoom"]):
        return None
    left, top, right, bottom = page.closer
    return {"closer": [left, top, right - left, bottom - top]}
