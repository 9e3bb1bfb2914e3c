"""The recipe for Roman numerals: letters, the numerals I to X as wholes, and marks that are neither."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from inkdigit.glyph import normalise as glyph
from inkdigit.glyph.classifier import MISGROUPED, OTHER
from inkdigit.host.data import datasets
from inkdigit.host.synthesis import compose, hand, paper, styles
from inkdigit.host.synthesis.cells import writing_box
from inkdigit.host.synthesis.doodles import doodle
from inkdigit.host.synthesis.sampling import Sample, Source, drawn, drawn_or_pictured, pick, pictured
from inkdigit.nn.arrays import Array, Strokes

LETTERS = "IVXLCDM"
JOINED = ["II", "III", "IV", "VI", "VII", "VIII", "IX", "IIII"]
"""Numerals that bars or ligatures often make into one piece of ink."""
LABELS = [*LETTERS, *JOINED, OTHER, MISGROUPED]

_UNLIKE_LETTERS = "ABEFKORSWZbfgkopqstwz0234589"


class RomanSamples:
    labels = LABELS

    def __init__(self, folder: Path, split: str) -> None:
        self.scans = datasets.roman_scans(folder, split)
        uji = datasets.uji(folder, split)
        self.letters = [sample for sample in uji if sample.label in LETTERS + LETTERS.lower()]
        self.others = [sample for sample in uji if sample.label in _UNLIKE_LETTERS]

    def real(self) -> list[Source]:
        return [
            Source("scans", 17, len(self.scans), self._scan),
            Source("pens", 1, len(self.letters), self._pen),
        ]

    def synthetic(self) -> list[Source]:
        return [
            Source("letters", 36, 50_000, self._letter),
            Source("joined", 16, 22_000, self._joined),
            Source("print", 2, 3_000, _printed),
            Source("runs", 16, 22_000, self._run),
            Source("parts", 3, 4_000, _part),
            Source("others", 12, 14_000, self._other),
        ]

    def _scan(self, index: int, _: Generator) -> Sample:
        grey, label = self.scans[index]
        left, top, right, bottom = map(int, writing_box(grey) or (0, 0, *grey.shape[::-1]))
        return glyph.from_pixels(1 - grey[top:bottom, left:right] / 255), label

    def _pen(self, index: int, _: Generator) -> Sample:
        strokes, label, _writer = self.letters[index]
        return glyph.from_strokes(strokes), label.upper()

    def _strokes(self, letter: str, rng: Generator) -> Strokes:
        if rng.random() < 0.25:
            strokes = pick([one for one in self.letters if one.label == letter], rng).strokes
            is_plain_l = letter == "l" and np.ptp(hand.unit(strokes)[0][:, 0]) <= 0.3
            if not is_plain_l:  # which, out of context, is an I
                return strokes
        skeletons = styles.ROMAN_CAPITALS if letter.isupper() else styles.ROMAN_SMALL
        strokes = hand.write(pick(skeletons[letter.upper()], rng), rng)
        if letter.islower() and rng.random() < 0.35:
            strokes = _led_in(strokes, rng)
        return _dotted(strokes, rng) if letter == "i" else strokes

    def _letter(self, _: int, rng: Generator) -> Sample:
        letter = pick(LETTERS + "IIVVX", rng)
        small = rng.random() < 0.45
        strokes = hand.reshape(self._strokes(letter.lower() if small else letter, rng), rng)
        if not small and len(strokes) < 3 and letter in "IVX" and rng.random() < 0.2:
            strokes += compose.bars(strokes, rng)
        elif letter not in "ILC" and rng.random() < 0.04:  # a speck, or the dot of the i next door
            strokes = _dotted(strokes, rng)
        return drawn_or_pictured(strokes, rng, drawn_share=0.65), letter

    def _row(self, text: str, rng: Generator, gaps: tuple[float, float]) -> list[Strokes]:
        squeeze = (rng.uniform(0.45, 1.1 - 0.08 * len(text)), 1)
        plain = rng.random() < 0.65
        letters = []
        for letter in text:
            strokes = (
                hand.write("0,0 0,50 0,100", rng) if plain and letter == "I" else self._strokes(letter, rng)
            )
            height = 1.6 if letter in "ild" else rng.uniform(0.85, 1.15)
            letters.append(compose.on_the_line([stroke * squeeze for stroke in strokes], rng, height))
        return compose.in_a_row(letters, rng.uniform(*gaps, len(text) - 1).tolist())

    def _joined(self, _: int, rng: Generator) -> Sample:
        text = pick(JOINED, rng)
        if rng.random() < 0.08:
            return drawn(self._cursive(text, rng), rng), text
        return self._on_paper(text, rng), text

    def _cursive(self, text: str, rng: Generator) -> Strokes:
        """Lower case without lifting the pen, but to cross an x."""
        letters = self._row(text.lower(), rng, (0.1, 0.3))
        joined = np.concatenate([strokes[0] for strokes in letters])
        return hand.reshape([joined, *compose.flatten([strokes[1:] for strokes in letters])], rng)

    def _on_paper(self, text: str, rng: Generator) -> Array:
        small = rng.random() < 0.25
        letters = self._row(text.lower() if small else text, rng, (0.04, 0.45))
        strokes = compose.flatten(letters)
        if not small and rng.random() < 0.45:
            strokes = [stroke for stroke in strokes if np.ptp(stroke[:, 1]) > 0.4]
            strokes += [bar for bar in compose.bars(strokes, rng) if rng.random() < 0.85]
        return pictured(paper.pen_on_paper(hand.reshape(strokes, rng), rng), rng)

    def _run(self, _: int, rng: Generator) -> Sample:
        """Letters that must be read one by one: any that are drawn apart, and pictured ones past X."""
        is_drawn = rng.random() < 0.65
        text = ""
        while len(text) < 2 or (text in JOINED and not is_drawn):
            text = "".join(pick("IIIIIVVXXXLCDM", rng) for _ in range(pick([2, 2, 2, 3, 3, 4], rng)))
        if is_drawn and rng.random() < 0.25:
            text = pick(["II", "II", "III", "VI", "IV"], rng)
        if not is_drawn:
            return self._on_paper(text, rng), MISGROUPED
        letters = self._row(text.lower() if rng.random() < 0.3 else text, rng, (0.0, rng.uniform(0.1, 0.4)))
        end = pick([0, -1], rng)
        if len(letters[end]) > 1 and rng.random() < 0.4:
            letters[end] = [max(letters[end], key=lambda stroke: np.ptp(stroke[:, 1]) * rng.uniform(1, 1.3))]
        return drawn(hand.reshape(compose.flatten(letters), rng), rng), MISGROUPED

    def _other(self, _: int, rng: Generator) -> Sample:
        chance = rng.random()
        if chance < 0.4:
            strokes = doodle(rng)
        elif chance < 0.75:
            strokes = pick(self.others, rng).strokes
        else:
            skeletons = styles.LETTERS | styles.DIGITS
            strokes = hand.write(pick(skeletons[pick("ABEFKRWfkpt0234589", rng)], rng), rng)
        return drawn_or_pictured(strokes, rng), OTHER


def _printed(_: int, rng: Generator) -> Sample:
    label = pick([*LETTERS, *JOINED], rng)
    return pictured(paper.printed(label, rng), rng), label


def _part(_: int, rng: Generator) -> Sample:
    """A leaning stroke of a V or X, the bowl of a D, or most of an M."""
    parts = ["0,0 85,100", "110,0 0,100", "0,0 46,10 66,50 44,92 0,100", "0,0 42,62! 84,0! 84,100"]
    return drawn_or_pictured(hand.write(pick(parts, rng), rng), rng), MISGROUPED


def _led_in(strokes: Strokes, rng: Generator) -> Strokes:
    """Start from low on the left, as in joined-up writing."""
    first = strokes[0]
    foot = np.array([first[:, 0].min() - rng.uniform(0.15, 0.6), rng.uniform(0.5, 1)])
    bend = (foot + first[0]) / 2 + rng.normal(0, 0.07, 2)
    return [np.concatenate([hand.curve(np.array([foot, bend, first[0]])), first]), *strokes[1:]]


def _dotted(stem: Strokes, rng: Generator) -> Strokes:
    """Dot an i; the dot is anything from a tap to a short dash or a ring."""
    stem = hand.unit(stem)
    points = np.concatenate(stem)
    place = points[points[:, 1].argmin()] + (rng.normal(0.15, 0.28), -0.25 - rng.gamma(2, 0.3))
    if rng.random() < 0.15:
        angles = np.linspace(0, 2 * np.pi, 9)
        return [*stem, place + rng.uniform(0.05, 0.16) * np.stack([np.cos(angles), np.sin(angles)], axis=1)]
    return [*stem, place + rng.normal(0, rng.uniform(0, 0.13), (3, 2))]
