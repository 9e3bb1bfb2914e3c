"""Warp glyphs afresh each time they are shown, so that a network never sees one twice."""

import jax
import jax.numpy as jnp
import numpy as np
from numpy.random import Generator

from inkdigit.glyph.normalise import SIZE
from inkdigit.nn.arrays import Array

_KNOTS = 5
_GRID = np.mgrid[:SIZE, :SIZE].astype(np.float32) - (SIZE - 1) / 2
_BUMPS = np.exp(-0.5 * ((np.linspace(0, _KNOTS - 1, SIZE)[:, None] - np.arange(_KNOTS)) / 0.6) ** 2)


def augment(glyphs: Array, rng: Generator, strength: float = 1.0) -> Array:
    """Random affine and elastic warps and pen weights for (n, 28, 28, 3) glyphs."""
    count = len(glyphs)
    amount = strength * rng.uniform(0.3, 1, (count, 1, 1))
    turn = rng.normal(0, 0.13, (count, 1, 1)) * np.array([[0, 1], [-1, 0]])
    linear = np.eye(2) + amount * (turn + rng.normal(0, [[0.06, 0.04], [0.13, 0.12]], (count, 2, 2)))
    knots = rng.normal(0, 1.0, (count, 2, _KNOTS, _KNOTS)) + rng.normal(0, 0.3, (count, 2, 1, 1))
    weight = np.exp(amount * rng.normal(0, 0.4, (count, 1, 1)))
    return np.asarray(_warp(glyphs, linear, amount[..., None] * knots, weight))


@jax.jit
@jax.vmap
def _warp(glyph: jax.Array, linear: jax.Array, knots: jax.Array, weight: jax.Array) -> jax.Array:
    places = jnp.tensordot(linear, _GRID, 1) + _BUMPS @ knots @ _BUMPS.T + (SIZE - 1) / 2
    planes = [
        jax.scipy.ndimage.map_coordinates(glyph[..., channel], list(places), 1)
        for channel in range(glyph.shape[-1])
    ]
    planes[0] = planes[0] * weight / (1 + planes[0] * (weight - 1))  # thickens or thins the soft edges
    return jnp.stack(planes, axis=-1)
