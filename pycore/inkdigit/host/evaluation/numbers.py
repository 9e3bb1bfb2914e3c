"""Whole numbers, composed from real writers' digits."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from inkdigit.host.data import datasets
from inkdigit.host.evaluation import lines
from inkdigit.host.evaluation.report import Measure, read_all, right_and_wrong
from inkdigit.host.synthesis.sampling import pick


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    writers = lines.hands(datasets.pen_digits(folder, split))
    kinds = {
        "Numbers of 2 to 6 digits": lines.whole_number,
        "Signed and decimal numbers": lines.signed_or_decimal,
    }
    for name, make_text in kinds.items():
        rng = np.random.default_rng(0)
        texts = [make_text(rng) for _ in range(limit or 1000)]
        samples = [(lines.write_line(text, pick(writers, rng), rng), text) for text in texts]
        yield from right_and_wrong(name, read_all(name, samples, model=model))
