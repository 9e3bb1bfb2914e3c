"""Fit each line network's temperature, and the other networks' weights, on real validation lines."""

import json
import math
from collections.abc import Callable
from functools import partial

from inkdigit.host.data import datasets, pens, photographs
from inkdigit.host.evaluation.drawn import plain_numbers, read_real
from inkdigit.host.evaluation.pictures import digits_only
from inkdigit.host.evaluation.report import Outcome, read_all
from inkdigit.host.files import write_atomically
from inkdigit.host.training.job import Job
from inkdigit.line.network import calibration
from inkdigit.pipeline.memory import memories

_STEPS = {"glyph_weight": 0.15, "detector_weight": 0.4, "temperature": 0.15}
_FAULT = 5  # the further cost, in nats, of a reading that is wrong yet ok
_RIVALS = 4  # about how many other texts share the probability that a reading is wrong


def train(job: Job) -> None:
    """Start from the installed line networks' values, and write into their cards beside `job.out`."""
    digits = [one for one in pens.unipen(job.data, "symbols", "validation") if one.label.isdigit()]
    digits += datasets.pen_digits(job.data, "validation")
    cells, amounts = photographs.logbook(job.data, "validation"), photographs.cheques(job.data, "validation")

    def pictured() -> list[Outcome]:
        return [
            *(one.loosely() for one in read_all("cells", cells)),
            *map(digits_only, read_all("cheques", amounts)),
        ]

    drawn = partial(read_real, plain_numbers(job.data, "validation") + digits, None)
    for kind, read in (("drawn", drawn), ("pictured", pictured)):
        fitted, path = _descend(calibration(kind), read), job.out.with_stem(f"{kind}-line")
        card = json.loads(path.read_bytes()) | {"calibration": fitted}
        write_atomically(path, (json.dumps(card, indent=2, ensure_ascii=False) + "\n").encode())
        print(f"Wrote {fitted} into {path}.")


def _descend(settings: dict[str, float], read: Callable[[], list[Outcome]]) -> dict[str, float]:
    """Step each of the reader's live settings in turn, for as long as the true texts grow likelier."""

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
    for name in settings:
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
