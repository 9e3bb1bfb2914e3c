"""Pillow's part: a file or an image to an upright array. The browser does this itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import numpy as np
from PIL import ExifTags, Image

from inkdigit.errors import InkError
from inkdigit.nn.arrays import Array
from inkdigit.picture.documents import pages_of
from inkdigit.picture.files import is_document, refusal
from inkdigit.picture.grey import MAX_PIXELS, check_size, reduction

# Named, because Pillow would also hand a PostScript file to Ghostscript. The common ones load quickest.
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "WEBP", "AVIF")
_BYTE_MODES = ("L", "LA", "RGB", "RGBA")
_ARRAY_MODES = (*_BYTE_MODES, "1", "I", "F", "I;16", "I;16L", "I;16B")
_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode_file(file: IO[bytes], head: bytes, *, in_full: bool = False) -> tuple[Array, int]:
    """The pixels, and the factor by which they were reduced. `head` is the start of the file."""
    if is_document(head):
        first, *others = pages_of(file, head)
        if others:
            raise InkError("This file has several pages. Use read_pages, which gives a Reading for each.")
        return _to_array(first(), in_full=in_full)
    with _naming_faults(head), Image.open(file, formats=FORMATS) as image:
        width, height = image.size
        check_size(width, height)
        factor = 1 if in_full else reduction(width, height)
        image.draft(None, (max(width // factor, 1), max(height // factor, 1)))  # free, for a JPEG
        drafted = round(width / image.width)
        pixels, factor = _to_array(_upright(image), in_full=in_full)
        return pixels, drafted * factor


def decode_image(image: Image.Image, *, in_full: bool = False) -> tuple[Array, int]:
    """The same for an open image, which is left as it is."""
    check_size(*image.size)
    try:
        return _to_array(_upright(image), in_full=in_full)
    except OSError as error:
        raise InkError(f"The picture is damaged or cut short ({error}). Copy or export it again.") from error


@contextmanager
def _naming_faults(head: bytes) -> Iterator[None]:
    try:
        yield
    except InkError:
        raise
    except Image.DecompressionBombError:
        limit = f"{MAX_PIXELS // 10**6} megapixels"
        raise InkError(f"The picture is past the limit of {limit}. Crop it or scale it down.") from None
    except Exception as error:  # Pillow has no one kind of error for a damaged file
        raise refusal(head) from error


def _upright(image: Image.Image) -> Image.Image:
    """`ImageOps.exif_transpose` also writes the other tags back, and fails on one of the wrong type."""
    image.load()  # a TIFF turns itself here, and drops the tag
    try:
        turn = _BY_ORIENTATION[image.getexif()[ExifTags.Base.Orientation]]
    except Exception:  # no tag, or none that can be read: the pixels are still good
        return image
    return image.transpose(turn)


def _to_array(image: Image.Image, *, in_full: bool) -> tuple[Array, int]:
    if image.has_transparency_data and not image.mode.startswith(("I", "RGBA")):
        image = image.convert("RGBA")
    elif image.mode not in _ARRAY_MODES:
        image = image.convert("RGB")
    factor = reduction(*image.size) if image.mode in _BYTE_MODES and not in_full else 1
    return np.asarray(image.reduce(factor) if factor > 1 else image), factor
