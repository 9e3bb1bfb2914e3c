"""Measure teaching: of a writer's own digits to the default model, and of letters as new symbols."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from inkdigit.choice import choose_classifier
from inkdigit.classifier import Classifier
from inkdigit.evaluation.report import Measure, Outcome, failing, right_and_wrong, thin
from inkdigit.reader import read
from inkdigit.teaching import learning
from inkdigit.teaching.classifier import TaughtClassifier
from inkdigit.teaching.sets import DEFAULT_NOISE, Example
from inkdigit.training import compose, datasets, doodles
from inkdigit.training.datasets import PenSample

T = TypeVar("T")

DIGITS = "0123456789"
VALIDATION_LETTERS = "bdfkmrAENR"

_DRAWS = 3
"""How many times the examples are drawn afresh, for each writer."""

Hands = dict[str, dict[str, list[PenSample]]]
"""Samples by writer, then by label."""


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    base = choose_classifier("digits", model)
    hands = _by_hand(datasets.pendigits(folder, split))
    yield from _adapting(hands, base, limit, np.random.default_rng(0))
    yield from _harm(hands, base, limit, np.random.default_rng(0))
    yield from _new_symbols(folder, split, base, np.random.default_rng(0))


def teach(samples: Sequence[PenSample], base: Classifier | None = None) -> TaughtClassifier:
    descriptions = learning.finish(learning.study([Example(one.label, one.strokes) for one in samples]))
    return TaughtClassifier([one.label for one in samples], descriptions, base)


def _adapting(hands: Hands, base: Classifier, limit: int | None, rng: Generator) -> Iterator[Measure]:
    """Teach a few of each digit, picked at random, and read the rest of that writer's."""
    before, after, alone = [], [], []
    for hand in hands.values():
        for draw in range(_DRAWS):
            shuffled = [_shuffled(samples, rng) for samples in hand.values()]
            rest = thin([one for samples in shuffled for one in samples[3:]], limit)
            before += _read(rest, base)
            after += _read(rest, teach([one for samples in shuffled for one in samples[:3]], base))
            if draw == 0:
                rest = thin([one for samples in shuffled for one in samples[5:]], limit)
                alone += _read(rest, teach([one for samples in shuffled for one in samples[:5]]))
    yield from right_and_wrong("Own hand, untaught", before)
    yield from right_and_wrong("Own hand, 3 of each digit", after)
    yield from right_and_wrong("Digits as new symbols, 5 each", alone)


def _harm(hands: Hands, base: Classifier, limit: int | None, rng: Generator) -> Iterator[Measure]:
    """Teach one digit, or one drawing of another digit under its label, and read the other nine."""
    names = ("Other digits, untaught", "Other digits, after 3 of one", "Other digits, after a wrong label")
    outcomes: dict[str, list[Outcome]] = {name: [] for name in names}
    for hand in hands.values():
        for digit in _shuffled(list(DIGITS), rng)[:_DRAWS]:
            mistake, *others = _shuffled(
                [one for label in hand if label != digit for one in hand[label]], rng
            )
            lessons = (_shuffled(hand[digit], rng)[:3], [mistake._replace(label=digit)])
            for name, model in zip(names, [base, *(teach(lesson, base) for lesson in lessons)], strict=True):
                outcomes[name] += _read(thin(others, limit), model)
    for name in names:
        yield from right_and_wrong(name, outcomes[name])


def _new_symbols(folder: Path, split: str, base: Classifier, rng: Generator) -> Iterator[Measure]:
    """UJI has two copies of a letter from each writer. No model has seen the reserved letters by anyone."""
    letters = datasets.RESERVED_LETTERS if split == "test" else VALIDATION_LETTERS
    hands = _by_hand(datasets.uji_writers(folder, range(1, 12 if split == "test" else 9)))
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    strangers, scribbles = [], []
    for writer, hand in hands.items():
        for shown in (0, 1):
            examples, rest = ([hand[letter][copy] for letter in letters] for copy in (shown, 1 - shown))
            alone, on_digits = teach(examples), teach(examples, base)
            digits = [hand[digit][shown] for digit in DIGITS]
            outcomes["1 example, same writer"] += _read(rest, alone)
            outcomes["1 example, same writer, on digits"] += _read(rest, on_digits)
            outcomes["Digits beside 1 example of 10 letters"] += _read(digits, on_digits)
            outcomes["Lines of 4, 1 example, same writer"] += _read(_lines(rest, rng), alone)
            untaught = [
                letter for letter in hand if letter.isalpha() and letter.lower() not in letters.lower()
            ]
            strangers += _read([hand[letter][shown] for letter in untaught], alone)

        tested = [one for letter in letters for one in hand[letter]]
        for draw in range(_DRAWS):
            others = _shuffled([hands[other] for other in hands if other != writer], rng)[:5]
            taught = teach([other[letter][rng.integers(2)] for other in others for letter in letters])
            outcomes["5 examples, other writers"] += _read(tested, taught)
            scribbles += _read([PenSample(doodles.doodle(rng), "", "") for _ in range(10)], taught)
            if draw == 0:
                taught.network = learning.finish(learning.train_network(taught, DEFAULT_NOISE))
                outcomes["5 examples, other writers, BP"] += _read(tested, taught)
    for name, found in outcomes.items():
        yield from right_and_wrong(name, found)
    for name, found in (("Untaught letters", strangers), ("Scribbles", scribbles)):
        yield failing(f"{name} read as taught, and ok", found, lambda one: one.reading.status == "ok")


def _lines(samples: Sequence[PenSample], rng: Generator) -> Iterator[PenSample]:
    for _ in range(5):
        chosen = _shuffled(samples, rng)[:4]
        symbols = [compose.on_the_line(one.strokes, rng) for one in chosen]
        line = compose.flatten(compose.in_a_row(symbols, rng.uniform(0, 1 / 3, 3).tolist()))
        yield PenSample(line, "".join(one.label for one in chosen), chosen[0].writer)


def _read(samples: Iterable[PenSample], model: Classifier) -> list[Outcome]:
    return [Outcome(one.strokes, one.label, read(one.strokes, model=model)) for one in samples]


def _by_hand(samples: Iterable[PenSample]) -> Hands:
    hands: Hands = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        hands[sample.writer][sample.label].append(sample)
    return hands


def _shuffled(items: Sequence[T], rng: Generator) -> list[T]:
    return [items[index] for index in rng.permutation(len(items))]
