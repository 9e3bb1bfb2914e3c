"""Learn the metric that taught symbols are compared in, from how UJI's writers vary each character.

Directions in which copies of one character differ are shrunk: slant, roundness, the hook at a stroke's end.
None is dropped and none is tied to a label, so the metric carries over to symbols that it has never seen.
Beside it go the usual shapes of the digits, against which a taught example counts as ordinary or as odd.
"""

import numpy as np
from numpy.random import Generator
from sklearn.cluster import KMeans

from inkdigit import glyph
from inkdigit.arrays import Array, Strokes
from inkdigit.teaching.likeness import PARTS, describe, direction_maps
from inkdigit.training import datasets, export, hand
from inkdigit.training.job import Job
from inkdigit.training.styles import DIGITS

_TERMS = "no licence stated in the copy used"
_COPIES = 8
_SHAPES_A_DIGIT = 20
_SHRINK_FROM = 2.0  # times the mean variance; directions that vary less are left nearly alone


def train(job: Job) -> None:
    rng = np.random.default_rng(job.seed)
    samples = datasets.uji(job.data, "train")
    deviations = []
    for label in sorted({sample.label for sample in samples}):
        written = [sample.strokes for sample in samples if sample.label == label]
        glyphs = [glyph.from_strokes(strokes) for strokes in written * 2]
        glyphs += [_varied(strokes, rng) for strokes in written * _COPIES]
        maps = direction_maps(np.array(glyphs))
        deviations.append(maps - maps.mean(axis=0))
    metric = [shrinking(part) for part in np.concatenate(deviations).transpose(1, 0, 2)]
    arrays = {**dict(zip(PARTS, metric, strict=True)), "digits": _usual_digits(job, metric, rng)}

    card = {
        "name": "likeness",
        "description": "The metric in which taught examples are compared: and the usual shapes of digits.",
        "features": list(PARTS),
        "training_data": [
            "UCI UJI Pen Characters, writers 1 to 6, without the letters "
            f"{' '.join(datasets.RESERVED_LETTERS)} (Llorens et al.; {_TERMS})",
            f"UCI pendigits, training writers 1 to 26 (Alpaydin and Alimoglu; {_TERMS})",
            "synthesised strokes",
        ],
        "command": f"inkdigit train likeness --seed {job.seed}",
        "seed": job.seed,
        "accuracy": "see docs/teaching.md",
    }
    out = job.out.parent / "teaching" / job.out.name
    export.save_model(out, card, arrays, quantise=arrays)
    print(f"Wrote {out}.")


def shrinking(deviations: Array) -> Array:
    """The (d, d) matrix whose rows are the principal axes of (n, d) deviations, the widest made shortest."""
    variances, axes = np.linalg.eigh(np.cov(deviations.T))
    matrix: Array = (axes / np.sqrt(1 + variances / (_SHRINK_FROM * variances.mean()))).T
    return matrix.astype(np.float32)


def _usual_digits(job: Job, metric: list[Array], rng: Generator) -> Array:
    """(shapes, 2, d): the centres of clusters of each digit's descriptions."""
    samples = datasets.pen_digits(job.data, "train")
    centres = []
    for digit, skeletons in DIGITS.items():
        written = [sample.strokes for sample in samples if sample.label == digit]
        written += [
            hand.reshape(hand.write(skeletons[turn % len(skeletons)], rng), rng) for turn in range(400)
        ]
        described = describe(np.array([glyph.from_strokes(strokes) for strokes in written]), metric)
        clusters = KMeans(_SHAPES_A_DIGIT, random_state=job.seed).fit(described.reshape(len(written), -1))
        centres.append(clusters.cluster_centers_.reshape(-1, *described.shape[1:]))
    return np.concatenate(centres)


def _varied(strokes: Strokes, rng: Generator) -> Array:
    strokes = hand.reshape(strokes, rng)
    if (device := rng.random()) < 0.4:
        strokes = [(hand.shake if device < 0.2 else hand.coarsen)(stroke, rng) for stroke in strokes]
    return glyph.from_strokes(strokes, pen=rng.uniform(0.6, 1.2))
