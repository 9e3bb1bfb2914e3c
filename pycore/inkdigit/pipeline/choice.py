"""Turn the `alphabet` and `model` options into a classifier."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from inkdigit.errors import InkError
from inkdigit.glyph.classifier import Classifier
from inkdigit.glyph.model import DEFAULT_MODELS, card_path, holds_card, open_model, shipped_model


def choose_classifier(alphabet: str | None, model: Any) -> Classifier:
    """`model` is None, a name, the path of a model or a taught set, a parsed taught set, or a classifier."""
    if alphabet not in (None, *DEFAULT_MODELS):
        raise InkError(f"alphabet must be one of {', '.join(DEFAULT_MODELS)}, not {alphabet!r}.")
    classifier = _load(DEFAULT_MODELS[alphabet or "digits"] if model is None else model)
    needed = "digits" if alphabet == "math" else alphabet
    if alphabet is not None and classifier.alphabet not in (needed, "symbols"):
        raise InkError(f"That model reads {classifier.alphabet}, but the alphabet asked for is {alphabet}.")
    return classifier


def _load(model: Any) -> Classifier:
    if hasattr(model, "probabilities"):
        classifier: Classifier = model
        return classifier
    if isinstance(model, str) and not any(mark in model for mark in "./\\"):
        return shipped_model(model)
    if not isinstance(model, str | os.PathLike | Mapping):
        raise InkError(f"model must be a name, a path or a taught set, not {type(model).__name__}.")
    return _taught(model) if isinstance(model, Mapping) else _open(Path(model))


def _open(path: Path) -> Classifier:
    card = card_path(path)
    if path.suffix == ".npz" or os.path.isfile(card.with_suffix(".npz")):
        return open_model(card)
    if os.path.isdir(path):
        raise InkError(f"model must be a name, a card or a taught set, but {str(path)!r} is a folder.")
    try:
        return _taught(path)
    except InkError:
        if not holds_card(card):
            raise
    return open_model(card)  # to say what the card lacks


def _taught(source: Path | Mapping[str, Any]) -> Classifier:
    from inkdigit.teaching import load_taught

    return load_taught(source)
