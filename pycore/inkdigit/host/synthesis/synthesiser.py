"""The one source of samples for every model: a pool of glyphs, made from a recipe and a seed."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from numpy.random import Generator
from tqdm import tqdm

from inkdigit.host.synthesis.digit_samples import DigitSamples
from inkdigit.host.synthesis.roman_samples import RomanSamples
from inkdigit.host.synthesis.sampling import Source
from inkdigit.nn.arrays import Array

_LEVELS = 127
_TASK = 4000  # samples that a process makes at a time
_WORTH_PROCESSES = 50_000


class Pool(NamedTuple):
    labels: list[str]
    packed: Array
    """(n, 28, 28, 3) int8; `glyphs` unpacks them."""
    classes: Array
    """Indices into `labels`."""
    chances: Array
    """How often to draw each sample. They sum to one."""
    sources: Array
    """The name of each sample's source."""

    def glyphs(self, rows: Array | slice = slice(None)) -> Array:
        result: Array = self.packed[rows] * np.float32(1 / _LEVELS)
        return result

    def favouring(self, source: str, factor: float) -> "Pool":
        """The same samples, with those of one source drawn more often."""
        chances = self.chances * np.where(self.sources == source, factor, 1)
        return self._replace(chances=chances / chances.sum())

    def draw(self, count: int, rng: Generator) -> Array:
        """Rows at random, by their chances."""
        return rng.choice(len(self.classes), count, p=self.chances)


def make_pool(alphabet: str, folder: Path, split: str, seed: int, cache: Path) -> Pool:
    """The "train" pool, or a "validation" pool with a twentieth as many synthetic samples.

    It is kept in the folder `cache`, and read from there the next time.
    """
    path = cache / f"{alphabet}-{split}-{seed}.npz"
    if path.exists():
        with np.load(path) as stored:
            return Pool(stored["labels"].tolist(), *(stored[name] for name in Pool._fields[1:]))
    recipe = RomanSamples(folder, split) if alphabet == "roman" else DigitSamples(folder, split)
    thinning = 1 if split == "train" else 20
    synthetic = [source._replace(size=source.size // thinning) for source in recipe.synthetic()]
    pool = fill_pool(recipe.labels, recipe.real() + synthetic, np.random.default_rng([seed, thinning]))
    cache.mkdir(parents=True, exist_ok=True)
    np.savez(unfinished := path.with_suffix(".partial.npz"), **pool._asdict())
    unfinished.replace(path)
    return pool


def fill_pool(labels: list[str], sources: list[Source], rng: Generator) -> Pool:
    """Make every sample of every source. The result does not depend on the number of cores."""
    counts = [source.size for source in sources]
    tasks = [
        delayed(_make)(source, range(source.size)[first : first + _TASK], rng.spawn(1)[0])
        for source in sources
        for first in range(0, source.size, _TASK)
    ]
    processes = Parallel(-1 if sum(counts) >= _WORTH_PROCESSES else 1, return_as="generator")
    packed, texts = zip(*tqdm(processes(tasks), "samples", len(tasks), disable=None), strict=True)
    classes = np.array([labels.index(text) for text in chain.from_iterable(texts)], dtype=np.int32)
    chances = np.repeat([source.share / source.size for source in sources], counts)
    names = np.repeat([source.name for source in sources], counts)
    return Pool(labels, np.concatenate(packed), classes, chances / chances.sum(), names)


def _make(source: Source, indices: range, rng: Generator) -> tuple[Array, tuple[str, ...]]:
    glyphs, texts = zip(*(source.make(index, rng) for index in indices), strict=True)
    return np.rint(np.array(glyphs) * _LEVELS).astype(np.int8), texts
