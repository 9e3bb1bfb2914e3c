"""Turn a card's layers and their arrays into functions."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from inkdigit.nn import layers
from inkdigit.nn.arrays import Array
from inkdigit.nn.convnet import dequantised
from inkdigit.nn.paired import PairedLayer

Step = Callable[[Array], Array]


def make_step(index: int, layer: Mapping[str, Any], stored: Mapping[str, Array], label_count: int) -> Step:
    """The function of a card's layer, from arrays as they are stored."""
    if layer["kind"] == "knn":
        from inkdigit.methods.prototypes import layer_scores

        arrays = dequantised(stored)
        return lambda inputs: layer_scores(inputs, layer, arrays, index, label_count)
    window = {name: layer[name] for name in ("size", "stride", "padding") if layer["kind"] == "conv"}
    weights, bias = stored[f"{index}.weights"], stored[f"{index}.bias"]
    scale = stored.get(f"{index}.weights.scale", np.ones(1, np.float32))
    if PairedLayer.suits(weights, scale):
        multiply: Callable[..., Array] = PairedLayer(weights, scale, bias)
    else:
        multiply = partial(layers.convolve if window else layers.dense, weights=weights * scale, bias=bias)
    activate = layers.ACTIVATIONS[layer["activation"]]
    return lambda inputs: activate(multiply(inputs, **window))
