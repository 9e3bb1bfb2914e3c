"""The recipe for digits: real and synthetic, drawn and pictured, with marks that are no digit."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from inkdigit.glyph import normalise as glyph
from inkdigit.glyph.classifier import MISGROUPED, OTHER
from inkdigit.host.data import datasets
from inkdigit.host.synthesis import compose, hand, paper, styles
from inkdigit.host.synthesis.doodles import doodle
from inkdigit.host.synthesis.sampling import Sample, Source, drawn, drawn_or_pictured, pick, pictured
from inkdigit.nn.arrays import Array, Strokes

LABELS = [*"0123456789", OTHER, MISGROUPED]
UNLIKE_DIGITS = "ACEFHKLMNRVWXcdfkmnprtuvwx"
"""Letters to reject. The rest (O, l, S, Z, b, g, q and so on) are ways in which people do write digits."""

_LETTER_SKELETONS = [
    *(skeleton for skeletons in styles.LETTERS.values() for skeleton in skeletons),
    *(skeleton for letter in "VXLCM" for skeleton in styles.ROMAN_CAPITALS[letter][:3]),
    *(skeleton for letter in "VXDM" for skeleton in styles.ROMAN_SMALL[letter][:2]),
]
# Matrices that turn these digits into something that is no digit: quarter turns, a mirror, a half turn.
_SPOILERS = [
    ([[0, 1], [-1, 0]], "3457"),
    ([[0, -1], [1, 0]], "235"),
    ([[-1, 0], [0, 1]], "367"),
    ([[-1, 0], [0, -1]], "37"),
]


class DigitSamples:
    labels = LABELS

    def __init__(self, folder: Path, split: str) -> None:
        self.mnist = datasets.mnist(folder, split)
        self.usps = datasets.usps(folder, split)
        self.pens = datasets.pen_digits(folder, split)
        self.uji_digits = [sample for sample in self.pens if sample.writer.startswith("uji")]
        self.letters = [sample for sample in datasets.uji(folder, split) if sample.label in UNLIKE_DIGITS]

    def real(self) -> list[Source]:
        """The data sets as they are."""
        return [
            Source("mnist", 44, len(self.mnist.ink), lambda index, _: _scanned(self.mnist, index)),
            Source("usps", 3, len(self.usps.ink), lambda index, _: _scanned(self.usps, index)),
            Source("pens", 2, len(self.pens), self._pen),
        ]

    def synthetic(self) -> list[Source]:
        return [
            Source("varied pens", 14, 60_000, lambda _, rng: _rendered(*self._real_strokes(rng), rng)),
            Source("styles", 15, 70_000, lambda _, rng: _rendered(*_styled_strokes(rng), rng)),
            Source("damaged scans", 2, 15_000, self._damaged),
            Source("cut digits", 3, 14_000, self._cut),
            Source("print", 1.5, 6_000, _printed),
            Source("letters", 4, 18_000, self._letter),
            Source("doodles", 2.5, 15_000, lambda _, rng: _rendered(doodle(rng), OTHER, rng)),
            Source("turned digits", 1.3, 10_000, self._turned),
            Source("pairs", 8, 45_000, self._pair),
            Source("parts", 2, 12_000, self._part),
        ]

    def _pen(self, index: int, _: Generator) -> Sample:
        return glyph.from_strokes(self.pens[index].strokes), self.pens[index].label

    def _real_strokes(self, rng: Generator) -> tuple[Strokes, str]:
        sample = pick(self.uji_digits if rng.random() < 0.08 else self.pens, rng)
        return sample.strokes, sample.label

    def _strokes(self, rng: Generator) -> tuple[Strokes, str]:
        return self._real_strokes(rng) if rng.random() < 0.5 else _styled_strokes(rng)

    def _damaged(self, _: int, rng: Generator) -> Sample:
        index = rng.integers(len(self.mnist.ink))
        return glyph.from_pixels(paper.damage(self.mnist.ink[index], rng)), str(self.mnist.digits[index])

    def _cut(self, _: int, rng: Generator) -> Sample:
        """A digit cut from a touching neighbour: a little off is still the digit, far off is not."""
        strokes, label = self._strokes(rng)
        ink, neighbour = (
            paper.pen_on_paper(hand.reshape(one, rng), rng) for one in (strokes, self._strokes(rng)[0])
        )
        side = pick([1, -1], rng)  # mirrored and back, to put the neighbour on the left
        both = paper.side_by_side(ink[:, ::side], neighbour[:, ::side], int(rng.integers(-6, 0)))
        width = int(ink.any(axis=0).sum())
        if rng.random() < 0.25 and both.shape[1] > width + 18:
            return glyph.from_pixels(both[:, : width + rng.integers(15, 26)][:, ::side]), MISGROUPED
        kept = max(width + rng.integers(-4, 4), min(width, 20))
        return glyph.from_pixels(both[:, :kept][:, ::side]), label

    def _letter(self, _: int, rng: Generator) -> Sample:
        chance = rng.random()
        if chance < 0.06:
            return pictured(paper.printed(pick(UNLIKE_DIGITS + "#%&+=?@", rng), rng), rng), OTHER
        real = chance < 0.6
        strokes = pick(self.letters, rng).strokes if real else hand.write(pick(_LETTER_SKELETONS, rng), rng)
        return _rendered(strokes, OTHER, rng)

    def _turned(self, _: int, rng: Generator) -> Sample:
        matrix, digits = pick(_SPOILERS, rng)
        strokes, label = self._strokes(rng)
        while label not in digits:
            strokes, label = self._strokes(rng)
        return _rendered([stroke @ np.array(matrix) for stroke in strokes], OTHER, rng)

    def _pair(self, _: int, rng: Generator) -> Sample:
        """Two neighbours, or a digit with a stroke of its neighbour or a sign or comma."""
        if rng.random() < 0.25:
            left, right = (self.mnist.ink[rng.integers(len(self.mnist.ink))] for _ in range(2))
            return glyph.from_pixels(paper.side_by_side(left, right, int(rng.integers(-4, 2)))), MISGROUPED
        symbols = []
        for _ in range(3 if rng.random() < 0.06 else 2):
            stem = rng.random() < 0.2  # a 1 beside a digit is the pair most like a single digit
            strokes = hand.write(pick(styles.DIGITS["1"], rng), rng) if stem else self._strokes(rng)[0]
            strokes = compose.on_the_line(hand.reshape(strokes, rng), rng)
            if len(strokes) > 1 and rng.random() < 0.3:
                strokes = [max(strokes, key=lambda stroke: np.ptp(stroke[:, 1]))]
            symbols.append(strokes)
        if rng.random() < 0.1:
            symbols[0] = [
                np.array([[0, 0], [rng.uniform(0.3, 0.7), rng.normal(0, 0.04)]]) + rng.uniform(0.4, 0.6)
            ]
        is_drawn = rng.random() < 0.5
        if is_drawn and rng.random() < 0.1:
            comma = np.array([[0, 0], [rng.uniform(-0.15, 0.02), rng.uniform(0.2, 0.4)]])
            symbols[rng.integers(2)] = [comma + rng.uniform(0.85, 1)]
        gaps = rng.uniform(-0.1, 0.25 if is_drawn else 0.12, len(symbols) - 1).tolist()
        strokes = compose.flatten(compose.in_a_row(symbols, gaps))
        if is_drawn:
            return drawn(strokes, rng), MISGROUPED
        return pictured(paper.pen_on_paper(strokes, rng), rng), MISGROUPED

    def _part(self, _: int, rng: Generator) -> Sample:
        """One side of a digit, unless that side is a stem, which would be a good 1."""
        while True:
            strokes, label = self._strokes(rng)
            if (
                label == "4"
                and len(strokes) == 2
                and np.ptp(strokes[0][:, 0]) > 0.5 * np.ptp(strokes[0][:, 1])
            ):
                return _rendered(strokes[:1], MISGROUPED, rng)
            if label in "1378":
                continue
            ink = paper.trim(paper.pen_on_paper(hand.reshape(strokes, rng), rng))
            kept = int(ink.shape[1] * rng.uniform(0.3, 0.55))
            part = ink[:, : kept + 1] if rng.random() < 0.5 else ink[:, -kept - 1 :]
            if not _is_stem(part):
                return glyph.from_pixels(part), MISGROUPED


def _scanned(images: datasets.Images, index: int) -> Sample:
    return glyph.from_pixels(images.ink[index]), str(images.digits[index])


def _styled_strokes(rng: Generator) -> tuple[Strokes, str]:
    label = pick("01234567891479", rng)  # 1, 4, 7 and 9 vary the most between countries
    return hand.write(pick(styles.DIGITS[label], rng), rng), label


def _rendered(strokes: Strokes, label: str, rng: Generator) -> Sample:
    return drawn_or_pictured(strokes, rng), label


def _printed(_: int, rng: Generator) -> Sample:
    label = str(rng.integers(10))
    return pictured(paper.printed(label, rng), rng), label


def _is_stem(ink: Array) -> bool:
    rows, columns = np.nonzero(ink >= 0.5 * ink.max())
    if np.ptp(rows) < 3:
        return False
    off_line = columns - np.polyval(np.polyfit(rows, columns, 1), rows)
    return bool(off_line.std() < 0.075 * np.ptp(rows))
