"""What the recipes of both alphabets are made of."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from numpy.random import Generator

from inkdigit.glyph import normalise as glyph
from inkdigit.host.synthesis import hand, paper
from inkdigit.nn.arrays import Array, Strokes

T = TypeVar("T")

Sample = tuple[Array, str]
"""A glyph and its label."""


class Source(NamedTuple):
    name: str
    share: float
    """How much of training it gets, relative to the others."""
    size: int
    make: Callable[[int, Generator], Sample]
    """Makes the sample with a given index, below `size`."""


def pick(items: Sequence[T], rng: Generator) -> T:
    return items[int(rng.random() * len(items))]


def weighted(rng: Generator, weights: Mapping[T, float]) -> T:
    """One of the keys, as often as its weight says."""
    ends = list(accumulate(weights.values()))
    return list(weights)[bisect(ends, rng.random() * ends[-1])]


def drawn(strokes: Strokes, rng: Generator) -> Array:
    return glyph.from_strokes(strokes, pen=glyph.PEN * rng.uniform(0.92, 1.1))


def pictured(ink: Array, rng: Generator) -> Array:
    return glyph.from_pixels(paper.damage(ink, rng) if rng.random() < 0.3 else ink)


def drawn_or_pictured(strokes: Strokes, rng: Generator, drawn_share: float = 0.5) -> Array:
    if rng.random() < drawn_share:
        return drawn(hand.vary(strokes, rng), rng)
    return pictured(paper.pen_on_paper(hand.vary(strokes, rng), rng), rng)
