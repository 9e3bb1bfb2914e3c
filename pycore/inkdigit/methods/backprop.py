"""A dense network with sigmoid hidden layers and a linear output, trained by back-propagation.

>>> inputs, targets = np.eye(3), np.eye(3)
>>> network = Network.nguyen_widrow([3, 4, 3], np.random.default_rng(0))
>>> descent = Descent(network, rate=0.01, momentum=0.9, adaptive=True)
>>> errors = [descent.step(inputs, targets) for _ in range(200)]
>>> network.predict(inputs).tolist()
[0, 1, 2]
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from inkdigit.arrays import Array
from inkdigit.layers import dense, sigmoid


class Network:
    """`parameters` alternates each layer's weights, of shape (outputs, inputs), and its biases."""

    def __init__(self, parameters: list[Array]) -> None:
        self.parameters = parameters

    @classmethod
    def uniform(cls, sizes: Sequence[int], rng: np.random.Generator, limit: float = 1.0) -> Network:
        """Layers of the given sizes, input first, with every parameter uniform in [-limit, limit]."""
        shapes = [shape for inputs, outputs in pairwise(sizes) for shape in ((outputs, inputs), (outputs,))]
        return cls([rng.uniform(-limit, limit, shape).astype(np.float32) for shape in shapes])

    @classmethod
    def nguyen_widrow(cls, sizes: Sequence[int], rng: np.random.Generator) -> Network:
        """Hidden units whose steep parts are spread evenly over inputs in 0..1; a uniform output layer."""
        network = cls.uniform(sizes, rng)
        hidden = network.parameters[:-2]
        for weights, biases in zip(hidden[::2], hidden[1::2], strict=True):
            units, inputs = weights.shape
            # Nguyen and Widrow's 0.7 is for tanh on -1..1. A sigmoid is half as steep, and 0..1 half as wide.
            length = 4 * 0.7 * units ** (1 / inputs)
            weights *= length / np.sqrt((weights**2).sum(axis=1, keepdims=True))
            biases[:] = (biases * length - weights.sum(axis=1)) / 2
        return network

    def activations(self, inputs: Array) -> list[Array]:
        """The forward pass on (n, inputs): the inputs, each hidden layer's values, then the outputs."""
        values = [inputs]
        for weights, biases in zip(self.parameters[:-2:2], self.parameters[1:-2:2], strict=True):
            values.append(sigmoid(dense(values[-1], weights, biases)))
        return [*values, dense(values[-1], *self.parameters[-2:])]

    def outputs(self, inputs: Array) -> Array:
        """(n, outputs): near 1 for the right class and near 0 for the others, once trained."""
        return self.activations(inputs)[-1]

    def predict(self, inputs: Array) -> Array:
        """(n,): the winner takes all."""
        winners: Array = self.outputs(inputs).argmax(axis=1)
        return winners

    def error(self, inputs: Array, targets: Array) -> float:
        """The squared error, summed over samples and outputs."""
        return float(((self.outputs(inputs) - targets) ** 2).sum())

    def gradients(self, inputs: Array, targets: Array) -> tuple[float, list[Array]]:
        """The backward pass: the error, and the gradient of half of it for each parameter."""
        *values, outputs = self.activations(inputs)
        blame = outputs - targets
        error = float((blame**2).sum())
        gradients: list[Array] = []
        for layer in reversed(range(len(values))):
            below = values[layer]
            gradients[:0] = blame.T @ below, blame.sum(axis=0)
            if layer:
                blame = blame @ self.parameters[2 * layer] * below * (1 - below)
        return error, gradients


class Descent:
    """Gradient descent on a network, with momentum and an optional adaptive rate.

    The error is summed, not averaged, so a larger batch wants a smaller `rate`. An adaptive rate grows while
    the error falls, and a step that raises the error by over 4% is taken back and the rate cut.
    """

    GROW, CUT, TOLERATED_RISE = 1.05, 0.7, 1.04

    def __init__(self, network: Network, *, rate: float, momentum: float = 0, adaptive: bool = False) -> None:
        self.network, self.rate, self.momentum, self.adaptive = network, rate, momentum, adaptive
        self.velocity: list[Array]
        self._stop()

    def step(self, inputs: Array, targets: Array) -> float:
        """One update from a batch, which may be a single sample. Returns the error before it."""
        before = self.network.parameters
        error, gradients = self.network.gradients(inputs, targets)
        self.velocity = [
            self.momentum * speed - self.rate * slope
            for speed, slope in zip(self.velocity, gradients, strict=True)
        ]
        self.network.parameters = [value + speed for value, speed in zip(before, self.velocity, strict=True)]
        if self.adaptive:
            after = self.network.error(inputs, targets)
            if after < error:
                self.rate *= self.GROW
            elif not after <= self.TOLERATED_RISE * error:  # "not", so that NaN counts as a rise
                self.network.parameters = before
                self.rate *= self.CUT
                self._stop()
        return error

    def _stop(self) -> None:
        self.velocity = [np.zeros_like(value) for value in self.network.parameters]


def hidden_size(inputs: int, outputs: int) -> int:
    """A rule of thumb for the number of hidden units: 74 for 784 inputs and 10 outputs, 17 for 35."""
    m, n = inputs, outputs
    return round(float((0.43 * m * n + 0.12 * n * n + 2.54 * m + 0.77 * n + 0.35) ** 0.5 + 0.51))
