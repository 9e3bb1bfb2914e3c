"""Drawn Roman numerals, composed from UNIPEN writers' letters: half in capitals, half in lower case."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from inkdigit.host.data import pens
from inkdigit.host.evaluation import lines
from inkdigit.host.evaluation.report import Measure, read_all, right_and_wrong
from inkdigit.host.synthesis import compose
from inkdigit.host.synthesis.sampling import pick
from inkdigit.line.classes import LETTERS


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    everyone = lines.hands(pens.unipen(folder, "symbols", split))
    cases = [
        [writer for writer in everyone if writer.keys() >= set(letters)]
        for letters in (LETTERS, LETTERS.lower())
    ]
    for name, largest in (("Composed I to X", 10), ("Composed I to MMMCMXCIX", 3999)):
        rng = np.random.default_rng(0)
        samples = []
        for index in range(limit or 600):
            text = compose.to_roman(int(rng.integers(largest)) + 1)
            strokes = lines.write_line(text.lower() if index % 2 else text, pick(cases[index % 2], rng), rng)
            if index % 8 == 0 and all(np.ptp(stroke[:, 1]) > 0.3 for stroke in strokes):
                strokes += compose.bars(strokes, rng)
            samples.append((strokes, text))
        yield from right_and_wrong(name, read_all(name, samples, alphabet="roman", model=model))
