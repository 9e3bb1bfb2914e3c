"""The Roman noise lab. The page keeps the templates and the trained weights, and sends them along."""

from collections.abc import Generator
from itertools import islice
from typing import Any

import numpy as np

from inkdigit.methods import roman_lab
from inkdigit.methods.backprop import Network
from inkdigit.nn.arrays import Array

Answer = dict[str, Any]

SIGMAS = [step / 20 for step in range(13)]
COPIES = 200
_STEPS_A_REPORT = 25


def templates() -> Answer:
    return {"numerals": roman_lab.NUMERALS, "columns": roman_lab.COLUMNS, "patterns": roman_lab.templates()}


def train(*, patterns: list[list[float]], seed: int) -> Generator[Answer, None, Answer]:
    """Yields the steps of training as they happen, then the errors at each level of noise."""
    experiment = roman_lab.Experiment(_array(patterns), seed)
    steps = experiment.train()
    while taken := [step._asdict() for step in islice(steps, _STEPS_A_REPORT)]:
        yield {"steps": taken}
    for sigma in SIGMAS:
        rates = roman_lab.error_rates(experiment.patterns, experiment.networks, sigma, COPIES, experiment.rng)
        yield {"level": {"sigma": sigma, **rates}}
    return {name: network.parameters for name, network in experiment.networks.items()}


def answer(
    *,
    patterns: list[list[float]],
    weights: dict[str, list[float]],
    cells: list[float],
    sigma: float,
    seed: int,
) -> Answer:
    """The cells with noise added, and the class that each network and the nearest template take them for."""
    networks = {name: Network(roman_lab.SIZES, _array(values)) for name, values in weights.items()}
    noisy = roman_lab.add_noise(_array([cells]), sigma, np.random.default_rng(seed))
    chosen = roman_lab.answers(_array(patterns), networks, noisy)
    return {"cells": noisy[0], "answers": {name: classes[0] for name, classes in chosen.items()}}


def _array(values: object) -> Array:
    return np.array(values, dtype=np.float32)
