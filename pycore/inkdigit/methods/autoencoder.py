"""Running a stacked autoencoder. `training.autoencoder` trains one with these same steps."""

from collections.abc import Sequence
from typing import Any

from inkdigit.nn.layers import ACTIVATIONS, dense

# Weights of shape (outputs, inputs) and biases, as NumPy or JAX arrays.
Layer = tuple[Any, Any]


def encode(inputs: Any, encoders: Sequence[Layer], activation: str = "sigmoid") -> Any:
    """The deepest code of (n, d) inputs: each encoder is a dense layer on the code before it."""
    for weights, biases in encoders:
        inputs = ACTIVATIONS[activation](dense(inputs, weights, biases))
    return inputs


def decode(code: Any, decoders: Sequence[Layer]) -> Any:
    """The inputs that a code stands for. Decoders are linear, and are listed in the encoders' order."""
    for weights, biases in reversed(decoders):
        code = dense(code, weights, biases)
    return code


def class_scores(inputs: Any, layers: Sequence[Layer], activation: str = "sigmoid") -> Any:
    """What softmax turns into probabilities, when the last of `layers` is a head on the encoders."""
    return dense(encode(inputs, layers[:-1], activation), *layers[-1])
