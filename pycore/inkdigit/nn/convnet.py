"""A fully convolutional network, as a card lists its layers. The same wiring runs in NumPy and in JAX."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import product
from inkdigit.nn.paths import bundled

Layer = Mapping[str, Any]
"""`units`; `size`, `stride`, `padding` and `dilation`, each down and across; `add`, an earlier layer."""

_PATCH_VALUES = 1 << 18  # multiplied at a time, so that they stay in the processor's cache


def forward(
    layers: Sequence[Layer], convolve: Callable[[int, Any], Any], images: Any, mask: Any = None
) -> list[Any]:
    """Each layer's output for (n, rows, columns, channels) images; None for those that are not needed again.

    All but the last are rectified. A layer with `add` is enlarged to the earlier one's size, and added to it.
    `mask` is (n, columns), and zero for the columns that every layer is to leave empty.
    """
    kept = {layer.get("add") for layer in layers}
    outputs: list[Any] = []
    values = images
    for index, layer in enumerate(layers):
        values = convolve(index, values)
        if index < len(layers) - 1:
            values = values.__array_namespace__().maximum(values, 0)
        if "add" in layer:
            earlier = outputs[layer["add"]]
            count, rows, columns, units = values.shape
            factor = earlier.shape[1] // rows
            blocks = earlier.reshape(count, rows, factor, columns, factor, units)
            values = (blocks + values[:, :, None, :, None]).reshape(earlier.shape)
        if mask is not None:
            values = values * mask[:, None, :: mask.shape[1] // values.shape[2], None]
        outputs.append(values if index in kept or index == len(layers) - 1 else None)
    return outputs


class ConvNet:
    """A card and the arrays `i.weights` and `i.bias` of each of its layers."""

    def __init__(self, card: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        self.card = card
        self.arrays = arrays

    def __call__(self, image: Array, mask: Array | None = None) -> Array:
        """(rows, columns, channels) to the last layer's (fewer, fewer, units)."""
        masks = None if mask is None else mask[None]
        result: Array = forward(self.card["layers"], self._convolve, image[None], masks)[-1][0]
        return result

    def _convolve(self, index: int, images: Array) -> Array:
        layer, weights = self.card["layers"][index], self.arrays[f"{index}.weights"]
        windows = _windows(images[0], layer)
        rows, columns = windows.shape[:2]
        sums = np.empty((rows, columns, len(weights)), np.float32)
        band = max(_PATCH_VALUES // (columns * weights.shape[1]), 1)
        for top in range(0, rows, band):
            patches = windows[top : top + band].reshape(-1, weights.shape[1])
            sums[top : top + band] = product(patches, weights).reshape(-1, columns, len(weights))
        sums += self.arrays[f"{index}.bias"]
        return sums[None]


def _windows(image: Array, layer: Layer) -> Array:
    """A view of shape (rows, columns, window's rows, window's columns, channels)."""
    (height, width, channels), (above, beside) = image.shape, layer["padding"]
    padded = np.zeros((height + 2 * above, width + 2 * beside, channels), np.float32)
    padded[above : above + height, beside : beside + width] = image
    axes = list(
        zip(padded.shape, padded.strides, layer["size"], layer["stride"], layer["dilation"], strict=False)
    )
    places = [
        (length - (size - 1) * dilation - 1) // stride + 1 for length, _, size, stride, dilation in axes
    ]
    strides = [step * stride for _, step, _, stride, _ in axes] + [step * gap for _, step, *_, gap in axes]
    return np.ndarray((*places, *layer["size"], channels), np.float32, padded, strides=(*strides, 4))


def dequantised(stored: Mapping[str, Array]) -> dict[str, Array]:
    """An array `NAME` that comes with `NAME.scale` is quantised: their product is its value."""
    return {
        name: array * stored[f"{name}.scale"] if f"{name}.scale" in stored else array
        for name, array in stored.items()
        if not name.endswith(".scale")
    }


def open_convnet(card: Path) -> ConvNet:
    with np.load(card.with_suffix(".npz"), allow_pickle=False) as stored:
        return ConvNet(json.loads(card.read_bytes()), dequantised(dict(stored)))


@cache
def shipped_convnet(name: str) -> ConvNet:
    """The network "line", "detector" or "lone", loaded once."""
    return open_convnet(bundled("models") / "networks" / f"{name}.json")
