"""A card's layers in JAX, with batch normalisation, which is folded away afterwards."""

from collections.abc import Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from numpy.random import Generator

from inkdigit.nn import layers as core
from inkdigit.nn.arrays import Array

Layers = Sequence[Mapping[str, Any]]
Parameters = dict[str, Any]
Moments = list[tuple[Any, Any]]
"""The mean and variance of each hidden layer's sums."""

_EPSILON = 1e-5


def initialise(layers: Layers, shape: tuple[int, ...], rng: Generator) -> Parameters:
    """Random parameters for inputs of a shape. The last layer is not normalised, so it has no gain."""
    parameters = {}
    for index, layer in enumerate(layers):
        units = layer["units"]
        if layer["kind"] == "conv":
            inputs = layer["size"] ** 2 * shape[-1]
            side = (shape[0] + 2 * layer["padding"] - layer["size"]) // layer["stride"] + 1
            shape = (side, side, units)
        else:
            inputs, shape = int(np.prod(shape)), (units,)
        parameters[f"{index}.weights"] = rng.normal(0, inputs**-0.5, (units, inputs)).astype(np.float32)
        parameters[f"{index}.bias"] = np.zeros(units, dtype=np.float32)
        if index < len(layers) - 1:
            parameters[f"{index}.gain"] = np.ones(units, dtype=np.float32)
    return parameters


def forward(layers: Layers, parameters: Parameters, values: Any) -> tuple[Any, Moments]:
    """The scores of a batch, normalised by its own moments, and those moments."""
    moments = []
    for index, layer in enumerate(layers):
        weights = parameters[f"{index}.weights"]
        if layer["kind"] == "conv":  # XLA's convolution trains faster than the core's patches would
            kernel = weights.reshape(len(weights), layer["size"], layer["size"], -1).transpose(1, 2, 3, 0)
            strides, padding = [layer["stride"]] * 2, [(layer["padding"],) * 2] * 2
            sums = jax.lax.conv_general_dilated(
                values, kernel, strides, padding, None, None, ("NHWC", "HWIO", "NHWC")
            )
        else:
            sums = jnp.asarray(core.dense(values, weights, np.zeros(1, dtype=np.float32)))
        rows = sums.reshape(-1, len(weights))
        if f"{index}.gain" in parameters:
            mean = rows.mean(axis=0)
            variance = jnp.maximum((rows * rows).mean(axis=0) - mean * mean, 0)
            moments.append((mean, variance))
            rows = (rows - mean) * (parameters[f"{index}.gain"] * jax.lax.rsqrt(variance + _EPSILON))
        values = core.ACTIVATIONS[layer["activation"]](rows + parameters[f"{index}.bias"]).reshape(sums.shape)
    return values, moments


def fold(parameters: Parameters, moments: Moments) -> dict[str, Array]:
    """Plain weights and biases that compute the same as the normalised layers do at these moments."""
    arrays = {name: np.array(value) for name, value in parameters.items()}
    for index, (mean, variance) in enumerate(moments):
        scale = arrays.pop(f"{index}.gain") / np.sqrt(np.asarray(variance) + _EPSILON)
        arrays[f"{index}.weights"] *= scale[:, None]
        arrays[f"{index}.bias"] -= np.asarray(mean) * scale
    return arrays
