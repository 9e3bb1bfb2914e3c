"""The pages of a PDF or a TIFF, decoded one at a time. The browser does this itself."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import count, islice
from typing import IO, Any

from PIL import ExifTags, Image

from inkdigit.errors import InkError
from inkdigit.picture.files import (
    MAX_PAGES,
    PAGE_DAMAGED,
    PDF_DOTS_PER_INCH,
    PDF_PIXELS,
    TIFF_SIGNATURES,
    refusal,
)
from inkdigit.picture.grey import check_size

Page = Callable[[], Image.Image]
"""Decodes one page, or raises `InkError`."""

_POINTS_PER_INCH = 72
_THUMBNAIL_OR_MASK = 0b101  # bits of NewSubfileType
_PDFIUM = threading.Lock()  # it may not be entered twice, even for different documents


def pages_of(file: IO[bytes], head: bytes) -> list[Page]:
    """At least one. `head` is the start of the file, which must stay open while they are decoded."""
    pages = (_tiff_pages if head.startswith(TIFF_SIGNATURES) else _pdf_pages)(file, head)
    if not pages:
        raise refusal(head)
    if len(pages) > MAX_PAGES:
        raise InkError(f"This file is past the limit of {MAX_PAGES:,} pages. Split it.")
    return pages


def _tiff_pages(file: IO[bytes], head: bytes) -> list[Page]:
    try:
        tiff = _tiff(file)
    except Exception as error:  # Pillow has no one kind of error for a damaged file
        raise refusal(head) from error
    return [partial(_tiff_page, file, frame) for frame in islice(_page_frames(tiff), MAX_PAGES + 1)]


def _tiff(file: IO[bytes]) -> Image.Image:
    from PIL.TiffImagePlugin import TiffImageFile

    file.seek(0)
    return TiffImageFile(file)


def _page_frames(tiff: Any) -> Iterator[int]:
    """A frame that cannot be opened counts, so that it is reported."""
    for frame in count():
        link = tiff.tag_v2.next
        try:
            tiff.seek(frame)
            is_page = not tiff.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & _THUMBNAIL_OR_MASK
        except EOFError:
            return
        except Exception:
            yield frame
            if tiff.tag_v2.next == link:  # the chain of frames is broken here
                return
            continue
        if is_page:
            yield frame


def _tiff_page(file: IO[bytes], frame: int) -> Image.Image:
    """Opened afresh, since Pillow keeps the pixels of the last frame where it fails on this one."""
    try:
        page = _tiff(file)
        page.seek(frame)
        check_size(*page.size)
        page.load()
    except InkError:
        raise
    except Exception as error:
        raise InkError(PAGE_DAMAGED) from error
    return page


def _pdf_pages(file: IO[bytes], head: bytes) -> list[Page]:
    with _pdf(file, head) as document:
        return [partial(_pdf_page, file, head, index) for index in range(min(len(document), MAX_PAGES + 1))]


@contextmanager
def _pdf(file: IO[bytes], head: bytes) -> Iterator[Any]:
    import pypdfium2

    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(file)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise InkError("This PDF needs a password. Save a copy without one.") from None
            raise refusal(head) from error
        with closing(document):
            yield document


def _pdf_page(file: IO[bytes], head: bytes, index: int) -> Image.Image:
    """Opened afresh, since a document keeps every picture that it has drawn."""
    import pypdfium2

    with _pdf(file, head) as document:
        try:
            document.init_forms()
            page = document[index]
            for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                check_size(*picture.get_px_size())
                picture.get_bitmap()  # drawing would leave a damaged one out in silence
            scale = min(
                PDF_DOTS_PER_INCH / _POINTS_PER_INCH, math.sqrt(PDF_PIXELS / math.prod(page.get_size()))
            )
            image: Image.Image = page.render(scale, rev_byteorder=True).to_pil()
            return image
        except pypdfium2.PdfiumError as error:
            raise InkError(PAGE_DAMAGED) from error
