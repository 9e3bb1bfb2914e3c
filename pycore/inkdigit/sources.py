"""Everything that can be read, as pieces. The picture code is imported only for a picture."""

import json
import os
from collections.abc import Callable, Mapping
from io import BufferedReader
from typing import IO, Any

import numpy as np

from inkdigit.arrays import Array
from inkdigit.classifier import Classifier
from inkdigit.errors import InkError
from inkdigit.ink import parse_strokes
from inkdigit.pieces import Pieces
from inkdigit.strokes import StrokePieces

MAX_INK_FILE_BYTES = 100_000_000
_HEAD_BYTES = 256


def to_pieces(source: Any, classifier: Classifier | None = None) -> Pieces:
    """Take ink, a path, an array of pixels or a Pillow image. `classifier` spots touching digits."""
    if isinstance(source, Mapping | list | tuple):
        return StrokePieces(parse_strokes(source))
    if isinstance(source, np.ndarray):
        return _picture(np.asarray(source), classifier)
    if isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                return _file(file, os.fsdecode(source), classifier)
        except IsADirectoryError:
            raise InkError("This is a folder, with no picture or ink file to read.") from None
        except OSError as error:
            raise InkError(f"Cannot open {os.fsdecode(source)!r}: {error.strerror}.") from error
    if hasattr(source, "getbands"):
        from inkdigit.picture.decode import to_array

        return _picture(to_array(source), classifier)
    raise InkError(
        f"Cannot read a {type(source).__name__}: give ink, a path, a NumPy array or a Pillow image."
    )


def _file(file: BufferedReader, name: str, classifier: Classifier | None) -> Pieces:
    head = file.peek(_HEAD_BYTES)[:_HEAD_BYTES]
    if name.lower().endswith(".json") or head.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] in (b"{", b"["):
        return StrokePieces(parse_strokes(_load_json(file)))
    from inkdigit.picture.files import MAX_BITMAP_BYTES, is_bitmap, parse_bitmap

    if is_bitmap(head):
        return _picture(parse_bitmap(file.read(MAX_BITMAP_BYTES)), classifier)
    from inkdigit.picture.decode import decode_file

    pixels, scale = decode_file(file, head, in_full=not file.seekable())
    return _picture(pixels, classifier, scale, lambda: decode_file(file, head, in_full=True)[0])


def _load_json(file: IO[bytes]) -> Any:
    if os.fstat(file.fileno()).st_size > MAX_INK_FILE_BYTES:
        raise InkError(f"The ink file is past the limit of {MAX_INK_FILE_BYTES // 10**6} MB.")
    try:
        return json.load(file)
    except (ValueError, RecursionError) as error:
        raise InkError(f"The ink file is not valid JSON: {error}.") from None


def _picture(
    pixels: Array, classifier: Classifier | None, scale: int = 1, in_full: Callable[[], Array] | None = None
) -> Pieces:
    """`in_full` gives the pixels as they were before the decoder reduced them by `scale`."""
    from inkdigit.picture.page import clean
    from inkdigit.picture.pieces import cut_up

    flat_symbols = bool(classifier and classifier.free_labels)
    page = clean(pixels, scale, flat_symbols=flat_symbols)
    if page.closer:
        left, top, right, bottom = page.closer
        pixels = in_full() if in_full and scale > 1 else pixels
        page = clean(pixels[top:bottom, left:right], origin=(left, top), flat_symbols=flat_symbols)
    return cut_up(page, classifier)
