"""Marks that must not be read as numbers."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from inkdigit.evaluation.report import Measure, read_all, thin
from inkdigit.training import datasets
from inkdigit.training.digit_samples import UNLIKE_DIGITS
from inkdigit.training.doodles import doodle

_NEVER_TRAINED_ON = "aehPQUY"  # the reserved letters but G, J and T, which pass for 6, 1 or 7


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    uji = datasets.uji(folder, split)
    rng = np.random.default_rng(list(split.encode()))
    kinds = {
        "Letters unlike any digit": [
            (one.strokes, one.label) for one in uji if one.label in UNLIKE_DIGITS + _NEVER_TRAINED_ON
        ],
        "  of which kinds never trained on": [
            (one.strokes, one.label) for one in uji if one.label in _NEVER_TRAINED_ON
        ],
        "Scribbles and doodles": [(doodle(rng), "") for _ in range(500)],
    }
    for name, samples in kinds.items():
        outcomes = read_all(name, thin(samples, limit), model=model)
        accepted = [outcome for outcome in outcomes if outcome.reading.status == "ok"]
        yield Measure(f"{name}: not ok", len(outcomes) - len(accepted), len(outcomes), accepted)
