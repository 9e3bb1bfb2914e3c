"""Everything that can be read. The picture code is imported only for a picture."""

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Any

import numpy as np

from inkdigit.errors import InkError
from inkdigit.ink.parse import MAX_FILE_BYTES, parse_ink_file, parse_strokes
from inkdigit.nn.arrays import Array, Strokes
from inkdigit.nn.steps import finish
from inkdigit.pipeline.drawings import read_drawing
from inkdigit.pipeline.options import Options
from inkdigit.reading import Reading

HEAD_BYTES = 256
_INK_SUFFIXES = (".json", ".ndjson", ".inkml")

Decoder = Callable[[bool], tuple[Array, int]]
"""Told whether to decode in full, it gives pixels and the factor by which it reduced them."""


def read_source(source: Any, options: Options) -> Reading:
    """Take ink, a path, a file's bytes, an open file, an array of pixels or a Pillow image."""
    if isinstance(source, Mapping | list | tuple):
        return _read_ink(parse_strokes(source), options)
    if isinstance(source, np.ndarray):
        return _read_pixels(lambda in_full: (np.asarray(source), 1), options, source)
    if hasattr(source, "getbands"):
        from inkdigit.picture.decode import decode_image

        return _read_pixels(lambda in_full: decode_image(source, in_full=in_full), options, source)
    if not is_file(source):
        raise InkError(
            f"Cannot read a {type(source).__name__}: give ink, a file, a NumPy array or a Pillow image."
        )
    with opened(source) as file:
        return _read_file(file, options, source)


def is_file(source: Any) -> bool:
    return isinstance(source, str | os.PathLike | bytes | bytearray | memoryview) or hasattr(source, "read")


@contextmanager
def opened(source: Any) -> Iterator[IO[bytes]]:
    """A path, bytes or an open file, as a file that can be read more than once."""
    if isinstance(source, bytes | bytearray | memoryview):
        yield BytesIO(source)
    elif isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                yield file if file.seekable() else BytesIO(file.read())
        except IsADirectoryError:
            raise InkError("This is a folder, with no picture or ink file to read.") from None
        except OSError as error:
            raise InkError(f"Cannot open {os.fsdecode(source)!r}: {error.strerror}.") from error
    else:
        try:
            content = source.read()
        except UnicodeDecodeError:
            raise InkError('This file was opened as text. Open it with "rb".') from None
        yield BytesIO(content.encode() if isinstance(content, str) else content)


def _read_file(file: IO[bytes], options: Options, source: Any) -> Reading:
    """Read what `opened` gave for `source`."""
    head, name = file.read(HEAD_BYTES), str(getattr(file, "name", "")).lower()
    file.seek(0)
    start = head.removeprefix(BOM_UTF8).lstrip()
    if (
        name.endswith(_INK_SUFFIXES)
        or start.startswith((b"{", b"["))
        or (start.startswith(b"<") and b"<svg" not in head)
    ):
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        return _read_ink(parse_ink_file(file.read(min(size, MAX_FILE_BYTES + 1))), options)
    from inkdigit.picture.files import MAX_BITMAP_BYTES, is_bitmap, parse_bitmap

    if is_bitmap(head):
        bitmap = parse_bitmap(file.read(MAX_BITMAP_BYTES))
        return _read_pixels(lambda in_full: (bitmap, 1), options, bitmap)
    from inkdigit.picture.decode import decode_file

    kept = file.getvalue() if isinstance(file, BytesIO) else source  # an open file cannot be read again later
    return _read_pixels(lambda in_full: decode_file(file, head, in_full=in_full), options, kept)


def _read_pixels(decode: Decoder, options: Options, source: Any) -> Reading:
    from inkdigit.picture.page import Page
    from inkdigit.pipeline.pictures import Closer, read_picture

    reading = finish(read_picture(Page(*decode(False)), options, may_zoom=True))
    if isinstance(reading, Closer):
        left, top, right, bottom = map(int, reading.box)
        reading = finish(
            read_picture(Page(decode(True)[0][top:bottom, left:right], origin=(left, top)), options)
        )
    assert isinstance(reading, Reading)
    reading.source = source
    return reading


def _read_ink(strokes: Strokes, options: Options) -> Reading:
    reading = read_drawing(strokes, options)
    reading.source = strokes
    return reading
