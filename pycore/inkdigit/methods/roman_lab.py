"""Yuan and Song's experiment (2007): a 77-15-10 network learns I to X from 7×11 templates, under noise."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from inkdigit.methods.backprop import AdaptiveDescent, Network
from inkdigit.methods.distances import Euclidean
from inkdigit.nn.arrays import Array

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
ROWS, COLUMNS = 7, 11
SIZES = (ROWS * COLUMNS, 15, len(NUMERALS))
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
    noisy: Array = inputs + sigma * rng.standard_normal(inputs.shape, dtype=np.float32)
    return noisy


class Experiment:
    """The three phases of training. `networks` has the "clean" one of phase one, and the "noisy" one."""

    def __init__(self, patterns: Array, seed: int) -> None:
        self.patterns = patterns
        self.rng = np.random.default_rng(seed)
        self.network = Network.nguyen_widrow(SIZES, self.rng)
        self.networks = {"noisy": self.network}

    def train(self) -> Iterator[Step]:
        clean = self.patterns
        yield from self._descend(0, [clean], CLEAN_GOAL, CLEAN_STEPS)
        self.networks["clean"] = Network(SIZES, self.network.parameters)
        for _ in range(NOISY_ROUNDS):
            noisy = [add_noise(clean, self.rng.uniform(*TRAINING_NOISE), self.rng) for _ in range(2)]
            yield from self._descend(1, [clean, clean, *noisy], NOISY_GOAL, NOISY_STEPS)
        yield from self._descend(2, [clean], CLEAN_GOAL, CLEAN_STEPS)

    def _descend(self, phase: int, batches: list[Array], goal: float, steps: int) -> Iterator[Step]:
        inputs = np.concatenate(batches)
        targets = np.tile(np.eye(len(self.patterns), dtype=np.float32), (len(batches), 1))
        descent = AdaptiveDescent(self.network, rate=0.001, momentum=0.95)
        for error in islice(descent.steps(inputs, targets), steps):
            yield Step(phase, error, descent.rate)
            if error <= goal:
                return


def answers(patterns: Array, networks: Mapping[str, Network], inputs: Array) -> dict[str, Array]:
    """The classes chosen by each network, and by the nearest template: the "limit" that nothing can beat."""
    limit = Euclidean(patterns)(inputs).argmin(axis=1)
    return {name: network.predict(inputs) for name, network in networks.items()} | {"limit": limit}


def error_rates(
    patterns: Array, networks: Mapping[str, Network], sigma: float, copies: int, rng: np.random.Generator
) -> dict[str, float]:
    """For each of `answers`, the share wrong among noisy `copies` of every pattern."""
    truth = np.tile(np.arange(len(patterns)), copies)
    chosen = answers(patterns, networks, add_noise(patterns[truth], sigma, rng))
    return {name: float((classes != truth).mean()) for name, classes in chosen.items()}
