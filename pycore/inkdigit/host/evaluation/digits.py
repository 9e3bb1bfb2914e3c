"""Single digits: MNIST's images, and real pens."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from inkdigit.host.data import datasets
from inkdigit.host.evaluation.report import Measure, read_all, right_and_wrong, thin

_CONFIDENCES = (0, 0.5, 0.8, 0.95, 0.99, 1)


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    images = datasets.mnist(folder, split)
    scans = thin(list(zip(images.ink, map(str, images.digits), strict=True)), limit)
    scanned = read_all("MNIST", scans, model=model, length=1)
    yield from right_and_wrong("MNIST, length=1", scanned, matrix=True)

    samples = thin(datasets.pen_digits(folder, split), limit)
    outcomes = read_all("pens", [(sample.strokes, sample.label) for sample in samples], model=model)
    yield from right_and_wrong("Single pen digits", outcomes, matrix=True)
    for name in ("pendigits", "uji"):
        part = [one for one, sample in zip(outcomes, samples, strict=True) if sample.writer.startswith(name)]
        yield Measure(f"  of which {name}: right", sum(one.is_right for one in part), len(part))

    for low, high in pairwise(_CONFIDENCES):
        band = [one for one in scanned + outcomes if low < one.reading.confidence <= high]
        yield Measure(
            f"Both, confidence {low} to {high}: right", sum(one.is_right for one in band), len(band)
        )
