"""Taught sets, for the Teach view and for `model` options. What is held here is only a cache."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Sequence
from typing import Any

import numpy as np

from inkdigit.glyph.classifier import Classifier
from inkdigit.nn.arrays import Array
from inkdigit.nn.steps import Steps
from inkdigit.teaching import learning, sets
from inkdigit.teaching.classifier import TaughtClassifier
from inkdigit.teaching.embedding import PARTS
from inkdigit.teaching.self_test import leave_one_out

_PARCEL = 100  # examples in one message, which the page has to parse without a pause

_classifiers: dict[str, Classifier] = {}
_embeddings: dict[str, dict[str, Array]] = {}
"""For each stored set, its examples' embeddings by id, so that one more example costs only itself."""


def held(key: str) -> Classifier:
    return _classifiers[key]


def check_room(*, size: int = 0, count: int = 0) -> None:
    sets.check_room(size=size, count=count)


def check(*, data: bytes, alongside: int) -> None:
    """Refuse settings or examples that could not be read back, or that would overfill their set."""
    _, examples = sets.parse_file(data)
    sets.check_room(count=alongside + len(examples))


def check_merged(*, header: dict[str, Any], labels: list[str], count: int, size: int) -> None:
    """Refuse a merger, of `count` examples in `size` bytes, whose export could not be read back."""
    sets.check_labels(sets.parse_settings(header), labels)
    sets.check_room(count=count, size=size)


def inspect(*, data: bytes) -> Steps[dict[str, Any]]:
    """Check a whole file. Yield its examples in parcels, ready to be stored, and return the rest of it."""
    settings, examples = sets.parse_file(data)
    for first in range(0, len(examples), _PARCEL):
        yield {"first": first, "examples": list(map(sets.example_to_json, examples[first : first + _PARCEL]))}
    return sets.settings_to_json(settings)


def load(*, key: str, data: bytes) -> Steps[None]:
    """Hold the set in a file."""
    _classifiers[key] = yield from learning.learn(*sets.parse_file(data))


def hold(*, key: str, header: dict[str, Any], labels: list[list[str]]) -> Steps[list[str]]:
    """Hold a stored set, given each example's id and label; or return the ids that `study` must get first."""
    settings = sets.parse_settings(header)
    studied = _embeddings.get(key, {})
    if missing := [identity for identity, _ in labels if identity not in studied]:
        return missing
    _embeddings[key] = kept = {identity: studied[identity] for identity, _ in labels}
    texts = [label for _, label in labels]
    _classifiers[key] = yield from learning.assemble(settings, texts, list(kept.values()))
    return []


def study(
    *, key: str, examples: list[dict[str, Any]], cached: Sequence[list[str]] = ()
) -> Steps[list[list[str]]]:
    """Take in examples, and `cached` answers of earlier visits; return each example's id and embedding."""
    embeddings = yield from learning.study(_parsed(examples))
    texts = [b2a_base64(embedding.tobytes(), newline=False).decode() for embedding in embeddings]
    fresh = [[example["id"], text] for example, text in zip(examples, texts, strict=True)]
    for identity, text in (*cached, *fresh):
        embedding = np.frombuffer(a2b_base64(text), np.float32).reshape(len(PARTS), -1)
        _embeddings.setdefault(key, {})[identity] = embedding
    return fresh


def release(*, key: str) -> None:
    _classifiers.pop(key, None)


def score(*, model: TaughtClassifier, examples: list[dict[str, Any]]) -> Steps[dict[str, Any]]:
    """Leave out each of some examples, which come with their `place` in the set."""
    by_place = dict(zip([example["place"] for example in examples], _parsed(examples), strict=True))
    answers, confusions = yield from leave_one_out(model, by_place)
    return {"misread": list(answers.items()), "confusions": confusions}


def train(*, model: TaughtClassifier, noise: float) -> Steps[None]:
    """Show the training that `hold` will do, to the same end, once the set's method is "bp"."""
    yield from learning.train_network(model, noise)


def _parsed(examples: list[dict[str, Any]]) -> list[sets.Example]:
    return [sets.parse_example(example, number) for number, example in enumerate(examples, 1)]
