"""Fit teaching's coefficients by maximum likelihood, on simulated lessons in real writers' hands."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize

from inkdigit.glyph.classifier import MISGROUPED, OTHER, Classifier
from inkdigit.glyph.model import FORMAT, shipped_model
from inkdigit.glyph.normalise import from_drawings
from inkdigit.host.data import datasets, pens
from inkdigit.host.data.datasets import PenSample
from inkdigit.host.evaluation.lines import Hand, hands, write_line
from inkdigit.host.evaluation.teaching import draw_examples, shuffled, teach
from inkdigit.host.files import write_atomically
from inkdigit.host.synthesis.doodles import doodle
from inkdigit.host.training import credits
from inkdigit.host.training.job import Job
from inkdigit.line.classes import DIGITS
from inkdigit.nn.arrays import Array
from inkdigit.teaching.classifier import Observation, TaughtClassifier
from inkdigit.teaching.evidence import Evidence, fitted

_LETTERS = "bdfkmnprtwABDEFHKMNRW"  # unlike digits, and not reserved for testing
_LABEL_NOISE = 0.001
_PULL = 30  # towards the installed values, in nats for a factor of e, so that a rare case is not fitted away


class Lesson(NamedTuple):
    taught: TaughtClassifier
    seen: Observation
    is_right: Array
    """(glyphs, labels)."""


def train(job: Job) -> None:
    """Start from the installed values. No glyph classifier, nor the embedding, has seen these writers."""
    rng, base = np.random.default_rng(job.seed), shipped_model("cnn")
    symbols = pens.unipen(job.data, "symbols", "train")
    digits = [one for one in symbols if one.label in DIGITS] + datasets.pendigits(job.data, "validation")
    spellers = [hand for hand in hands([one for one in symbols if one.label in _LETTERS]) if len(hand) > 14]
    lessons = [
        *(one for hand in hands(digits) if len(hand) == 10 for one in _digit_lessons(hand, base, rng)),
        *(one for hand in spellers for one in _symbol_lessons(hand, spellers, digits, base, rng)),
    ]
    start = np.log(fitted())

    def surprise(logs: Array) -> float:
        evidence = Evidence(*np.exp(logs))
        chances = [
            (taught.weigh(seen, evidence) * is_right).sum(axis=1) for taught, seen, is_right in lessons
        ]
        return float(
            _PULL * ((logs - start) ** 2).sum() - np.log(np.concatenate(chances) + _LABEL_NOISE).sum()
        )

    options = {"maxiter": job.steps or 25, "eps": 1e-3}
    best = minimize(surprise, start, method="L-BFGS-B", bounds=start[:, None] + (-1, 1), options=options)
    values = [float(f"{value:.3g}") for value in np.exp(best.x)]
    card = {
        "format": FORMAT,
        "name": "evidence",
        "description": "How distances from taught examples become odds.",
        "training_data": [credits.UNIPEN, credits.PENDIGITS_VALIDATION, "synthesised doodles"],
        "command": f"inkdigit train evidence --seed {job.seed}",
        "coefficients": Evidence(*values)._asdict(),
    }
    write_atomically(job.out, (json.dumps(card, indent=2) + "\n").encode())
    count = sum(len(lesson.is_right) for lesson in lessons)
    print(f"Wrote {job.out}. Log loss over {count:,} glyphs: {surprise(start):.0f}, then {best.fun:.0f}.")


def _digit_lessons(hand: Hand, base: Classifier, rng: Generator) -> Iterator[Lesson]:
    """A few of each digit, of all but one, or of one; and one under a wrong label. Each tests its risk."""
    examples, rest = draw_examples(hand, int(rng.integers(1, 4)), rng)
    if len(rest := shuffled(rest, rng)) < 10:
        return
    parts = [PenSample([one.strokes[0][: len(one.strokes[0]) // 2 + 2]], OTHER, "") for one in rest[:10]]
    yield _lesson(teach(examples, base), [*rest[:100], *(one for one in parts if _has_size(one))])
    for digit in shuffled(DIGITS, rng)[:3]:
        own, at_risk = (
            [one for one in examples if one.label == digit],
            [one for one in rest if one.label == digit],
        )
        mistake = own[0]._replace(label=shuffled(DIGITS.replace(digit, ""), rng)[0])
        for shown in (own, [one for one in examples if one.label != digit], [mistake]):
            yield _lesson(teach(shown, base), at_risk[:30] + rest[:10])


def _has_size(sample: PenSample) -> bool:
    return bool(np.ptp(sample.strokes[0], axis=0).any())


def _symbol_lessons(
    hand: Hand, everyone: list[Hand], digits: list[PenSample], base: Classifier, rng: Generator
) -> Iterator[Lesson]:
    """Some letters, as this writer or five others write them; alone, or on top of the digits."""
    letters = shuffled(list(hand), rng)[:8]
    own, rest = draw_examples({letter: hand[letter] for letter in letters}, int(rng.integers(1, 4)), rng)
    teachers = shuffled([other for other in everyone if other is not hand], rng)[:5]
    borrowed = [one for other in teachers for letter in letters for one in other.get(letter, [])[:1]]
    untaught = [letter for letter in hand if letter.lower() not in "".join(letters).lower()]
    strangers = [hand[letter][0] for letter in shuffled(untaught, rng)[:3]]
    strangers += [PenSample(doodle(rng), OTHER, "") for _ in range(2)]
    strangers += [PenSample(write_line("".join(shuffled(letters, rng)[:2]), hand, rng), OTHER, "")]
    for examples, on in zip((own, borrowed), shuffled([None, base], rng), strict=True):
        numbers = [digits[index] for index in rng.integers(len(digits), size=10 if on else 0)]
        yield _lesson(teach(examples, on), [*shuffled(rest, rng)[:30], *strangers, *numbers])


def _lesson(taught: TaughtClassifier, samples: Sequence[PenSample]) -> Lesson:
    labels = [OTHER if label == MISGROUPED else label for label in taught.labels]
    truths = [one.label if one.label in labels else OTHER for one in samples]
    seen = taught.observe(from_drawings([one.strokes for one in samples]))
    return Lesson(taught, seen, np.array(truths)[:, None] == labels)
