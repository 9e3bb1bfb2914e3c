"""Tell picture files apart without a decoder: find documents, read text bitmaps, refuse the rest by name."""

from codecs import BOM_UTF8

import numpy as np

from inkdigit.errors import InkError
from inkdigit.nn.arrays import Array

# The browser sends this much of a file that it cannot decode.
MAX_BITMAP_BYTES = 1 << 20
TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
MAX_PAGES = 2_000
# How finely a PDF's page is drawn, unless it would then have more pixels than a sheet of A4.
PDF_DOTS_PER_INCH, PDF_PIXELS = 200, 4_000_000

_SAVE_AS = "Save it as JPEG or PNG."
_DAMAGED = "is damaged or cut short. Copy or export it again."
PAGE_DAMAGED = "This page is damaged or cut short. Scan or export it again."
_SIGNATURE_PLACES = (0, 4, 8)  # HEIC and WebP start with a length
_SIGNATURES = {
    (b"%PDF",): f"This PDF {_DAMAGED}",
    (b"ftypavi",): f"This AVIF picture is damaged, or cannot be decoded here. {_SAVE_AS}",
    (b"ftyphe", b"ftypmif1", b"ftypmsf1"): (
        f"This is a HEIC photo, which cannot be decoded here. {_SAVE_AS} "
        "On an iPhone, Settings > Camera > Formats > Most Compatible takes JPEG photos."
    ),
    (b"\x89PNG",): f"This PNG {_DAMAGED}",
    (b"\xff\xd8\xff",): f"This JPEG {_DAMAGED}",
    (b"WEBP",): f"This WebP {_DAMAGED}",
    (b"GIF8",): f"This GIF {_DAMAGED}",
    TIFF_SIGNATURES: f"This TIFF or raw photo is damaged, or cannot be decoded here. {_SAVE_AS}",
    (b"<svg", b"<?xml"): f"This is SVG or other XML, not a picture made of pixels. {_SAVE_AS}",
    (b"\xff\xfe", b"\xfe\xff"): "This is UTF-16 text. Save it as UTF-8.",
    (b"BM",): f"This BMP {_DAMAGED}",
}


def refusal(head: bytes) -> InkError:
    """Why the file that starts with `head` could not be decoded, and what to do about it."""
    for signatures, message in _SIGNATURES.items():
        if any(head.startswith(signature, at) for signature in signatures for at in _SIGNATURE_PLACES):
            return InkError(message)
    if not head.strip():
        return InkError("The file is empty.")
    return InkError(
        "This is not a PNG, JPEG, PDF or other known picture, nor a text bitmap (rows of 0 and 1 alone)."
    )


def is_document(head: bytes) -> bool:
    return head.startswith(TIFF_SIGNATURES) or head.removeprefix(BOM_UTF8).lstrip().startswith(b"%PDF-")


def is_bitmap(head: bytes) -> bool:
    return head.removeprefix(BOM_UTF8).lstrip().startswith((b"0", b"1"))


def parse_bitmap(data: bytes) -> Array:
    """Rows of 0 (paper) and 1 (ink), as in *Machine Learning in Action*, to black on white."""
    if len(data) >= MAX_BITMAP_BYTES:
        raise InkError("A text bitmap must be smaller than 1 MB. Save a larger picture as PNG.")
    rows: list[str] = []
    for number, line in enumerate(data.decode("utf-8-sig", "replace").splitlines(), 1):
        row = "".join(line.split())
        if stray := row.strip("01"):
            raise InkError(f"Line {number} holds {stray[0]!r}, but a text bitmap has only 0 and 1.")
        if row and rows and len(row) != len(rows[0]):
            raise InkError(
                f"Line {number} of the text bitmap has {len(row)} pixels, the first {len(rows[0])}."
            )
        if row:
            rows.append(row)
    if len(rows) < 2:
        raise InkError("A text bitmap needs a line for each row of pixels.")
    is_paper = np.frombuffer("".join(rows).encode(), np.uint8) == ord("0")
    return np.where(is_paper, np.uint8(255), np.uint8(0)).reshape(len(rows), -1)
