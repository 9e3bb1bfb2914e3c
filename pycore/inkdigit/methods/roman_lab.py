"""Yuan and Song's experiment (2007): a 77-15-10 network learns I to X from 7×11 templates, under noise."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from inkdigit.arrays import Array
from inkdigit.methods.backprop import Descent, Network
from inkdigit.methods.knn import Neighbours

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
ROWS, COLUMNS = 7, 11
HIDDEN = 15
# X is the paper's. V is five columns wide, the most that lets VIII fit.
LETTERS = {
    "I": ["#"] * ROWS,
    "V": ["#...#", "#...#", "#...#", ".#.#.", ".#.#.", ".#.#.", "..#.."],
    "X": ["#.....#", ".#...#.", "..#.#..", "...#...", "..#.#..", ".#...#.", "#.....#"],
}

NOISY_ROUNDS = 10
TRAINING_NOISE = (0.1, 0.4)
# The paper gives neither its goals nor its step limits.
CLEAN_GOAL, CLEAN_STEPS = 0.001, 2000
NOISY_GOAL, NOISY_STEPS = 0.1, 300


class Step(NamedTuple):
    phase: int  # 0 clean, 1 noisy, 2 clean again
    error: float
    rate: float


def templates() -> Array:
    """(10, 77): each numeral's letters from the left edge, one blank column apart."""
    rows = [
        ".".join(LETTERS[letter][row] for letter in numeral).ljust(COLUMNS, ".")
        for numeral in NUMERALS
        for row in range(ROWS)
    ]
    return np.array([cell == "#" for cell in "".join(rows)], dtype=np.float32).reshape(len(NUMERALS), -1)


def add_noise(inputs: Array, sigma: float, rng: np.random.Generator) -> Array:
    return inputs + sigma * rng.standard_normal(inputs.shape, dtype=np.float32)


class Experiment:
    """The three phases of training. After them, `clean_trained` is the network as phase one left it."""

    def __init__(self, patterns: Array, seed: int) -> None:
        self.patterns = patterns
        self.rng = np.random.default_rng(seed)
        self.network = Network.nguyen_widrow([patterns.shape[1], HIDDEN, len(patterns)], self.rng)
        self.clean_trained = Network(self.network.parameters)

    def train(self) -> Iterator[Step]:
        clean = self.patterns
        yield from self._descend(0, [clean], CLEAN_GOAL, CLEAN_STEPS)
        self.clean_trained = Network(self.network.parameters)
        for _ in range(NOISY_ROUNDS):
            noisy = [add_noise(clean, self.rng.uniform(*TRAINING_NOISE), self.rng) for _ in range(2)]
            yield from self._descend(1, [clean, clean, *noisy], NOISY_GOAL, NOISY_STEPS)
        yield from self._descend(2, [clean], CLEAN_GOAL, CLEAN_STEPS)

    def answers(self, inputs: Array) -> dict[str, Array]:
        """The classes chosen by both networks, and by the nearest template, which nothing can beat."""
        return {
            "clean": self.clean_trained.predict(inputs),
            "noisy": self.network.predict(inputs),
            "limit": Neighbours(self.patterns, np.arange(len(self.patterns))).predict(inputs, k=1),
        }

    def error_rates(self, sigmas: Sequence[float], copies: int) -> dict[str, list[float]]:
        """For each of `answers`, the share wrong at each noise level, over `copies` of every pattern."""
        truth = np.tile(np.arange(len(self.patterns)), copies)
        levels = [self.answers(add_noise(self.patterns[truth], sigma, self.rng)) for sigma in sigmas]
        return {name: [float((level[name] != truth).mean()) for level in levels] for name in levels[0]}

    def _descend(self, phase: int, batches: list[Array], goal: float, steps: int) -> Iterator[Step]:
        inputs = np.concatenate(batches)
        targets = np.tile(np.eye(len(self.patterns), dtype=np.float32), (len(batches), 1))
        descent = Descent(self.network, rate=0.001, momentum=0.95, adaptive=True)
        for _ in range(steps):
            error = descent.step(inputs, targets)
            yield Step(phase, error, descent.rate)
            if error <= goal:
                return
