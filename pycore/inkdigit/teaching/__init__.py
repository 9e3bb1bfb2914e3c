"""Taught sets: a person's own examples, which adapt a model to their hand or give it new symbols."""

from collections.abc import Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from inkdigit.errors import InkError
from inkdigit.glyph.classifier import Classifier
from inkdigit.nn.steps import finish
from inkdigit.teaching.learning import learn
from inkdigit.teaching.sets import MAX_BYTES, check_room, parse_file, parse_set

__all__ = ["load_taught"]


def load_taught(source: str | PathLike[str] | Mapping[str, Any]) -> Classifier:
    """Make a classifier of a taught set: the path of its file, or its parsed JSON.

    A file is loaded again only when it changes. A dictionary is checked at every call, so keep the result
    and pass that as `model`.

    >>> strokes = {"/": [[[0, 9], [9, 0]]], "o": [[[4, 0], [0, 4], [4, 9], [9, 4], [4, 0]]]}
    >>> examples = [{"label": label, "strokes": ink} for label, ink in strokes.items()]
    >>> taught = {"format": "inkdigit-taught-set", "version": 1, "name": "Marks", "examples": examples}
    >>> sorted(load_taught(taught).free_labels)
    ['/', 'o']
    """
    if isinstance(source, Mapping):
        return finish(learn(*parse_set(source)))
    try:
        path = Path(source).resolve()
        state = path.stat()
        return _load_file(path, state.st_size, state.st_mtime_ns)
    except OSError as error:
        raise InkError(f"Cannot open the taught set {source}: {error.strerror}.") from None


@lru_cache(maxsize=8)
def _load_file(path: Path, size: int, changed: int) -> Classifier:
    check_room(size=size)
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)  # a pipe has no size to check
    return finish(learn(*parse_file(content)))
