"""The one function that reads."""

from typing import Any

from inkdigit.pipeline.options import make_options
from inkdigit.pipeline.sources import read_source
from inkdigit.reading import Reading


def read(
    source: Any,
    *,
    alphabet: str | None = None,
    model: Any = None,
    length: int | None = None,
    allow: str | None = None,
) -> Reading:
    """Read handwritten numbers.

    Parameters
    ----------
    source : ink (`{"strokes": [[[x, y], ...], ...]}`); a file's path, its bytes or the open file; an array of
        pixels; or a Pillow image.
    alphabet : "digits", "math" or "roman". By default the model's, which by default is "digits".
    model : a shipped model's name, the path of a model card, or a taught set (path or dictionary).
    length : expect exactly this many digits, with no sign or separator.
    allow : the only characters to expect, such as "123456789".

    Raises `InkError`, naming the cause, for input that cannot be read.

    >>> read({"strokes": [[[0, 0], [60, 0], [20, 100]]]}).text
    '7'
    """
    return read_source(source, make_options(alphabet=alphabet, model=model, length=length, allow=allow))
