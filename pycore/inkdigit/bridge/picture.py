"""Reading pictures, for the Picture view and ``reader.read``.

`data` is RGBA pixels placed by `frame` or, with no frame, a file that the browser could not decode.
An answer may be `{"closer": box}`: the writing is small, so send just that part.
"""

from binascii import b2a_base64
from typing import Any

import numpy as np

from inkdigit.grammar.numbers import public_box
from inkdigit.nn.arrays import Box
from inkdigit.nn.steps import Steps, finish
from inkdigit.picture.files import is_bitmap, parse_bitmap, refusal
from inkdigit.picture.grey import FULL, Grey
from inkdigit.picture.page import Page
from inkdigit.picture.symbols import symbol_ink, with_margin
from inkdigit.pipeline.options import make_options
from inkdigit.pipeline.pictures import TOO_SMALL, Closer, read_picture

Frame = dict[str, int]

# A picture with fewer pixels is read sooner than the worker could pause for other calls.
_WORTH_PAUSING = 100_000


def read(
    *, data: bytes, frame: Frame | None = None, rotation: int | None = None, **options: Any
) -> Steps[object]:
    """The picture's Reading."""
    checked, page = make_options(**options), _page(data, frame)
    steps = read_picture(page, checked, rotation=rotation, may_zoom=bool(frame and frame.get("mayZoom")))
    answer = (yield from steps) if page.grey.size > _WORTH_PAUSING else finish(steps)
    return {"closer": public_box(answer.box)} if isinstance(answer, Closer) else answer


def ink(*, data: bytes, box: list[int], frame: Frame | None = None, rotation: int = 0) -> object:
    """The ink inside one symbol's box, turned upright, as a taught set stores it; None if there is none."""
    page, (x, y, width, height) = _page(data, frame), box
    symbol = Box(x, y, x + width, y + height)
    if page.scale > 1 and frame and frame.get("mayZoom") and max(width, height) < page.scale * TOO_SMALL:
        return {"closer": public_box(page.in_source(with_margin(page, symbol, 2)))}
    found = symbol_ink(page, symbol, rotation)
    return _pixels(np.rint(FULL * found).astype(np.uint8)) if found.any() else None


def text_bitmap(*, data: bytes) -> object:
    """All the ink of a text bitmap, for the page to show."""
    return _pixels(~parse_bitmap(data))


def _page(data: bytes, frame: Frame | None) -> Page:
    if frame:
        pixels = np.frombuffer(data, np.uint8).reshape(frame["height"], frame["width"], 4)
        return Page(pixels, frame["scale"], (frame["left"], frame["top"]))
    if not is_bitmap(data):
        raise refusal(data)
    return Page(parse_bitmap(data))


def _pixels(levels: Grey) -> object:
    encoded = b2a_base64(levels.tobytes(), newline=False).decode()
    return {"width": levels.shape[1], "height": levels.shape[0], "ink": encoded}
