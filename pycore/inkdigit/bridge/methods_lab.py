"""The Roman noise lab. The page keeps the templates and the trained weights, and sends them along."""

from collections.abc import Generator
from itertools import islice
from typing import Any

import numpy as np

from inkdigit.methods import roman_lab
from inkdigit.methods.backprop import Network

Answer = dict[str, Any]

SIGMAS = [step / 20 for step in range(13)]
COPIES = 200
_STEPS_A_REPORT = 25


def templates() -> Answer:
    return {"numerals": roman_lab.NUMERALS, "columns": roman_lab.COLUMNS, "patterns": roman_lab.templates()}


def train(*, patterns: list[list[float]], seed: int) -> Generator[Answer, None, Answer]:
    """Yields the steps of training as they happen, then the errors at each level of noise."""
    experiment = roman_lab.Experiment(np.array(patterns, dtype=np.float32), seed)
    steps = experiment.train()
    while taken := [step._asdict() for step in islice(steps, _STEPS_A_REPORT)]:
        yield {"steps": taken}
    for sigma in SIGMAS:
        yield {
            "level": {
                "sigma": sigma,
                **roman_lab.error_rates(
                    experiment.patterns, experiment.networks, sigma, COPIES, experiment.rng
                ),
            }
        }
    return {name: network.parameters for name, network in experiment.networks.items()}


def answer(
    *, patterns: list[list[float]], weights: dict[str, list[Any]], cells: list[float], sigma: float, seed: int
) -> Answer:
    """The cells with noise added, and the class that each network and the nearest template take them for."""
    networks = {
        name: Network([np.array(part, dtype=np.float32) for part in parts]) for name, parts in weights.items()
    }
    noisy = roman_lab.add_noise(np.array([cells], dtype=np.float32), sigma, np.random.default_rng(seed))
    chosen = roman_lab.answers(np.array(patterns, dtype=np.float32), networks, noisy)
    return {"cells": noisy[0], "answers": {name: classes[0] for name, classes in chosen.items()}}
