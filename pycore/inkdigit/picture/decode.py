"""Pillow's part: a file or an image to an upright array. The browser does this itself."""

import warnings
from typing import IO

import numpy as np
from PIL import Image, ImageOps

from inkdigit.errors import InkError
from inkdigit.nn.arrays import Array
from inkdigit.picture.files import refusal
from inkdigit.picture.grey import MAX_PIXELS, check_size, reduction

# Named, because Pillow would also hand a PostScript file to Ghostscript. The common ones load quickest.
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "WEBP", "TIFF")
_BYTE_MODES = ("L", "LA", "RGB", "RGBA")
_ARRAY_MODES = (*_BYTE_MODES, "1", "I", "F", "I;16", "I;16L", "I;16B")


def decode_file(file: IO[bytes], head: bytes, *, in_full: bool = False) -> tuple[Array, int]:
    """The pixels, and the factor by which they were reduced. `head` is the start of the file."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            width, height = image.size
            check_size(width, height)
            if image.format == "TIFF" and getattr(image, "is_animated", False):
                raise InkError("This TIFF has several pages. Save each as a picture of its own.")
            factor = 1 if in_full else reduction(width, height)
            image.draft(None, (max(width // factor, 1), max(height // factor, 1)))  # free, for a JPEG
            drafted = round(width / image.width)
            ImageOps.exif_transpose(image, in_place=True)
            pixels, factor = _to_array(image, in_full=in_full)
            return pixels, drafted * factor
    except InkError:
        raise
    except Image.DecompressionBombError:
        limit = f"{MAX_PIXELS // 10**6} megapixels"
        raise InkError(f"The picture is past the limit of {limit}. Crop it or scale it down.") from None
    except Exception as error:  # Pillow has no one kind of error for a damaged file
        raise refusal(head) from error


def decode_image(image: Image.Image, *, in_full: bool = False) -> tuple[Array, int]:
    """The same for an open image, which is left as it is."""
    check_size(*image.size)
    try:
        return _to_array(ImageOps.exif_transpose(image), in_full=in_full)
    except OSError as error:
        raise InkError(f"The picture is damaged or cut short ({error}). Copy or export it again.") from error


def _to_array(image: Image.Image, *, in_full: bool) -> tuple[Array, int]:
    if image.has_transparency_data and not image.mode.startswith(("I", "RGBA")):
        image = image.convert("RGBA")
    elif image.mode not in _ARRAY_MODES:
        image = image.convert("RGB")
    factor = reduction(*image.size) if image.mode in _BYTE_MODES and not in_full else 1
    return np.asarray(image.reduce(factor) if factor > 1 else image), factor
