"""A fully convolutional network, as a card lists its layers. The same wiring runs in NumPy and in JAX."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import Window
from inkdigit.nn.paths import bundled
from inkdigit.nn.quantised import dequantised, linear_layer

Layer = Mapping[str, Any]
"""`units`; `size`, `stride`, `padding` and `dilation`, each down and across; `add`, an earlier layer."""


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
    """A card and the stored arrays `i.weights` and `i.bias` of each of its layers."""

    def __init__(self, card: Mapping[str, Any], stored: Mapping[str, Array]) -> None:
        self.card, self.stored = card, stored
        self._layers = [
            linear_layer(stored, index, Window(*(tuple(layer[key]) for key in Window._fields)))
            for index, layer in enumerate(card["layers"])
        ]

    def __call__(self, image: Array, mask: Array | None = None) -> Array:
        """(rows, columns, channels) to the last layer's (fewer, fewer, units)."""
        masks = None if mask is None else mask[None]
        result: Array = forward(self.card["layers"], self._convolve, image[None], masks)[-1][0]
        return result

    def _convolve(self, index: int, images: Array) -> Array:
        return self._layers[index](images)


def open_convnet(card: Path, *, in_floats: bool = False) -> ConvNet:
    with np.load(card.with_suffix(".npz"), allow_pickle=False) as stored:
        return ConvNet(json.loads(card.read_bytes()), dequantised(stored) if in_floats else dict(stored))


@cache
def shipped_convnet(name: str, *, in_floats: bool = False) -> ConvNet:
    """A network of models/networks, loaded once."""
    return open_convnet(bundled("models") / "networks" / f"{name}.json", in_floats=in_floats)
