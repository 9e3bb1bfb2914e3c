"""Set written symbols side by side, as numbers and numerals."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import hand
from inkdigit.nn.arrays import Strokes

_ROMAN_PLACES = (
    ("", "M", "MM", "MMM"),
    ("", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"),
    ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"),
    ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"),
)


def to_roman(value: int) -> str:
    """The numeral of 1 to 3999."""
    return "".join(place[int(digit)] for place, digit in zip(_ROMAN_PLACES, f"{value:04}", strict=True))


def in_a_row(symbols: Sequence[Strokes], gaps: Sequence[float]) -> list[Strokes]:
    """Move symbols along x so that each box starts a gap after the one before."""
    placed, reached = [], 0.0
    for strokes, gap in zip(symbols, [0.0, *gaps], strict=True):
        x = np.concatenate(strokes)[:, 0]
        placed.append([stroke + np.array([reached + gap - x.min(), 0]) for stroke in strokes])
        reached += gap + float(np.ptp(x))
    return placed


def on_the_line(strokes: Strokes, rng: Generator, height: float = 1.0) -> Strokes:
    """Stand a symbol on the foot of a line one unit high, as unevenly as a hand would."""
    height *= rng.uniform(0.88, 1.12)
    return [stroke * height + (0, 1 - height + rng.normal(0, 0.01)) for stroke in hand.unit(strokes)]


def flatten(symbols: Sequence[Strokes]) -> Strokes:
    return [stroke for strokes in symbols for stroke in strokes]


def bars(strokes: Strokes, rng: Generator) -> Strokes:
    """A bar over and a bar under a Roman numeral one unit high."""
    x = np.concatenate(strokes)[:, 0]
    result = []
    for level, outwards in ((0, -1), (1, 1)):
        ends = np.linspace(x.min() - rng.uniform(0.08, 0.35), x.max() + rng.uniform(0.08, 0.35), 3)
        heights = level + outwards * rng.uniform(-0.04, 0.14) + rng.normal(0, 0.025, 3)
        result.append(hand.curve(np.stack([ends, heights], axis=1)))
    return result
