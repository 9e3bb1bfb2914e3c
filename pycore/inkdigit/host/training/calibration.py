"""Fit each line network's temperature, and the other networks' weights, on real validation lines."""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial

from inkdigit.host.data import datasets, pens, photographs
from inkdigit.host.evaluation.drawn import everyday, plain_numbers, read_real
from inkdigit.host.evaluation.pictures import digits_only
from inkdigit.host.evaluation.report import Outcome, read_all
from inkdigit.host.files import write_atomically
from inkdigit.host.training.job import Job
from inkdigit.line.network import calibration
from inkdigit.pipeline.memory import memories

_STEPS = {"temperature": 0.1, "glyph_weight": 0.1, "detector_weight": 0.4, "numeral_weight": 0.05}
_FAULT = 5  # the further cost, in nats, of a reading that is wrong yet ok
_RIVALS = 4  # about how many other texts share the probability that a reading is wrong


def train(job: Job) -> None:
    """Start from the installed line networks' values, and write into their cards beside `job.out`."""
    folder, split = job.data, "validation"
    digits = [one for one in pens.unipen(folder, "symbols", split) if one.label.isdigit()]
    plain = plain_numbers(folder, split) + digits + datasets.pen_digits(folder, split)
    sums = everyday(folder, split) + pens.crohme(folder, "sums", split)
    cells, amounts = photographs.logbook(folder, split), photographs.cheques(folder, split)
    numerals = datasets.roman_scans(folder, split)

    def drawn() -> list[Outcome]:
        return read_real(plain, None) + read_real(sums, None, alphabet="math")

    def pictured() -> list[Outcome]:
        return [
            *(one.loosely() for one in read_all("cells", cells)),
            *map(digits_only, read_all("cheques", amounts)),
        ]

    for kind, names, read in (
        ("drawn", ("temperature", "glyph_weight"), drawn),
        ("pictured", ("temperature", "glyph_weight", "detector_weight"), pictured),
        ("pictured", ("numeral_weight",), partial(read_all, "numerals", numerals, alphabet="roman")),
    ):
        fitted, path = _descend(calibration(kind), names, read), job.out.with_stem(f"{kind}-line")
        card = json.loads(path.read_bytes()) | {"calibration": fitted}
        write_atomically(path, (json.dumps(card, indent=2, ensure_ascii=False) + "\n").encode())
        print(f"Wrote {fitted} into {path}.")


def _descend(
    settings: dict[str, float], names: Sequence[str], read: Callable[[], list[Outcome]]
) -> dict[str, float]:
    """Step some of the reader's live settings in turn, for as long as the true texts grow likelier."""

    def surprise() -> float:
        memories.clear()
        outcomes = read()
        chances = [
            one.reading.confidence if one.is_right else (1 - one.reading.confidence) / _RIVALS
            for one in outcomes
        ]
        faults = sum(one.reading.status == "ok" and not one.is_right for one in outcomes)
        return _FAULT * faults - sum(math.log(chance + 0.003) for chance in chances)  # some labels are wrong

    least = surprise()
    for name in names:
        start, step = settings[name], _STEPS[name]
        for change in (step, -step):
            while (before := settings[name]) + change >= 0:
                settings[name] = round(before + change, 2)
                if (tried := surprise()) >= least:
                    settings[name] = before
                    break
                least = tried
            if settings[name] != start:
                break
    return settings
