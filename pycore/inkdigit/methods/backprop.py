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
    """Layers of the given `sizes`, input first.

    `parameters` holds every weight and bias in one vector, which is all that descent needs to know.
    `layers` shows the same numbers as each layer's weights, of shape (outputs, inputs), and its biases.
    """

    def __init__(self, sizes: Sequence[int], parameters: Array) -> None:
        self.sizes, self.parameters = sizes, parameters

    @property
    def layers(self) -> list[tuple[Array, Array]]:
        layers, rest = [], self.parameters
        for inputs, outputs in pairwise(self.sizes):
            weights, rest = rest[: outputs * inputs], rest[outputs * inputs :]
            biases, rest = rest[:outputs], rest[outputs:]
            layers.append((weights.reshape(outputs, inputs), biases))
        return layers

    @classmethod
    def uniform(cls, sizes: Sequence[int], rng: np.random.Generator, limit: float = 1.0) -> Network:
        """Every parameter uniform in [-limit, limit]."""
        count = sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))
        return cls(sizes, rng.uniform(-limit, limit, count).astype(np.float32))

    @classmethod
    def nguyen_widrow(cls, sizes: Sequence[int], rng: np.random.Generator) -> Network:
        """Hidden units whose steep parts are spread evenly over inputs in 0..1; a uniform output layer."""
        network = cls.uniform(sizes, rng)
        for weights, biases in network.layers[:-1]:
            units, inputs = weights.shape
            # Nguyen and Widrow's 0.7 is for tanh on -1..1. A sigmoid is half as steep, and 0..1 half as wide.
            length = 4 * 0.7 * units ** (1 / inputs)
            weights *= length / np.sqrt((weights**2).sum(axis=1, keepdims=True))
            biases[:] = (biases * length - weights.sum(axis=1)) / 2
        return network

    def forward(self, inputs: Array) -> list[Array]:
        """For (n, inputs): the inputs, each hidden layer's values, then the outputs."""
        *hidden, last = self.layers
        values = [inputs]
        for weights, biases in hidden:
            values.append(sigmoid(dense(values[-1], weights, biases)))
        return [*values, dense(values[-1], *last)]

    def backward(self, values: list[Array], targets: Array) -> Array:
        """The gradient of half the squared error for each parameter, given what `forward` found."""
        blame = values[-1] - targets
        gradient: list[Array] = []
        for (weights, _), below in zip(self.layers[::-1], values[-2::-1], strict=True):
            gradient = [(blame.T @ below).ravel(), blame.sum(axis=0), *gradient]
            if below is not values[0]:
                blame = (blame @ weights) * below * (1 - below)  # the sigmoid's slope is s(1 - s)
        return np.concatenate(gradient)

    def outputs(self, inputs: Array) -> Array:
        """(n, outputs): near 1 for the right class and near 0 for the others, once trained."""
        return self.forward(inputs)[-1]

    def predict(self, inputs: Array) -> Array:
        """(n,): the winner takes all."""
        winners: Array = self.outputs(inputs).argmax(axis=1)
        return winners


class Descent:
    """Gradient descent on a network, with momentum and an optional adaptive rate.

    The error is summed, not averaged, so a larger batch wants a smaller `rate`. An adaptive rate grows while
    the error falls, and a step that raises the error by over 4% is taken back and the rate cut.
    """

    GROW, CUT, TOLERATED_RISE = 1.05, 0.7, 1.04

    def __init__(self, network: Network, *, rate: float, momentum: float = 0, adaptive: bool = False) -> None:
        self.network, self.rate, self.momentum, self.adaptive = network, rate, momentum, adaptive
        self.velocity = np.zeros_like(network.parameters)

    def step(self, inputs: Array, targets: Array) -> float:
        """One update from a batch, which may be a single sample. Returns the error before it."""
        network, before = self.network, self.network.parameters
        values = network.forward(inputs)
        error = squared_error(values[-1], targets)
        self.velocity = self.momentum * self.velocity - self.rate * network.backward(values, targets)
        network.parameters = before + self.velocity

        if self.adaptive:
            new_error = squared_error(network.outputs(inputs), targets)
            if new_error < error:
                self.rate *= self.GROW
            elif not new_error <= self.TOLERATED_RISE * error:  # "not", so that NaN counts as a rise
                self.rate *= self.CUT
                network.parameters, self.velocity = before, np.zeros_like(before)
        return error


def squared_error(outputs: Array, targets: Array) -> float:
    """Summed over samples and outputs."""
    return float(((outputs - targets) ** 2).sum())


def hidden_size(inputs: int, outputs: int) -> int:
    """A rule of thumb for the number of hidden units: 74 for 784 inputs and 10 outputs, 17 for 35."""
    m, n = inputs, outputs
    return round(float((0.43 * m * n + 0.12 * n * n + 2.54 * m + 0.77 * n + 0.35) ** 0.5 + 0.51))
