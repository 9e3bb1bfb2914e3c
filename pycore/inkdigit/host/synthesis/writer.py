"""A simulated writer, who sets real and synthesised symbols on a line in one style."""

import re

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import compose, hand, styles
from inkdigit.host.synthesis.marks import Mark, extent, turning
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.host.synthesis.stock import Stock, typeset
from inkdigit.line.classes import FRACTION, OTHER
from inkdigit.nn.arrays import Array, Strokes

_TOKEN = re.compile(r"\{(.*?)\|(.*?)\}|\^(\d+)|(.)")
_OPERATORS = "+-×÷=<>"
# The least and greatest height of each sign, and the level of its middle.
_PLACES = {
    "-": (0.06, 0.3, 0.55),
    "+": (0.4, 0.95, 0.55),
    "×": (0.35, 0.85, 0.58),
    "÷": (0.5, 1.1, 0.52),
    "=": (0.12, 0.48, 0.56),
    "<": (0.5, 0.95, 0.53),
    ">": (0.5, 0.95, 0.53),
    "(": (1.0, 1.55, 0.53),
    ")": (1.0, 1.55, 0.53),
    ",": (0.2, 0.7, 1.06),
    "$": (1.05, 1.5, 0.5),
}
_X_HEIGHT, _DESCENDING = "acemnorsuvwxz", "gpqy"


class Writer:
    """`source` is "pen" for strokes, "scan" for scanned digits among them, or "print"."""

    def __init__(self, stock: Stock, rng: Generator, source: str = "pen") -> None:
        self.stock, self.rng, self.source = stock, rng, source
        self._person = pick(stock.writers, rng) if rng.random() < 0.55 else ""
        self._font = pick(stock.fonts, rng)
        self._skeletons = weighted(rng, {0.0: 4.5, 0.35: 3.5, 1.0: 1.6})  # the share of digits from `styles`
        self._care = 0.15 if source == "print" else rng.uniform(0.4, 1.6)
        self._width = rng.lognormal(0, 0.1 if source == "print" else pick([0.2, 0.2, 0.32], rng))
        tight, usual, wide = rng.uniform(-0.1, 0.1), rng.uniform(0.08, 0.45), rng.uniform(0.45, 1.2)
        self._gap = weighted(rng, {abs(tight) + 0.05 if source == "print" else tight: 3, usual: 6, wide: 0.8})
        self._operator_gap = rng.uniform(0.05, 0.8)
        self._zeros = rng.uniform(0.38, 0.8) if rng.random() < 0.16 and source != "print" else 1.0
        self._zero_level = pick([1.0, 1.0, 0.5, 0.25], rng)
        self._cents = rng.uniform(0.42, 0.8) if rng.random() < 0.1 else 1.0
        self._joins = weighted(rng, {0.0: 9, 0.35: 0.7, 0.9: 0.4}) if source == "pen" else 0.0
        self._leans = rng.random() < (
            0.6 if self._person and not self._skeletons and source == "pen" else 0.15
        )
        self._taper = rng.normal(-0.03, 0.06) if rng.random() < 0.25 and source != "print" else 0.0
        self._slashes_zeros, self._bars_sevens = rng.random() < 0.06, rng.random() < 0.2

    def line(self, text: str) -> list[Mark]:
        """Write a text of `texts`, from x = 0."""
        groups, size = [], 1.0
        for above, below, power, character in _TOKEN.findall(text):
            if above:
                groups.append(self._fraction(above, below))
            elif power:
                groups.append(self._power(power))
            else:
                mark = self.symbol(character)
                height = size * max(1 + self._taper * min(len(groups), 6), 0.55)
                groups.append([mark.moved(height, y=1 - height) if character.isdigit() else mark])
                size = self._cents if character in ".," else size if character.isdigit() else 1.0
        if re.fullmatch(r"\d\d?/\d\d?", text) and self.rng.random() < 0.4:  # as in ¾
            small, slash = self.rng.uniform(0.5, 0.85), text.index("/")
            for place, [mark] in enumerate(groups):
                groups[place] = [
                    mark if place == slash else mark.moved(small, y=-0.15 if place < slash else 1.2 - small)
                ]
            return self.row(groups, gap=self.rng.uniform(-0.35, 0.1))
        return self.row(groups)

    def numeral(self, text: str) -> list[Mark]:
        """Write a Roman numeral in capitals or lower case."""
        rng, small = self.rng, self.rng.random() < 0.45
        plain, x_height = rng.random() < 0.5, rng.uniform(0.45, 0.75)
        marks = self.row([[self._roman(letter, small, plain, x_height)] for letter in text], joined=small)
        if not small and rng.random() < (0.3 if plain else 0.03):
            bars = compose.bars([stroke for mark in marks for stroke in mark.strokes], rng)
            marks += [Mark("", [bar]) for bar in bars if rng.random() < 0.9]
        return marks

    def letters(self, text: str) -> list[Mark]:
        """Write letters, or signs that no number has, as what is no number."""
        return self.row([[self._letter(character)] for character in text], gap=self.rng.uniform(0.02, 0.2))

    def row(self, groups: list[list[Mark]], gap: float | None = None, joined: bool = False) -> list[Mark]:
        """Set groups of marks side by side."""
        rng, marks, reached = self.rng, list[Mark](), 0.0
        for group in groups:
            box, label, before = extent(group), group[0].label, marks[-1].label if marks else ""
            space = (self._gap if gap is None else gap) + rng.normal(0, 0.055 * self._care)
            if {label, before} & {*_OPERATORS, FRACTION}:
                space = max(space, 0) + self._operator_gap * rng.uniform(0.3, 1.3)
                space = rng.uniform(-0.22, 0.1) if rng.random() < (0.2 if before == "-" else 0.1) else space
            elif "/" in (label, before):
                space -= rng.uniform(-0.2, 0.25)
            elif label == "^":
                space = rng.uniform(-0.08, 0.2) + rng.exponential(0.12)
            elif {label, before} & {".", ",", ":"}:
                space = max(space * rng.uniform(0.5, 1.1), rng.uniform(-0.03, 0.15))
                overlap = rng.uniform(0.03, 0.22 if "," in (label, before) else 0.1)  # a point would vanish
                space += weighted(rng, {0.0: 8, -overlap: 1.2, rng.uniform(0.1, 0.5): 1})
            elif label == before == "0" and self._zeros < 1:
                space *= rng.uniform(-0.3, 1)
            elif min(box.width, marks[-1].box.width if marks else 1) < 0.3:
                space = max(space, rng.uniform(0.07, 0.25))  # or a stem would vanish in its neighbour
            placed = [mark.moved(1, reached + space - box.left) for mark in group]
            reached += space + box.width
            if (
                label == "5" and len(group[0].strokes) == 2 and rng.random() < 0.5
            ):  # the next goes under its bar
                reached -= box.right - group[0].strokes[0][:, 0].max()
            joins = self._joins * (3 if joined or before == label == "0" else 1)
            if before.isalnum() and label.isalnum() and space < 0.5 and rng.random() < joins:
                marks.append(self._ligature(marks[-1], placed[0]))
            marks += placed
        return marks

    def symbol(self, character: str) -> Mark:
        """One digit or sign, at its place on the line."""
        rng = self.rng
        if self.source == "print" and (printed := typeset(character, self._font)):
            return printed.moved(np.array([self._width, 1]))
        if character == "." and rng.random() < 0.07:  # dragged, but far shorter and lower than a minus
            dash = np.array([[0, 0], [rng.uniform(0.08, 0.2), rng.normal(0.02, 0.04)]])
            return Mark(".", [dash + np.array((0, rng.uniform(0.75, 1.05)))])
        if character in ".:":
            level = rng.normal(0.92, 0.08) if rng.random() < 0.85 else rng.uniform(0.4, 0.8)
            levels = [level] if character == "." else [rng.uniform(0.15, 0.45), rng.uniform(0.7, 0.98)]
            return Mark(character, [self.dot() + np.array([rng.normal(0, 0.03), level]) for level in levels])
        if character == "/":
            height, lean = 1.05 + 0.9 * rng.random() ** 1.3, 0.26 + 0.6 * rng.random() ** 1.5
            lean -= 0.18 * (height > 1.3 and rng.random() < 0.4)  # a tall one need hardly lean
            lean += 0.2 * (height < 1.15)
            path = np.array([[lean, -0.5], [lean / 2 + rng.normal(0, 0.02), 0], [0, 0.5]]) * height
            return Mark(
                "/", [hand.curve(path)[:: pick([1, 1, -1], rng)] + np.array((0, rng.normal(0.55, 0.08)))]
            )
        if character.isdigit():
            return self._digit(character)
        least, most, level = _PLACES.get(character, (0.85, 1.2, 0.5))
        real = None if character in ",-" or rng.random() < 0.4 else self._real(character.replace("×", "x"))
        mark = self._varied(
            Mark(character, real or hand.unit(hand.write(pick(styles.SIGNS[character], rng), rng)))
        )
        if character in _OPERATORS:
            mark = mark.moved(np.array([rng.lognormal(0.5 * (character == "=") * rng.random(), 0.25), 1]))
        box, height = mark.box, rng.uniform(least, most)
        height = min(height, 1.3 / max(box.width, 0.01))
        return mark.moved(
            height,
            y=level - box.y * height + rng.normal(0.02, 0.11 if character in _OPERATORS + "," else 0.07),
        )

    def dot(self) -> Array:
        """Anything from a tap to a tick or a tiny ring, around the origin."""
        rng = self.rng
        if rng.random() < 0.18:
            angles = np.linspace(0, rng.uniform(6, 12), 12)
            ring: Array = np.stack([np.cos(angles), np.sin(angles)], axis=1) * rng.uniform(0.02, 0.1)
            return ring
        if rng.random() < 0.22:
            tick: Array = np.array([[0, -1], [rng.normal(0, 0.5), 1]]) * rng.uniform(0.03, 0.09)
            tick = tick @ turning(rng.uniform(0, np.pi) * (rng.random() < 0.4))
            return tick
        return rng.normal(0, rng.uniform(0, 0.04), (pick([1, 2, 3], rng), 2))

    def _digit(self, digit: str) -> Mark:
        rng = self.rng
        if self.source == "scan":
            mark = self.stock.scan(digit, rng, is_upright=digit == "1" and not self._leans)
        else:
            real = self._real(digit) if rng.random() >= self._skeletons else None
            strokes = real or hand.unit(hand.write(pick(styles.DIGITS[digit], rng), rng))
            mark = Mark(digit, strokes)
            if digit == "0" and self._slashes_zeros and len(strokes) == 1:
                reach = rng.uniform(0.35, 0.65) * np.array([mark.box.width * rng.uniform(0.7, 1.2), -1])
                strokes = [*strokes, np.array([reach, -reach]) + np.array((mark.box.x, 0.5))]
            elif (
                digit == "1" and len(strokes) == 1 and not self._leans
            ):  # or it would be a slash among the rest
                (x, y), line = (
                    (strokes[0][-1] - strokes[0][0]).tolist(),
                    np.abs(np.diff(strokes[0][:, 1])).sum(),
                )
                if abs(y) > 0.7 * line > 0:
                    strokes = [strokes[0] @ np.array([[1, 0], [rng.normal(0, 0.07) - x / y, 1]])]
            elif digit == "7" and self._bars_sevens and len(strokes) == 1:
                stem = strokes[0][np.abs(strokes[0][:, 1] - 0.55).argmin()]
                strokes = [*strokes, stem + np.array([[-0.25, 0], [0.25, 0]]) + rng.normal(0, 0.04, (2, 2))]
            elif digit == "5" and len(strokes) == 2 and rng.random() < 0.3:  # the bar flies off
                left = strokes[1][:, 0].min()
                strokes = [
                    strokes[0],
                    (strokes[1] - (left, 0)) * (rng.uniform(1, 1.8), 1)
                    + (left + rng.uniform(0, 0.15), rng.uniform(-0.1, 0.03)),
                ]
            mark = mark._replace(strokes=strokes)
        height = rng.lognormal(0, 0.085 * self._care)
        top = (1 - height) * 0.7 + rng.normal(0, 0.04 * self._care)
        if digit == "0" and self._zeros < 1:
            height *= self._zeros
            top += (1 - self._zeros) * self._zero_level
            mark = mark.moved(np.array([self._zeros ** -rng.random(), 1]))  # lower, but not always narrower
        elif digit in "34579" and rng.random() < 0.06:
            height *= rng.uniform(1.15, 1.45)  # a tail below the line
        return self._varied(mark).moved(height, y=top)

    def _roman(self, letter: str, small: bool, plain: bool, x_height: float) -> Mark:
        rng, character = self.rng, letter.lower() if small else letter
        if self.source == "print" and (printed := typeset(character, self._font)):
            return printed._replace(label=letter)
        strokes = self._real(character) if rng.random() < 0.8 else None
        height = rng.lognormal(0, 0.07 * self._care) * (x_height if character in "vxcm" else 1)
        if character == "I" and plain:
            strokes = hand.write("0,0 0,50 0,100", rng)
        elif strokes is None:
            strokes = hand.unit(
                hand.write(pick((styles.ROMAN_SMALL if small else styles.ROMAN_CAPITALS)[letter], rng), rng)
            )
            if character == "i":
                strokes = hand.unit(
                    [*strokes, self.dot() + np.array([rng.normal(0.1, 0.15), -rng.uniform(0.3, 0.9)])]
                )
        if character == "i":
            height *= x_height if len(strokes) == 1 else min(x_height * rng.uniform(1.3, 1.8), 1.1)
        return self._varied(Mark(letter, strokes)).moved(height, y=1 - height + rng.normal(0, 0.03))

    def _letter(self, character: str) -> Mark:
        shape = pick("gq9", self.rng) if character == "g" else character  # only its place tells it from a 9
        strokes = None if self.source == "print" else self._real(shape)
        if strokes is None:  # a reserved letter has no strokes to train on
            printed = typeset(character, self._font) or typeset(character, self.stock.fonts[0])
            assert printed
            return printed._replace(label=OTHER)
        height = self.rng.uniform(0.5, 0.72) if character in _X_HEIGHT else self.rng.uniform(0.9, 1.15)
        top = self.rng.uniform(0.3, 0.6) if character in _DESCENDING else 1 - height
        return self._varied(Mark(OTHER, strokes)).moved(height, y=top)

    def _real(self, character: str) -> Strokes | None:
        return self.stock.shape(character, self._person, self.rng)

    def _varied(self, mark: Mark) -> Mark:
        """Bent, turned and widened a little, and as high as before."""
        rng = self.rng
        turn, slant, widen = rng.normal(0, (0.04 * self._care, 0.06 * self._care, 0.12))
        matrix = np.array([[self._width * np.exp(widen), turn], [slant - turn, 1]])
        if mark.image is not None:
            return mark.mapped(matrix)
        strokes = [stroke @ matrix for stroke in hand.bend(mark.strokes, 0.024 * self._care, rng)]
        return mark._replace(
            strokes=[hand.add_hooks(stroke, rng) for stroke in strokes] if mark.label.isalnum() else strokes
        )

    def _ligature(self, before: Mark, after: Mark) -> Mark:
        """The pen is not lifted between two symbols."""
        start, end = before.strokes[-1 if before.label.isdigit() else 0][-1], after.strokes[0][0]
        return Mark("", [hand.curve(np.array([start, (start + end) / 2 + self.rng.normal(0, 0.05, 2), end]))])

    def _power(self, digits: str) -> list[Mark]:
        size = self.rng.uniform(0.4, 0.85)
        foot = self.rng.uniform(-0.4, 0.58 if size < 0.62 else 0.33)
        marks = self.row([[self.symbol(digit)] for digit in digits], gap=min(self._gap, 0.3))
        marks = [mark.moved(size, y=foot - size) for mark in marks]
        return [Mark("^", [np.array([[marks[0].box.left, foot]])]), *marks]

    def _fraction(self, above: str, below: str) -> list[Mark]:
        rng, size, level = self.rng, self.rng.uniform(0.55, 1.05), self.rng.normal(0.53, 0.08)
        parts, widths = [], []
        for text, side in ((above, -1), (below, 1)):
            marks = self.row([[self.symbol(character)] for character in text], gap=min(self._gap, 0.3))
            box = extent(marks)
            y = level + side * (rng.uniform(0.02, 0.4) + box.height * size / 2) - box.y * size
            x = rng.normal(0, 0.1) - box.x * size
            parts += [mark.moved(size, x, y)._replace(part=side) for mark in marks]
            widths.append(box.width * size)
        reach = max(max(widths) / 2 + rng.uniform(-0.05, 0.4), 0.25)
        bar = hand.curve(np.array([[-reach, 0], [0, rng.normal(0, 0.025)], [reach, 0]])) @ turning(
            rng.normal(-0.02, 0.06)
        )
        return [Mark(FRACTION, [bar + np.array((0, level))]), *parts]
