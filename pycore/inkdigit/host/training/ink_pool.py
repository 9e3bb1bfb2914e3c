"""The sample pool as the models that see only ink use it."""

from math import ceil

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis.synthesiser import Pool
from inkdigit.host.training.augment import augment
from inkdigit.nn.arrays import Array

_AT_ONCE = 512
_MOST_COPIES = 20


def ink_only(pool: Pool) -> Pool:
    """Without the pen's direction, and with more MNIST, whose many hands these smaller models need most."""
    chances = pool.chances * np.where(pool.sources == "mnist", 1.6, 1)
    return pool._replace(packed=np.ascontiguousarray(pool.packed[..., :1]), chances=chances / chances.sum())


def warped_sample(pool: Pool, count: int, rng: Generator, strength: float) -> tuple[Array, Array]:
    """About `count` augmented (28, 28) images and their classes; fewer from a small pool."""
    groups = ceil(min(count, _MOST_COPIES * len(pool.classes)) / _AT_ONCE)
    rows = pool.draw(groups * _AT_ONCE, rng)
    ink = [augment(pool.glyphs(group), rng, strength)[..., 0] for group in rows.reshape(groups, -1)]
    return np.concatenate(ink), pool.classes[rows]
