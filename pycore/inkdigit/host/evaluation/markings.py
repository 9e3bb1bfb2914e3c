"""What people draw on and around a number. Each function gives the strokes to add to a line 1 high."""

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import hand
from inkdigit.host.synthesis.sampling import pick
from inkdigit.host.synthesis.styles import DIGITS
from inkdigit.nn.arrays import Array, Box, Strokes


def ring(line: Box, rng: Generator) -> Strokes:
    left, top, right, bottom = line
    angles = np.linspace(0, rng.uniform(6.1, 6.8), 40) + rng.uniform(0, 6.3)
    radii = np.array([0.65 * (right - left), 0.62 * (bottom - top)]) + rng.uniform(0.1, 0.4)
    middle = (left + right) / 2, (top + bottom) / 2
    return [np.stack([np.cos(angles), -np.sin(angles)], axis=1) * radii + middle]


def strike(line: Box, rng: Generator) -> Strokes:
    """Level, rising or falling."""
    left, top, right, bottom = line
    start, end = np.array(pick([(0.5, 0.5), (0.9, 0.1), (0.1, 0.9)], rng)) + rng.uniform(-0.15, 0.15, 2)
    xs = np.linspace(left - rng.uniform(0.05, 0.4), right + rng.uniform(0.05, 0.4), 3)
    return [_freehand(xs, top + np.linspace(start, end, 3) * (bottom - top), rng)]


def brackets(line: Box, rng: Generator) -> Strokes:
    """A pair, or the closing one alone as in a list."""
    left, top, right, bottom = line
    strokes = []
    for edge, outwards in [(right, 1), (left, -1)][: rng.integers(1, 3)]:
        xs = edge + outwards * (rng.uniform(0.1, 0.25) + np.array([0, rng.uniform(0.12, 0.3), 0]))
        ys = np.linspace(top - rng.uniform(-0.03, 0.2), bottom + rng.uniform(-0.03, 0.2), 3)
        strokes.append(_freehand(xs, ys, rng))
    return strokes


def exponent(line: Box, rng: Generator) -> Strokes:
    digit = hand.unit(hand.write(pick(DIGITS[str(rng.integers(1, 10))], rng), rng))
    size, corner = rng.uniform(0.4, 0.6), (line[2] + rng.uniform(0.05, 0.2), line[1] - rng.uniform(0.1, 0.3))
    return [stroke * size + corner for stroke in digit]


def _freehand(xs: Array, ys: Array, rng: Generator) -> Array:
    return hand.curve(np.stack([xs, ys], axis=1) + rng.normal(0, 0.025, (len(xs), 2)))
