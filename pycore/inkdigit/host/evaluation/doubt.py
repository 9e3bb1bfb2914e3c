"""Marks that must not be read as numbers, alone and on or around a number."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from inkdigit.host.data import datasets
from inkdigit.host.evaluation import lines, markings
from inkdigit.host.evaluation.report import Measure, read_all, right_and_wrong, thin
from inkdigit.host.synthesis.digit_samples import UNLIKE_DIGITS
from inkdigit.host.synthesis.doodles import doodle
from inkdigit.host.synthesis.sampling import pick
from inkdigit.nn.arrays import Box, Strokes, box_of

_NEVER_TRAINED_ON = "aehPQUY"  # the reserved letters but G, J and T, which pass for 6, 1 or 7


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    uji = datasets.uji(folder, split)
    rng = np.random.default_rng(list(split.encode()))
    writers = lines.hands(datasets.pen_digits(folder, split))

    def marked(marking: Callable[[Box, np.random.Generator], Strokes]) -> Iterator[tuple[Strokes, str]]:
        for _ in range(500):
            text = lines.whole_number(rng, 1, 4)
            strokes = lines.write_line(text, pick(writers, rng), rng)
            yield strokes + marking(box_of(np.concatenate(strokes)), rng), text

    kinds = {
        "Letters unlike any digit": [
            (one.strokes, one.label) for one in uji if one.label in UNLIKE_DIGITS + _NEVER_TRAINED_ON
        ],
        "  of which kinds never trained on": [
            (one.strokes, one.label) for one in uji if one.label in _NEVER_TRAINED_ON
        ],
        "Scribbles and doodles": [(doodle(rng), "") for _ in range(500)],
        "Numbers crossed out": list(marked(markings.strike)),
        "Numbers with brackets": list(marked(markings.brackets)),
        "Numbers with an exponent": list(marked(markings.exponent)),
    }
    for name, samples in kinds.items():
        outcomes = read_all(name, thin(samples, limit), model=model)
        accepted = [outcome for outcome in outcomes if outcome.reading.status == "ok"]
        yield Measure(f"{name}: not ok", len(outcomes) - len(accepted), len(outcomes), accepted)
    name = "Numbers in a ring"
    yield from right_and_wrong(name, read_all(name, thin(list(marked(markings.ring)), limit), model=model))
