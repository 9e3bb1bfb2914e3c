"""Read a file of many pages."""

from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from typing import Any

from inkdigit.errors import InkError
from inkdigit.pipeline.sources import HEAD_BYTES, is_file, opened
from inkdigit.reader import read
from inkdigit.reading import Reading


def read_pages(
    source: Any, *, progress: Callable[[int, int], object] | None = None, **options: Any
) -> Iterator[Reading]:
    """A Reading for each page of a PDF or TIFF, with its `page` from 1. Each is read when it is asked for.

    Parameters
    ----------
    source : a file, or anything else that `read` takes, which is then one page.
    progress : called after each page with its number and the number of pages.
    options : as for `read`.

    A page that cannot be read is `unsure`, with no text and the cause in `error`, and the rest go on.
    A file that cannot be opened at all raises `InkError`.

    >>> [(each.page, each.text) for each in read_pages([[[0, 0], [60, 0], [20, 100]]])]
    [(1, '7')]
    """
    read([], **options)  # a wrong option is one error, not one for every page
    for number, count, read_page in _pages(source):
        reading = read_page(**options)
        reading["page"] = number
        if progress:
            progress(number, count)
        yield reading


def _pages(source: Any) -> Iterator[tuple[int, int, Callable[..., Reading]]]:
    if is_file(source):
        from inkdigit.picture.files import is_document

        with opened(source) as file:
            if is_document(head := file.read(HEAD_BYTES)):
                from inkdigit.picture.documents import pages_of

                pages = pages_of(file, head)
                for number, page in enumerate(pages, 1):
                    yield number, len(pages), partial(_read_page, page)
                return
            source = file.getvalue() if isinstance(file, BytesIO) else source  # a pipe cannot be read twice
    yield 1, 1, partial(read, source)


def _read_page(decode: Callable[[], Any], **options: Any) -> Reading:
    try:
        reading = read(decode(), **options)
    except InkError as error:
        nothing: dict[str, Any] = {"numbers": [], "tables": [], "words": [], "rotation": 0}
        return Reading(status="unsure", text="", value=None, confidence=0.0, **nothing, error=str(error))
    reading.source = None  # or a list of Readings would hold every page's pixels
    return reading
