"""Everything that can be read, as pieces. The picture code is imported only for a picture."""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping
from io import BufferedReader, BytesIO
from typing import IO, Any

import numpy as np

from inkdigit.errors import InkError
from inkdigit.glyph.classifier import Classifier
from inkdigit.ink.parse import parse_strokes
from inkdigit.nn.arrays import Array
from inkdigit.pieces import Pieces
from inkdigit.strokes import StrokePieces

MAX_INK_FILE_BYTES = 100_000_000
_HEAD_BYTES = 256


def to_pieces(source: Any, classifier: Classifier | None = None) -> Pieces:
    """Take ink, a path, an array of pixels or a Pillow image. `classifier` spots touching digits."""
    if isinstance(source, Mapping | list | tuple):
        return StrokePieces(parse_strokes(source))
    if isinstance(source, np.ndarray):
        return _picture(lambda in_full: (np.asarray(source), 1), classifier)
    if isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                return _file(file, os.fsdecode(source), classifier)
        except IsADirectoryError:
            raise InkError("This is a folder, with no picture or ink file to read.") from None
        except OSError as error:
            raise InkError(f"Cannot open {os.fsdecode(source)!r}: {error.strerror}.") from error
    if hasattr(source, "getbands"):
        from inkdigit.picture.decode import decode_image

        return _picture(lambda in_full: decode_image(source, in_full=in_full), classifier)
    raise InkError(
        f"Cannot read a {type(source).__name__}: give ink, a path, a NumPy array or a Pillow image."
    )


def _file(file: BufferedReader, name: str, classifier: Classifier | None) -> Pieces:
    head = file.peek(_HEAD_BYTES)[:_HEAD_BYTES]
    if name.lower().endswith(".json") or head.removeprefix(BOM_UTF8).lstrip().startswith((b"{", b"[")):
        return StrokePieces(parse_strokes(_load_json(file)))
    from inkdigit.picture.files import MAX_BITMAP_BYTES, is_bitmap, parse_bitmap

    if is_bitmap(head):
        bitmap = parse_bitmap(file.read(MAX_BITMAP_BYTES))
        return _picture(lambda in_full: (bitmap, 1), classifier)
    from inkdigit.picture.decode import decode_file

    again = file if file.seekable() else BytesIO(file.read())  # a pipe can be read only once
    return _picture(lambda in_full: decode_file(again, head, in_full=in_full), classifier)


def _load_json(file: IO[bytes]) -> Any:
    if os.fstat(file.fileno()).st_size > MAX_INK_FILE_BYTES:
        raise InkError(f"The ink file is past the limit of {MAX_INK_FILE_BYTES // 10**6} MB.")
    try:
        return json.load(file)
    except (ValueError, RecursionError) as error:
        raise InkError(f"The ink file is not valid JSON: {error}.") from None


def _picture(decode: Callable[[bool], tuple[Array, int]], classifier: Classifier | None) -> Pieces:
    """`decode(in_full)` gives pixels and the factor by which it reduced them, which in full is 1."""
    from inkdigit.picture.page import clean
    from inkdigit.picture.pieces import cut_up

    flat_symbols = bool(classifier and classifier.free_labels)
    page = clean(*decode(False), flat_symbols=flat_symbols)
    if page.closer:
        left, top, right, bottom = page.closer
        part = decode(True)[0][top:bottom, left:right]
        page = clean(part, origin=(left, top), flat_symbols=flat_symbols)
    return cut_up(page, classifier)
