"""Turn a card's layers and their arrays into functions."""

from collections.abc import Callable, Mapping
from typing import Any

from inkdigit.nn import layers
from inkdigit.nn.arrays import Array
from inkdigit.nn.quantised import dequantised, linear_layer

Step = Callable[[Array], Array]


def make_step(index: int, layer: Mapping[str, Any], stored: Mapping[str, Array], label_count: int) -> Step:
    """The function of a card's layer, from arrays as they are stored."""
    if layer["kind"] == "knn":
        from inkdigit.methods.prototypes import layer_scores

        arrays = dequantised(stored)
        return lambda inputs: layer_scores(inputs, layer, arrays, index, label_count)
    sides = [(layer[name],) * 2 for name in ("size", "stride", "padding") if layer["kind"] == "conv"]
    multiply = linear_layer(stored, index, layers.Window(*sides) if sides else None)
    activate = layers.ACTIVATIONS[layer["activation"]]
    return lambda inputs: activate(multiply(inputs))
