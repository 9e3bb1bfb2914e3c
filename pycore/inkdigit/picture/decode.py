"""Pillow's part: a file or an image to an upright array. The browser does this itself."""

import warnings
from typing import IO

import numpy as np
from PIL import Image, ImageOps

from inkdigit.arrays import Array
from inkdigit.errors import InkError
from inkdigit.picture.files import refusal
from inkdigit.picture.grey import MAX_PIXELS, check_size, reduction

# Named, because Pillow would also hand a PostScript file to Ghostscript. The common ones load quickest.
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "WEBP", "TIFF")
_ARRAY_MODES = ("1", "L", "LA", "RGB", "RGBA", "I", "F", "I;16", "I;16L", "I;16B")


def decode_file(file: IO[bytes], head: bytes, *, in_full: bool = False) -> tuple[Array, int]:
    """The pixels, and the factor by which the decoder reduced them: JPEG does that for nothing."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            width = image.width
            check_size(*image.size)
            if image.format == "TIFF" and getattr(image, "is_animated", False):
                raise InkError("This TIFF has several pages. Save each as a picture of its own.")
            factor = 1 if in_full else reduction(*image.size)
            image.draft(None, (max(width // factor, 1), max(image.height // factor, 1)))
            return to_array(image), round(width / image.width)
    except InkError:
        raise
    except Image.DecompressionBombError:
        limit = MAX_PIXELS // 10**6
        raise InkError(
            f"The picture is past the limit of {limit} megapixels. Crop it or scale it down."
        ) from None
    except Exception as error:  # Pillow has no one kind of error for a damaged file
        raise refusal(head) from error


def to_array(image: Image.Image) -> Array:
    check_size(*image.size)
    try:
        upright = ImageOps.exif_transpose(image)
    except OSError as error:
        raise InkError(f"The picture is damaged or cut short ({error}). Copy or export it again.") from error
    assert upright is not None
    if upright.has_transparency_data and not upright.mode.startswith("I"):
        upright = upright.convert("RGBA")
    return np.asarray(upright if upright.mode in _ARRAY_MODES else upright.convert("RGB"))
