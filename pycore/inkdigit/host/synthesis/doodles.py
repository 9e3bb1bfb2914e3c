"""Marks that are no symbol at all."""

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import hand
from inkdigit.host.synthesis.styles import SHAPES
from inkdigit.nn.arrays import Array, Strokes


def doodle(rng: Generator) -> Strokes:
    """A scribble or a small drawing, about one unit high."""
    kind = rng.integers(7)
    if kind == 0:
        return hand.write(SHAPES[rng.integers(len(SHAPES))], rng)
    if kind == 1:
        return [hand.curve(rng.random((rng.integers(2, 6), 2))) for _ in range(rng.integers(3, 6))]
    return hand.unit([(_tangle, _jagged, _zigzag, _coil, _wander)[kind - 2](rng)])


def _tangle(rng: Generator) -> Array:
    return hand.curve(rng.random((rng.integers(6, 20), 2)))


def _jagged(rng: Generator) -> Array:
    return rng.random((rng.integers(6, 24), 2))


def _zigzag(rng: Generator) -> Array:
    count = rng.integers(7, 20)
    points = np.stack([np.linspace(0, rng.uniform(0.4, 2), count), np.arange(count) % 2], axis=1)
    points += rng.normal(0, 0.09, points.shape)
    return _turn(hand.curve(points) if rng.random() < 0.5 else points, rng)


def _coil(rng: Generator) -> Array:
    """A spiral, or a row of loops."""
    turns = rng.uniform(2.2, 6)
    time = np.linspace(0, 1, int(turns * 14))
    is_spiral = rng.random() < 0.5
    radius = 0.05 + time if is_spiral else 0.5
    path = radius * np.exp(2j * np.pi * turns * time * rng.choice([-1, 1]))
    path += time * rng.uniform(0, 0.3) if is_spiral else time * rng.uniform(0.9, 3)
    return _turn(np.stack([path.real, path.imag], axis=1), rng)


def _wander(rng: Generator) -> Array:
    count = rng.integers(25, 120)
    heading = rng.normal(0, rng.uniform(0.5, 1.3), count).cumsum() + rng.uniform(0, 2 * np.pi)
    return np.stack([np.cos(heading), np.sin(heading)], axis=1).cumsum(axis=0)


def _turn(points: Array, rng: Generator) -> Array:
    angle = rng.uniform(0, 2 * np.pi)
    return np.asarray(points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]))
