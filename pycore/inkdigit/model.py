"""A trained model: a JSON card that describes it, beside an .npz file of its arrays."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from inkdigit import layers
from inkdigit.arrays import Array
from inkdigit.errors import InkError
from inkdigit.glyph import SIZE
from inkdigit.paired import PairedLayer
from inkdigit.paths import bundled
from inkdigit.second_look import reconsider

FORMAT = 1
MAX_BYTES = 256 * 2**20
_BATCH = 64  # bounds the memory that convolutions take


class Model:
    """Runs a card's features and layers. Implements `classifier.Classifier`."""

    free_labels: frozenset[str] = frozenset()

    def __init__(self, card: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        self.card = card
        self.arrays = _dequantised(arrays)
        self._paired = _paired_layers(arrays, len(card["layers"]))
        self.alphabet: str = card["alphabet"]
        self.labels: list[str] = card["labels"]

    def probabilities(self, glyphs: Array) -> Array:
        """(n, 28, 28, 3) glyphs to (n, labels) probabilities."""
        scores = self._scores(glyphs)
        if self.card.get("second_look"):
            return reconsider(glyphs, scores, self._scores, self.labels)
        return layers.softmax(scores)

    def activations(self, glyphs: Array) -> list[Array]:
        """The features, then each layer's output. The last is the scores of the labels."""
        outputs = [extract_features(self.card["features"], glyphs, self.arrays)]
        for index, layer in enumerate(self.card["layers"]):
            outputs.append(self._apply(index, layer, outputs[-1]))
        return outputs

    def _scores(self, glyphs: Array) -> Array:
        starts = range(0, len(glyphs), _BATCH)
        return np.concatenate([self.activations(glyphs[start : start + _BATCH])[-1] for start in starts])

    def _apply(self, index: int, layer: Mapping[str, Any], inputs: Array) -> Array:
        if layer["kind"] == "knn":
            from inkdigit.methods import prototypes

            return prototypes.layer_scores(inputs, layer, self.arrays, index, len(self.labels))
        is_conv = layer["kind"] == "conv"
        window = {name: layer[name] for name in ("size", "stride", "padding") if is_conv}
        if index in self._paired:
            sums = self._paired[index](inputs, **window)
        else:
            weights, bias = self.arrays[f"{index}.weights"], self.arrays[f"{index}.bias"]
            sums = (
                layers.convolve(inputs, weights, bias, **window)
                if is_conv
                else layers.dense(inputs, weights, bias)
            )
        return layers.ACTIVATIONS[layer["activation"]](sums)


def extract_features(names: list[str], glyphs: Array, arrays: Mapping[str, Array]) -> Array:
    """The whole glyph for `["glyph"]`; otherwise features of its ink, from the feature library."""
    if names == ["glyph"]:
        return glyphs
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
    return open_model(bundled("models") / f"{name}.json")


def load_model(model: str | Path) -> Model:
    """Load a shipped model by its name, or any model by the path of its card or weights."""
    path = Path(model)
    return open_model(path) if path.suffix in (".json", ".npz") else shipped_model(str(model))


def open_model(path: Path) -> Model:
    """Read the card and the weights that share `path`'s stem, and check that they work together."""
    try:
        card = json.loads(path.with_suffix(".json").read_bytes())
        if card["format"] != FORMAT:
            raise InkError(f"it has format {card['format']}, and this release reads format {FORMAT}")
        model = Model(card, _read_stored(path.with_suffix(".npz")))
        blank = model._scores(np.zeros((1, SIZE, SIZE, 3), dtype=np.float32))
        if blank.shape != (1, len(model.labels)) or not np.isfinite(blank).all():
            raise InkError("its weights do not fit its labels")
    except (ImportError, MemoryError):
        raise
    except Exception as error:  # damage can surface from JSON, zip, zlib or the layers
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InkError(f"Cannot load the model {path.stem}: {cause}.") from error
    return model


def read_arrays(path: Path) -> dict[str, Array]:
    """The values of the arrays in an .npz file."""
    return _dequantised(_read_stored(path))


def _read_stored(path: Path) -> dict[str, Array]:
    with np.load(path, allow_pickle=False) as archive:
        if sum(entry.file_size for entry in archive.zip.infolist()) > MAX_BYTES:
            raise InkError(f"its weights are larger than {MAX_BYTES // 2**20} MiB")
        return dict(archive)


def _dequantised(stored: Mapping[str, Array]) -> dict[str, Array]:
    """An array `NAME` that comes with `NAME.scale` is quantised: their product is its value."""
    return {
        name: array * stored[f"{name}.scale"] if f"{name}.scale" in stored else array
        for name, array in stored.items()
        if not name.endswith(".scale")
    }


def _paired_layers(stored: Mapping[str, Array], count: int) -> dict[int, PairedLayer]:
    """The quantised layers, which have a quicker way to multiply."""
    paired = {}
    for index in range(count):
        if f"{index}.weights.scale" in stored:
            levels, scale, bias = (stored[f"{index}.{name}"] for name in ("weights", "weights.scale", "bias"))
            if PairedLayer.suits(levels, scale):
                paired[index] = PairedLayer(levels, scale, bias)
    return paired
