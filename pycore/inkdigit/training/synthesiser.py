"""The one source of samples for every model: a pool of glyphs, made from a recipe and a seed."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from inkdigit.arrays import Array
from inkdigit.glyph import SIZE
from inkdigit.training import digit_samples, roman_samples
from inkdigit.training.sampling import Source

_LEVELS = 127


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


def make_pool(alphabet: str, folder: Path, split: str, seed: int, cache: Path | None = None) -> Pool:
    """The "train" pool, or a "validation" pool with a twentieth as many synthetic samples.

    With `cache`, the pool is kept in that folder and read from there the next time.
    """
    path = cache / f"{alphabet}-{split}-{seed}.npz" if cache else None
    if path and path.exists():
        with np.load(path) as stored:
            return Pool(stored["labels"].tolist(), *(stored[name] for name in Pool._fields[1:]))
    recipe = roman_samples.RomanSamples if alphabet == "roman" else digit_samples.DigitSamples
    labels = roman_samples.LABELS if alphabet == "roman" else digit_samples.LABELS
    samples = recipe(folder, split)
    thinning = 1 if split == "train" else 20
    synthetic = [source._replace(size=source.size // thinning) for source in samples.synthetic()]
    pool = fill_pool(labels, samples.real() + synthetic, np.random.default_rng([seed, thinning]))
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(partial := path.with_suffix(".partial.npz"), **pool._asdict())
        partial.replace(path)
    return pool


def fill_pool(labels: list[str], sources: list[Source], rng: Generator) -> Pool:
    counts = [source.size for source in sources]
    packed = np.empty((sum(counts), SIZE, SIZE, 3), dtype=np.int8)
    classes = np.empty(len(packed), dtype=np.int32)
    jobs = [(source, index) for source in sources for index in range(source.size)]
    for row, (source, index) in enumerate(tqdm(jobs, desc="samples", disable=None)):
        glyph, label = source.make(index, rng)
        packed[row], classes[row] = np.rint(glyph * _LEVELS), labels.index(label)
    chances = np.repeat([source.share / source.size for source in sources], counts)
    names = np.repeat([source.name for source in sources], counts)
    return Pool(labels, packed, classes, chances / chances.sum(), names)
