"""A dense network with sigmoid hidden layers and a linear output, trained by back-propagation.

>>> inputs, targets = np.eye(3), np.eye(3)
>>> network = Network.nguyen_widrow([3, 4, 3], np.random.default_rng(0))
>>> descent = AdaptiveDescent(network, rate=0.01, momentum=0.9)
>>> errors = [descent.step(inputs, targets) for _ in range(200)]
>>> network.predict(inputs).tolist()
[0, 1, 2]
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import dense, sigmoid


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
    """Gradient descent with momentum. The error is summed, so a larger batch wants a smaller `rate`."""

    def __init__(self, network: Network, *, rate: float, momentum: float = 0) -> None:
        self.network, self.rate, self.momentum = network, rate, momentum
        self.velocity = np.zeros_like(network.parameters)

    def step(self, inputs: Array, targets: Array) -> float:
        """One update from a batch, which may be a single sample. Returns the error before it."""
        values = self.network.forward(inputs)
        self._move(values, targets)
        return squared_error(values[-1], targets)

    def _move(self, values: list[Array], targets: Array) -> None:
        self.velocity = self.momentum * self.velocity - self.rate * self.network.backward(values, targets)
        self.network.parameters = self.network.parameters + self.velocity


class AdaptiveDescent(Descent):
    """The rate grows while the error falls. A step that raises it by over 4% is undone, and the rate cut."""

    GROW, CUT, TOLERATED_RISE = 1.05, 0.7, 1.04

    def step(self, inputs: Array, targets: Array) -> float:
        return next(self.steps(inputs, targets))

    def steps(self, inputs: Array, targets: Array) -> Iterator[float]:
        """Update from the same batch without end, yielding the error before each update."""
        values = self.network.forward(inputs)
        while True:
            before, error = self.network.parameters, squared_error(values[-1], targets)
            self._move(values, targets)
            new_values = self.network.forward(inputs)
            new_error = squared_error(new_values[-1], targets)
            if new_error <= self.TOLERATED_RISE * error:
                values = new_values
                self.rate *= self.GROW if new_error < error else 1
            else:
                self.network.parameters, self.velocity = before, np.zeros_like(before)
                self.rate *= self.CUT
            yield error


def squared_error(outputs: Array, targets: Array) -> float:
    """Summed over samples and outputs."""
    return float(((outputs - targets) ** 2).sum())


def hidden_size(inputs: int, outputs: int) -> int:
    """A rule of thumb for the number of hidden units: 74 for 784 inputs and 10 outputs, 17 for 35."""
    m, n = inputs, outputs
    return round(float((0.43 * m * n + 0.12 * n * n + 2.54 * m + 0.77 * n + 0.35) ** 0.5 + 0.51))
