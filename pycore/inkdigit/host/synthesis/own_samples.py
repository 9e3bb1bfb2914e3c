"""The recipe for a user's own labelled images."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from inkdigit.errors import InkError
from inkdigit.glyph import normalise as glyph
from inkdigit.glyph.classifier import MISGROUPED, OTHER
from inkdigit.host.data import own_data
from inkdigit.host.synthesis import paper
from inkdigit.host.synthesis.doodles import doodle
from inkdigit.host.synthesis.sampling import Sample, Source, drawn_or_pictured, pick
from inkdigit.host.synthesis.synthesiser import Pool, fill_pool


def own_pools(path: Path, seed: int) -> tuple[Pool, Pool]:
    """Training and validation pools; every tenth image of each class validates.

    Doodles and pairs are added, so that the model can be unsure and can read whole lines.
    """
    images, texts = own_data.load(path)
    labels = sorted(set(texts))
    glyphs = [(glyph.from_pixels(image), text) for image, text in zip(images, texts, strict=True)]
    by_class = [[one for one in glyphs if one[1] == label and one[0].any()] for label in labels]
    if len(labels) < 2 or min(map(len, by_class)) < 2:
        raise InkError(f"{path} must hold at least two classes, each with at least two images that have ink.")
    train = [one for samples in by_class for index, one in enumerate(samples) if index % 10]
    validation = [one for samples in by_class for one in samples[::10]]
    rng = np.random.default_rng(seed)
    labels += [OTHER, MISGROUPED]
    return fill_pool(labels, _sources(train), rng), fill_pool(labels, _sources(validation), rng)


def _sources(samples: list[Sample]) -> list[Source]:
    def own(index: int, _: Generator) -> Sample:
        return samples[index]

    def pair(_: int, rng: Generator) -> Sample:
        left, right = (pick(samples, rng)[0][:, :, 0] for _ in range(2))
        return glyph.from_pixels(paper.side_by_side(left, right, int(rng.integers(-2, 5)))), MISGROUPED

    def doodled(_: int, rng: Generator) -> Sample:
        ink_alone = np.array([1, 0, 0], dtype=np.float32)  # as the user's images have no pen direction
        return drawn_or_pictured(doodle(rng), rng) * ink_alone, OTHER

    extra = 50 + len(samples) // 5
    return [
        Source("own", 85, len(samples), own),
        Source("pairs", 9, extra, pair),
        Source("doodles", 6, extra, doodled),
    ]
