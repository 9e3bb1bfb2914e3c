"""Reading pictures, for the Picture view and ``reader.read``.

`data` is RGBA pixels placed by `frame` or, with no frame, a file that the browser could not decode.
An answer may be `{"closer": box}`: the writing is small, so send just that part.
"""

from __future__ import annotations

from binascii import b2a_base64
from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from inkdigit.picture.files import is_bitmap, parse_bitmap, refusal
from inkdigit.picture.filters import FULL, Grey, shrink
from inkdigit.picture.page import Page, clean
from inkdigit.picture.pieces import cut_up
from inkdigit.pipeline.choice import choose_classifier
from inkdigit.reader import check_length, read_pieces

Frame = dict[str, int]

_EXAMPLE_SIDE = 128
_CLEANED, _CUT_UP = 0.5, 0.9  # shares of the time
# A picture with fewer pixels is read sooner than the worker could pause for other calls.
_WORTH_PAUSING = 100_000


def read(
    *,
    data: bytes,
    progress: Callable[[float], None],
    frame: Frame | None = None,
    alphabet: str | None = None,
    model: Any = None,
    length: int | None = None,
) -> Generator[float, None, object]:
    """The picture's Reading."""
    classifier = choose_classifier(alphabet, model)
    check_length(length)
    page = _clean(data, frame, flat_symbols=bool(classifier.free_labels))
    if closer := _closer(page, frame):
        return closer
    is_large = len(data) > 4 * _WORTH_PAUSING
    if is_large:
        yield _CLEANED
    pieces = cut_up(page, classifier, lambda done: progress(_CLEANED + (_CUT_UP - _CLEANED) * done))
    if is_large:
        yield _CUT_UP
    return read_pieces(pieces, classifier, length, lambda done: progress(_CUT_UP + (1 - _CUT_UP) * done))


def ink(*, data: bytes, box: list[int], frame: Frame | None = None) -> object:
    """The ink inside one symbol's box, as a taught set stores it; None if there is none."""
    page = _clean(data, frame, flat_symbols=True)
    if closer := _closer(page, frame):
        return closer
    x, y, width, height = box
    left, top = (x - page.area[0]) // page.scale, (y - page.area[1]) // page.scale
    found = page.writing()[top:, left:][: height // page.scale, : width // page.scale]
    if not found.any():
        return None
    return _pixels(shrink((FULL * found).astype(np.uint8), -(-max(found.shape) // _EXAMPLE_SIDE)))


def text_bitmap(*, data: bytes) -> object:
    """All the ink of a text bitmap, for the page to show."""
    return _pixels(~parse_bitmap(data))


def _clean(data: bytes, frame: Frame | None, *, flat_symbols: bool) -> Page:
    if frame:
        pixels = np.frombuffer(data, np.uint8).reshape(frame["height"], frame["width"], 4)
        return clean(pixels, frame["scale"], (frame["left"], frame["top"]), flat_symbols=flat_symbols)
    if not is_bitmap(data):
        raise refusal(data)
    return clean(parse_bitmap(data), flat_symbols=flat_symbols)


def _closer(page: Page, frame: Frame | None) -> dict[str, list[int]] | None:
    if not (page.closer and frame and frame["mayZoom"]):
        return None
    left, top, right, bottom = page.closer
    return {"closer": [left, top, right - left, bottom - top]}


def _pixels(levels: Grey) -> object:
    encoded = b2a_base64(levels.tobytes(), newline=False).decode()
    return {"width": levels.shape[1], "height": levels.shape[0], "ink": encoded}
