"""Compose whole numbers from the symbols of real writers, one writer a line."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from inkdigit.host.data.datasets import PenSample
from inkdigit.host.synthesis import compose, hand
from inkdigit.host.synthesis.sampling import pick
from inkdigit.nn.arrays import Strokes

Hand = dict[str, list[PenSample]]
"""One writer's samples of each symbol."""


def hands(samples: Sequence[PenSample]) -> list[Hand]:
    by_writer: dict[str, Hand] = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        by_writer[sample.writer][sample.label].append(sample)
    return list(by_writer.values())


def write_line(text: str, writer: Hand, rng: Generator) -> Strokes:
    """Gaps run from none to a third of the height. No data set has signs or separators: they are made up."""
    symbols = [_mark(symbol, rng) if symbol in "-.," else _symbol(symbol, writer, rng) for symbol in text]
    return compose.flatten(compose.in_a_row(symbols, rng.uniform(0, 1 / 3, len(text) - 1).tolist()))


def whole_number(rng: Generator, fewest: int = 2, most: int = 6) -> str:
    return "".join(map(str, rng.integers(10, size=rng.integers(fewest, most + 1))))


def signed_or_decimal(rng: Generator) -> str:
    sign, separator = pick([("-", ""), ("-", "."), ("-", ","), ("", "."), ("", ",")], rng)
    whole, fraction = whole_number(rng, 1, 3), whole_number(rng, 1, 2)
    return sign + whole + (separator and separator + fraction)


def _symbol(symbol: str, writer: Hand, rng: Generator) -> Strokes:
    strokes = pick(writer[symbol], rng).strokes
    height = 0.55 if symbol in "cmvxi" else 1.0
    if symbol == "i" and len(strokes) > 1:
        height = 0.85  # with its dot
    return compose.on_the_line(strokes, rng, height)


def _mark(symbol: str, rng: Generator) -> Strokes:
    if symbol == "-":
        width = rng.uniform(0.3, 0.7)
        points = np.array([[0, 0], [width / 2, 0], [width, 0]]) + rng.normal(0, 0.02, (3, 2))
        return [hand.curve(points) + rng.uniform(0.38, 0.62)]
    if symbol == ",":
        points = np.array([[0, 0], [0, 0.5], [-0.35, 1]]) * rng.uniform(0.18, 0.38)
        return [hand.curve(points + rng.normal(0, 0.01, (3, 2))) + rng.uniform(0.82, 0.98)]
    return [rng.normal(0, rng.uniform(0, 0.018), (rng.integers(1, 8), 2)) + rng.uniform(0.85, 1.02)]
