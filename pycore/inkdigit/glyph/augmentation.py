"""Test-time augmentation: score the few hard glyphs again, turned and scaled a little, and average."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from inkdigit.glyph.classifier import MISGROUPED, OTHER
from inkdigit.glyph.normalise import SIZE
from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import softmax

_VIEWS = (0.99 + 0.13j, 0.99 - 0.13j, 0.9, 1.1)  # as complex factors, which turn and scale
_SETTLED = 0.98
_PLAUSIBLE = 0.1


def with_augmentation(
    glyphs: Array, scores: Array, score: Callable[[Array], Array], labels: Sequence[str]
) -> Array:
    """The probabilities of (n, 28, 28, 3) glyphs, given their first (n, labels) scores."""
    chances = softmax(scores)
    named = chances[:, [label not in (OTHER, MISGROUPED) for label in labels]]
    known = named.sum(axis=1)
    hard = (known > _PLAUSIBLE) & (named.max(axis=1) < _SETTLED * known)
    if hard.any():
        views = score(np.concatenate([warp(glyphs[hard], factor) for factor in _VIEWS]))
        total = scores[hard] + views.reshape(len(_VIEWS), -1, len(labels)).sum(axis=0)
        chances[hard] = softmax(total / (len(_VIEWS) + 1))
    return chances


def warp(glyphs: Array, factor: complex) -> Array:
    """Resample so that each pixel comes from `factor` times its place, measured from the centre."""
    index, weights = _neighbours(factor)
    result: Array = (glyphs.reshape(len(glyphs), SIZE * SIZE, -1).take(index, axis=1) * weights).sum(axis=1)
    return result.reshape(glyphs.shape)


@cache
def _neighbours(factor: complex) -> tuple[Array, Array]:
    """For bilinear sampling: each pixel's four source pixels, (4, 784), and their weights."""
    centre = (SIZE - 1) / 2 * (1 + 1j)
    places = ((np.arange(SIZE) + 1j * np.arange(SIZE)[:, None] - centre) * factor + centre).ravel()
    x = np.floor(places.real) + np.array([[0], [1], [0], [1]])
    y = np.floor(places.imag) + np.array([[0], [0], [1], [1]])
    inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < SIZE)
    weights = (1 - np.abs(places.real - x)) * (1 - np.abs(places.imag - y)) * inside
    return ((y * SIZE + x) * inside).astype(np.intp), weights[:, :, None].astype(np.float32)
