"""Measure teaching: of a writer's own digits to the default model, and of letters as new symbols."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from inkdigit.glyph.classifier import Classifier
from inkdigit.host.data import datasets
from inkdigit.host.data.datasets import PenSample
from inkdigit.host.evaluation import lines
from inkdigit.host.evaluation.lines import Hand
from inkdigit.host.evaluation.report import Measure, Outcome, failing, right_and_wrong, thin
from inkdigit.host.synthesis import compose, doodles
from inkdigit.line.classes import DIGITS
from inkdigit.nn.steps import finish
from inkdigit.pipeline.choice import choose_classifier
from inkdigit.reader import read
from inkdigit.teaching import learning
from inkdigit.teaching.classifier import TaughtClassifier
from inkdigit.teaching.sets import DEFAULT_NOISE, Example

T = TypeVar("T")

VALIDATION_LETTERS = "bdfkmrAENR"

_DRAWS = 3
"""How many times the examples are drawn afresh, for each writer."""


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    base = choose_classifier("digits", model)
    hands = lines.hands(datasets.pendigits(folder, split))
    yield from _adapting(hands, base, limit, np.random.default_rng(0))
    yield from _harm(hands, base, limit, np.random.default_rng(0))
    yield from _digits_alone(hands, limit, np.random.default_rng(0))

    # No model has seen the reserved letters by anyone, so every writer can be tested on them.
    letters, writers = (datasets.RESERVED_LETTERS, 11) if split == "test" else (VALIDATION_LETTERS, 8)
    hands = lines.hands(datasets.uji_writers(folder, range(1, writers + 1)))
    yield from _same_writer(hands, letters, base, np.random.default_rng(0))
    yield from _other_writers(hands, letters, np.random.default_rng(0))


def teach(samples: Sequence[PenSample], base: Classifier | None = None) -> TaughtClassifier:
    embeddings = finish(learning.study([Example(one.label, one.strokes) for one in samples]))
    return TaughtClassifier([one.label for one in samples], embeddings, base)


def _adapting(hands: list[Hand], base: Classifier, limit: int | None, rng: Generator) -> Iterator[Measure]:
    """Teach three of each digit, picked at random, and read the rest of that writer's."""
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    for hand in hands:
        for _ in range(_DRAWS):
            examples, rest = draw_examples(hand, 3, rng)
            taught, rest, numbers = (
                teach(examples, base),
                thin(rest, limit),
                thin(_lines(rest, 20, rng), limit),
            )
            outcomes["Own hand, untaught"] += _read(rest, base)
            outcomes["Own hand, 3 of each digit"] += _read(rest, taught)
            outcomes["Own hand in lines of 4, untaught"] += _read(numbers, base)
            outcomes["Own hand in lines of 4, 3 of each"] += _read(numbers, taught)
    return _measures(outcomes)


def _digits_alone(hands: list[Hand], limit: int | None, rng: Generator) -> Iterator[Measure]:
    """Five of each digit as a set of new symbols; then the same without one digit, which is read."""
    outcomes, strangers = [], []
    for hand in hands:
        examples, rest = draw_examples(hand, 5, rng)
        outcomes += _read(thin(rest, limit), teach(examples))
        for digit in DIGITS:
            taught = teach([one for one in examples if one.label != digit])
            strangers += _read(thin(hand[digit][:5], limit), taught)
    yield from right_and_wrong("Digits as new symbols, 5 each", outcomes)
    yield _accepted("An untaught tenth digit", strangers)


def _harm(hands: list[Hand], base: Classifier, limit: int | None, rng: Generator) -> Iterator[Measure]:
    """Teach one digit, or one drawing of another digit under its label, and read the other nine."""
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    for hand in hands:
        for digit in shuffled(DIGITS, rng)[:_DRAWS]:
            mistake, *others = shuffled([one for label in hand if label != digit for one in hand[label]], rng)
            models = {
                "untaught": base,
                "after 3 of one": teach(shuffled(hand[digit], rng)[:3], base),
                "after a wrong label": teach([mistake._replace(label=digit)], base),
            }
            for name, model in models.items():
                outcomes[f"Other digits, {name}"] += _read(thin(others, limit), model)
    return _measures(outcomes)


def _same_writer(hands: list[Hand], letters: str, base: Classifier, rng: Generator) -> Iterator[Measure]:
    """UJI has two copies of a letter from each writer: teach one and read the other."""
    passed_over = (letters + datasets.RESERVED_LETTERS).lower()
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    strangers = []
    for hand, shown in product(hands, (0, 1)):
        examples, rest = ([hand[letter][copy] for letter in letters] for copy in (shown, 1 - shown))
        alone, on_digits = teach(examples), teach(examples, base)
        digits = [hand[digit][shown] for digit in DIGITS]
        outcomes["1 example, same writer"] += _read(rest, alone)
        outcomes["1 example, same writer, on digits"] += _read(rest, on_digits)
        outcomes["Digits beside 1 example of 10 letters"] += _read(digits, on_digits)
        outcomes["Lines of 4, 1 example, same writer"] += _read(_lines(rest, 5, rng), alone)
        untaught = [letter for letter in hand if letter.isalpha() and letter.lower() not in passed_over]
        strangers += _read([hand[letter][shown] for letter in untaught], alone)
    yield from _measures(outcomes)
    yield _accepted("Untaught letters", strangers)


def _other_writers(hands: list[Hand], letters: str, rng: Generator) -> Iterator[Measure]:
    """Teach each letter as five other writers write it."""
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    scribbles = []
    for hand, draw in product(hands, range(_DRAWS)):
        others = shuffled([other for other in hands if other is not hand], rng)[:5]
        taught = teach([other[letter][rng.integers(2)] for other in others for letter in letters])
        tested = [one for letter in letters for one in hand[letter]]
        outcomes["5 examples, other writers"] += _read(tested, taught)
        scribbles += _read([PenSample(doodles.doodle(rng), "", "") for _ in range(10)], taught)
        if draw == 0:
            taught.network = finish(learning.train_network(taught, DEFAULT_NOISE))
            outcomes["5 examples, other writers, BP"] += _read(tested, taught)
    yield from _measures(outcomes)
    yield _accepted("Scribbles", scribbles)


def _measures(outcomes: dict[str, list[Outcome]]) -> Iterator[Measure]:
    for name, found in outcomes.items():
        yield from right_and_wrong(name, found)


def _accepted(name: str, outcomes: list[Outcome]) -> Measure:
    return failing(f"{name} read as taught, and ok", outcomes, lambda one: one.reading.status == "ok")


def draw_examples(hand: Hand, count: int, rng: Generator) -> tuple[Sequence[PenSample], Sequence[PenSample]]:
    """So many samples of each label, and the rest."""
    piles = [shuffled(samples, rng) for samples in hand.values()]
    return [one for pile in piles for one in pile[:count]], [one for pile in piles for one in pile[count:]]


def _lines(samples: Sequence[PenSample], count: int, rng: Generator) -> list[PenSample]:
    made = []
    for _ in range(count):
        chosen = shuffled(samples, rng)[:4]
        symbols = [compose.on_the_line(one.strokes, rng) for one in chosen]
        line = compose.flatten(compose.in_a_row(symbols, rng.uniform(0, 1 / 3, 3).tolist()))
        made.append(PenSample(line, "".join(one.label for one in chosen), chosen[0].writer))
    return made


def _read(samples: Iterable[PenSample], model: Classifier) -> list[Outcome]:
    return [Outcome(one.strokes, one.label, read(one.strokes, model=model)) for one in samples]


def shuffled(items: Sequence[T], rng: Generator) -> list[T]:
    return [items[index] for index in rng.permutation(len(items))]
