"""Learn the metric that taught symbols are compared in, from how UJI's writers vary each character.

Directions in which copies of one character differ are shrunk: slant, roundness, the hook at a stroke's end.
None is tied to a label, so the metric carries over to symbols that it has never seen.
Beside it go the usual shapes that `teaching.usual` compares a glyph with.
"""

from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np
from numpy.random import Generator
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from inkdigit.glyph import normalise as glyph
from inkdigit.host.data import datasets
from inkdigit.host.synthesis import compose, hand
from inkdigit.host.synthesis.doodles import doodle
from inkdigit.host.synthesis.sampling import pick
from inkdigit.host.synthesis.styles import DIGITS
from inkdigit.host.training import credits, export
from inkdigit.host.training.job import Job
from inkdigit.nn.arrays import Array, Strokes
from inkdigit.teaching.embedding import PARTS, embed, measure

_COPIES = 8
_DOODLES, _PAIRS = 1000, 3000
_FEATURES = 64
_SHRINK_FROM = 3.0  # times the mean variance; directions that vary less are left nearly alone
_COMMON_SHAPES = 400
_SHAPES_A_DIGIT, _SYNTHESISED_A_DIGIT = 20, 400


def train(job: Job) -> None:
    rng = np.random.default_rng(job.seed)
    samples = datasets.uji(job.data, "train")
    characters = [
        _with_copies([sample.strokes for sample in samples if sample.label == label], rng)
        for label in sorted({sample.label for sample in samples})
    ]
    marks = [doodle(rng) for _ in range(_DOODLES)] + [_pair(samples, rng) for _ in range(_PAIRS)]
    everything = np.concatenate([*characters, glyph.from_drawings(marks)])

    by_part = zip(*map(measure, characters), strict=True)
    metric = [_metric(*pair) for pair in zip(by_part, measure(everything), strict=True)]
    arrays = dict(zip(PARTS, metric, strict=True))
    arrays["common"] = _centres(embed(everything, metric)[:, 0], _COMMON_SHAPES, job.seed)
    arrays["digits"] = _usual_digits(job, metric, rng)

    card = {
        "name": "likeness",
        "description": "The metric in which taught examples are compared, and some usual shapes.",
        "features": list(PARTS),
        "training_data": [credits.UJI, credits.PENDIGITS, "synthesised strokes"],
        "command": f"inkdigit train likeness --seed {job.seed}",
        "seed": job.seed,
    }
    out = job.out.parent / "teaching" / job.out.name
    export.save_model(out, card, arrays, quantise=arrays)
    print(f"Wrote {out}.")


def _metric(characters: Sequence[Array], everything: Array) -> Array:
    """A (features, d) matrix, given (n, d) measures of each character's copies and of all kinds of mark."""
    deviations = np.concatenate([copies - copies.mean(axis=0) for copies in characters])
    variances, axes = np.linalg.eigh(np.cov(deviations.T))
    shrinking = axes / np.sqrt(1 + variances / (_SHRINK_FROM * variances.mean()))
    widest = PCA(_FEATURES, svd_solver="covariance_eigh").fit(everything @ shrinking).components_
    matrix: Array = (widest @ shrinking.T).astype(np.float32)
    return matrix


def _usual_digits(job: Job, metric: list[Array], rng: Generator) -> Array:
    """(shapes, 2, features): the ways in which each digit is commonly written."""
    samples = datasets.pen_digits(job.data, "train")
    shapes = []
    for digit, skeletons in DIGITS.items():
        written = [sample.strokes for sample in samples if sample.label == digit]
        turns = islice(cycle(skeletons), _SYNTHESISED_A_DIGIT)
        written += [hand.reshape(hand.write(skeleton, rng), rng) for skeleton in turns]
        embedded = embed(glyph.from_drawings(written), metric)
        shapes.append(_centres(embedded, _SHAPES_A_DIGIT, job.seed))
    return np.concatenate(shapes)


def _centres(embeddings: Array, count: int, seed: int) -> Array:
    clusters = KMeans(count, random_state=seed).fit(embeddings.reshape(len(embeddings), -1))
    centres: Array = clusters.cluster_centers_.reshape(count, *embeddings.shape[1:])
    return centres


def _with_copies(written: list[Strokes], rng: Generator) -> Array:
    """The glyphs of some drawings, counted twice, and of copies as if by other hands and devices."""
    originals = [glyph.from_strokes(strokes) for strokes in written]
    return np.array(2 * originals + [_varied(strokes, rng) for strokes in _COPIES * written])


def _pair(samples: Sequence[datasets.PenSample], rng: Generator) -> Strokes:
    """Two characters side by side, as the reader also tries them. All such wide marks look much alike."""
    both = [compose.on_the_line(hand.reshape(pick(samples, rng).strokes, rng), rng) for _ in range(2)]
    return compose.flatten(compose.in_a_row(both, [rng.uniform(0, 1 / 3)]))


def _varied(strokes: Strokes, rng: Generator) -> Array:
    strokes = hand.reshape(strokes, rng)
    if (device := rng.random()) < 0.4:
        strokes = [(hand.shake if device < 0.2 else hand.coarsen)(stroke, rng) for stroke in strokes]
    return glyph.from_strokes(strokes, pen=rng.uniform(0.6, 1.2))
