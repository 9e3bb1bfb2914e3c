"""A trained model: a JSON card that describes it, beside an .npz file of its arrays."""

import json
import os
from collections.abc import Mapping
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from inkdigit.errors import InkError
from inkdigit.glyph.augmentation import with_augmentation
from inkdigit.glyph.normalise import SIZE
from inkdigit.glyph.steps import Step, make_step
from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import softmax
from inkdigit.nn.paths import bundled
from inkdigit.nn.quantised import dequantised

FORMAT = 1
DEFAULT_MODELS = {"digits": "cnn", "math": "cnn", "roman": "roman"}
FIRST_STAGE = "first."
"""What the names of a first stage's arrays start with."""
MAX_BYTES = 256 * 2**20
_CARD_BYTES = 10**7
_BATCH = 64  # bounds the memory that convolutions take


class Model:
    """Runs a card's features and layers. Implements `classifier.Classifier`.

    It may be a cascade: a much smaller network (the card's `first_look`) answers for the glyphs that it is
    sure of, and the card's own layers read the rest. `second_look` asks for test-time augmentation.
    """

    free_labels: frozenset[str] = frozenset()

    def __init__(self, card: Mapping[str, Any], stored: Mapping[str, Array]) -> None:
        self.card = card
        self.alphabet: str = card["alphabet"]
        self.labels: list[str] = [str(label) for label in card["labels"]]
        self._stored = stored
        self._first_stage = _first_stage(card, stored) if card.get("first_look") else None

    @cached_property
    def arrays(self) -> dict[str, Array]:
        """The values of the model's arrays."""
        return dequantised(self._stored)

    @cached_property
    def _steps(self) -> list[Step]:
        """Made when first needed: after a first stage that may be never, and start-up need not wait."""
        return [make_step(*layer, self._stored, len(self.labels)) for layer in enumerate(self.card["layers"])]

    def probabilities(self, glyphs: Array) -> Array:
        """(n, 28, 28, 3) glyphs to (n, labels) probabilities."""
        if self._first_stage is None:
            return self._full_network(glyphs)
        chances = self._first_stage.probabilities(glyphs)
        doubtful = (chances.max(axis=1) < self.card["first_look"]["sure"]).nonzero()[0]
        if len(doubtful):
            chances[doubtful] = self._full_network(glyphs[doubtful])
        return chances

    def activations(self, glyphs: Array) -> list[Array]:
        """The features, then each layer's output. The last is the scores of the labels."""
        names = self.card["features"]
        outputs = [glyphs if names == ["glyph"] else _features(names, glyphs, self.arrays)]
        for step in self._steps:
            outputs.append(step(outputs[-1]))
        return outputs

    def check(self) -> None:
        """Raise if the layers cannot read a glyph, or give other than a score for each label."""
        blank = self._scores(np.zeros((1, SIZE, SIZE, 3), dtype=np.float32))
        if blank.shape != (1, len(self.labels)) or not np.isfinite(blank).all():
            raise InkError("its weights do not fit its labels")
        if self._first_stage:
            if not 0 <= self.card["first_look"]["sure"] <= 1:
                raise InkError("the `sure` of its first stage is not a probability")
            self._first_stage.check()

    def _full_network(self, glyphs: Array) -> Array:
        scores = self._scores(glyphs)
        if self.card.get("second_look"):
            return with_augmentation(glyphs, scores, self._scores, self.labels)
        return softmax(scores)

    def _scores(self, glyphs: Array) -> Array:
        starts = range(0, len(glyphs), _BATCH)
        return np.concatenate([self.activations(glyphs[start : start + _BATCH])[-1] for start in starts])


def _first_stage(card: Mapping[str, Any], stored: Mapping[str, Array]) -> Model:
    small = {**card, "layers": card["first_look"]["layers"], "first_look": None, "second_look": False}
    names = [name for name in stored if name.startswith(FIRST_STAGE)]
    # As plain floats: its layers are too small to repay the work of rounding.
    return Model(small, dequantised({name.removeprefix(FIRST_STAGE): stored[name] for name in names}))


def _features(names: list[str], glyphs: Array, arrays: Mapping[str, Array]) -> Array:
    from inkdigit.methods import features

    return features.extract(names, glyphs[..., 0], arrays)


def model_names() -> list[str]:
    """The models that ship with the package."""
    return sorted(card.stem for card in bundled("models").glob("*.json"))


@lru_cache(maxsize=16)
def shipped_model(name: str) -> Model:
    """A model that ships with the package, loaded once."""
    if name not in model_names():
        raise InkError(f"There is no model called {name!r}. Choose from: {', '.join(model_names())}.")
    return open_model(bundled("models") / f"{name}.json", check=False)


def load_model(model: str | Path) -> Model:
    """Load a shipped model by its name, or any model by the path of its card or weights."""
    path = Path(model)
    return open_model(path) if path.suffix in (".json", ".npz") else shipped_model(str(model))


def card_path(path: Path) -> Path:
    """The card of a model named with either suffix or none. Any other dot is part of its name.

    >>> card_path(Path("hand-v1.1")).name
    'hand-v1.1.json'
    """
    return path.with_suffix(".json") if path.suffix in (".json", ".npz") else Path(f"{path}.json")


def is_card(content: bytes) -> bool:
    """Is this a model's card, whether or not the model works?"""
    try:
        card = json.loads(content) if len(content) < _CARD_BYTES else {}
    except (ValueError, RecursionError):
        return False
    is_numbered = isinstance(card, dict) and isinstance(card.get("format"), int)
    return is_numbered and any(key in card for key in ("layers", "training_data"))


def holds_card(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size < _CARD_BYTES and is_card(path.read_bytes())


def open_model(path: Path, *, check: bool = True) -> Model:
    """Read the card and the weights that `path` names, and `check` that they work together."""
    path = card_path(path)
    try:
        card, weights = _content(path), _content(path.with_suffix(".npz"))
    except OSError as error:
        cause = "is missing" if isinstance(error, FileNotFoundError) else f"cannot be read ({error.strerror})"
        raise InkError(f"Cannot load the model {path.stem}: {error.filename} {cause}.") from error
    return parse_model(path.stem, card, weights, check=check)


def parse_model(name: str, card_file: bytes, weights_file: bytes, *, check: bool = True) -> Model:
    """The model of two files' contents."""
    try:
        if any(file.startswith(b"version https://git-lfs") for file in (card_file, weights_file)):
            raise InkError("there is only a Git LFS pointer; fetch the file with `git lfs pull`")
        card = json.loads(card_file)
        if card["format"] != FORMAT:
            raise InkError(f"it has format {card['format']!r}, and this release reads format {FORMAT}")
        model = Model(card, _stored_arrays(weights_file))
        if check:
            model.check()
    except (ImportError, MemoryError):
        raise
    except Exception as error:  # damage can surface from JSON, zip, zlib or the layers
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InkError(f"Cannot load the model {name}: {cause}.") from error
    return model


def read_arrays(path: Path) -> dict[str, Array]:
    """The values of the arrays in an .npz file."""
    return dequantised(_stored_arrays(_content(path)))


def _stored_arrays(content: bytes) -> dict[str, Array]:
    if not content.startswith(b"PK"):
        raise InkError("its weights are not an .npz file")
    with np.load(BytesIO(content), allow_pickle=False) as archive:
        if sum(entry.file_size for entry in archive.zip.infolist()) > MAX_BYTES:
            raise InkError(f"its weights are larger than {MAX_BYTES // 2**20} MiB")
        return dict(archive)


def _content(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise InkError(f"{path.name} is larger than the limit of {MAX_BYTES // 2**20} MiB for a model.")
    return path.read_bytes()
