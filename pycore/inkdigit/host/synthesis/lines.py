"""The recipe for a line: numbers, sums and numerals; what people do to them; and what is no number."""

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import doodles, hand, texts
from inkdigit.host.synthesis.marks import Mark, extent, turning
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.host.synthesis.stock import typeset
from inkdigit.host.synthesis.writer import Writer
from inkdigit.line.classes import OTHER, STRUCK

KINDS = {
    "number": 48,
    "everyday": 14,
    "arithmetic": 10,
    "roman": 21,
    "word": 3,
    "doodle": 4.5,
    "letter": 3,
    "icon": 0.8,
    "unit": 4,
    "struck": 5.5,
    "spoilt": 3,
}
_UNLIKE_NUMBERS = "ABEFHKNRWfknprtw!?#&@*[]{}"
_ICONS = "●■◆▲▼►◄★☆✓✔☐☑☒☺☹☎✉✎⚙⚠♥♠♣♦➔→←↑↓↻◉◎⊕⊗ⓘ©®☀☁⌂♪"
_OVERWRITTEN = "02 04 07 12 13 15 23 24 25 26 27 29 34 37 45 46 47 48 57 67"
_UNITS = "g g g g g g kg kg k p ft st nd rd yr pt oz ! ! ?"
# Matrices that make of these digits something that is no digit: quarter turns, a mirror and a half turn.
_SPOILERS = [
    (turning(np.pi / 2), "2345789"),
    (turning(-np.pi / 2), "2345689"),
    (np.diag([-1.0, 1]), "2345679"),
    (-np.eye(2), "347"),
]


def write(kind: str, writer: Writer) -> list[Mark]:
    """One level line of a kind in `KINDS`, slanted, and now and then underlined or ringed."""
    rng = writer.rng
    marks = _WAYS[kind](writer, rng)
    if (
        kind in ("number", "everyday", "arithmetic")
        and len(marks[0].label) == 1
        and marks[-1].label.isdigit()
    ):
        marks += _adornment(marks, writer)
    slant = weighted(rng, {rng.normal(-0.05, 0.16): 7, rng.uniform(-0.65, -0.2): 1})
    slant = rng.normal(0, 0.03) if writer.source == "print" else slant
    return [mark.mapped(np.array([[1, 0], [slant, 1]])) for mark in marks]


def _word(writer: Writer, rng: Generator) -> list[Mark]:
    if writer.source == "print":
        return writer.letters(texts.word(rng))
    if rng.random() < 0.6:
        strokes = pick(writer.stock.words, rng).strokes
        box = Mark(OTHER, strokes).box
        return [Mark(OTHER, strokes).moved(1.3 / max(box.height, 1), y=-1.3 * box.top / max(box.height, 1))]
    return writer.letters(texts.word(rng).translate(str.maketrans("aehGJPQTUYcdilmv", "unkBKRFFNWrfrtnw")))


def _doodle(writer: Writer, rng: Generator) -> list[Mark]:
    kind = weighted(rng, {"real": 7, "made": 2.5, "wave": 0.7})
    if kind == "wave":
        x = np.linspace(0, 1, 80)
        swing = np.sin(2 * np.pi * x * rng.uniform(2.4, 7) + rng.uniform(0, 7)) * rng.uniform(0.03, 0.25)
        strokes = [np.stack([x, swing + rng.normal(0, 0.03) * np.sin(5 * x)], axis=1)]
    else:
        strokes = (
            min((pick(writer.stock.doodles, rng).strokes for _ in range(pick([1, 4], rng))), key=len)
            if kind == "real"
            else doodles.doodle(rng)
        )
        if kind == "made" and sum(map(len, strokes)) < 16:  # too plain: it may be a sign
            return _doodle(writer, rng)
    return [Mark(OTHER, hand.unit(strokes)).moved(np.array([pick([1, -1], rng) * rng.lognormal(0, 0.2), 1]))]


def _icon(writer: Writer, rng: Generator) -> list[Mark]:
    """As printed in tables and on screens. A pen cannot make one, so it doodles."""
    if writer.source == "pen":
        return _doodle(writer, rng)
    icon = typeset(pick(_ICONS, rng), writer.stock.fonts[0])
    return [icon.moved(1 / icon.box.height)._replace(label=OTHER)] if icon else _icon(writer, rng)


def _unit(writer: Writer, rng: Generator) -> list[Mark]:
    number = writer.line(texts.digits(rng, int(rng.integers(1, 4))))
    if rng.random() < 0.7:
        return writer.row([number, writer.letters(pick(_UNITS.split(), rng))])
    after = [writer.line(texts.digits(rng, 2))] if rng.random() < 0.5 else []
    return writer.row([number, writer.letters(pick(_UNLIKE_NUMBERS, rng)), *after][pick([0, 1], rng) :])


def _struck(writer: Writer, rng: Generator) -> list[Mark]:
    """Crossed out, often beside what replaces it."""
    text = texts.digits(rng, pick([1, 1, 1, 1, 2, 2, 3, 4], rng))
    marks = writer.line(text)
    box, way = (
        extent(marks),
        weighted(rng, {"level": 4, "aslant": 4.5, "cross": 1.5, "twice": 1, "scribble": 2.5}),
    )
    if (text, way) in (
        ("7", "level"),
        ("1", "level"),
        ("0", "aslant"),
        ("1", "aslant"),
    ):  # as people write them
        way = "scribble"
    if way == "scribble":
        count = int(rng.integers(5, 14))
        zigzag = np.stack([np.linspace(0, 1, count), np.arange(count) % 2], axis=1)
        paths = [zigzag[:, :: pick([1, -1], rng)]]
    else:
        inset = rng.uniform(-0.05, 0.25)
        levels: dict[str, list[tuple[float, ...]]] = {
            "level": [(rng.uniform(0.35, 0.68),) * 2],
            "aslant": [pick([(1 - inset, inset), (1 - inset, inset), (inset, 1 - inset)], rng)],
            "cross": [(1, 0), (0, 1)],
        }
        paths = [np.array([[0, a], [1, b]], float) for a, b in levels.get(way, [(0.4, 0.4), (0.62, 0.62)])]
    reach = rng.uniform(0.06, 0.4)
    size, corner = np.array([box.width + 2 * reach, box.height]), np.array([box.left - reach, box.top])
    strike = Mark(STRUCK, [path * size + corner + rng.normal(0, 0.07, path.shape) for path in paths])
    return _among_digits([strike, *(mark._replace(label=STRUCK) for mark in marks)], writer, 0.25)


def _spoilt(writer: Writer, rng: Generator) -> list[Mark]:
    """A digit that is turned, mirrored, or written over another."""
    if rng.random() < 0.16:  # two lines, which must not pass for a fraction or an 8
        more = pick([0, 0, 1, 2], rng)
        upper, lower = (
            writer.line(texts.digits(rng, 1 + more)),
            writer.line(pick("2345679", rng) + texts.digits(rng, more)),
        )
        x, y = rng.normal(0, 0.15), rng.uniform(1, 1.4)
        return [mark._replace(label=OTHER) for mark in (*upper, *(mark.moved(1, x, y) for mark in lower))]
    if rng.random() < 0.3:
        pair = [writer.symbol(digit) for digit in pick(_OVERWRITTEN.split(), rng)]
        return _among_digits(
            [mark.moved(1, rng.normal(0, 0.06) - mark.box.x)._replace(label=STRUCK) for mark in pair],
            writer,
            0.6,
        )
    matrix, digits = pick(_SPOILERS, rng)
    digit = pick(digits, rng)
    if digit in "25" and matrix[0, 0] == -1 and (writer.source != "pen" or rng.random() < 0.6):
        digit = "3"  # a mirrored 2 is much like a 5
    mark = writer.symbol(digit).mapped(matrix)
    return _among_digits(
        [mark.moved(1, y=0.5 - mark.box.y)._replace(label=OTHER)], writer, 1 if digit == "7" else 0.6
    )


def _among_digits(marks: list[Mark], writer: Writer, chance: float) -> list[Mark]:
    rng = writer.rng
    if rng.random() > chance:
        return marks
    groups = [[writer.symbol(digit)] for digit in texts.digits(rng, int(rng.integers(1, 4)))]
    groups.insert(int(rng.integers(len(groups) + 1)), marks)
    return writer.row(groups)


def _adornment(marks: list[Mark], writer: Writer) -> list[Mark]:
    """An underline, a ring, a box or a stray tap; usually nothing."""
    rng, box = writer.rng, extent(marks)
    kind = weighted(rng, {"": 88, "underline": 4, "overline": 0.5, "ring": 3, "box": 1, "tap": 3})
    if kind.endswith("line"):
        level = box.bottom + rng.uniform(0, 0.35) if kind == "underline" else box.top - rng.uniform(0.15, 0.4)
        ends = np.linspace(box.left - rng.uniform(0.1, 0.6), box.right + rng.uniform(0.1, 0.6), 3)
        rule = hand.curve(np.stack([ends, level + rng.normal(0, 0.04, 3)], axis=1))
        return [
            Mark(
                "",
                [rule, rule + np.array((0, 0.15))] if kind == "underline" and rng.random() < 0.25 else [rule],
            )
        ]
    if kind == "tap":
        return [
            Mark("", [np.array([[rng.uniform(box.left - 0.4, box.right + 0.4), rng.uniform(-0.45, 0.15)]])])
        ]
    if not kind or len(marks) > 5:
        return []
    angles = rng.uniform(0, 7) + pick([1, -1], rng) * np.linspace(0, rng.uniform(6, 7), 48)
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    circle = circle / np.abs(circle).max(axis=1, keepdims=True) if kind == "box" else circle * 1.2
    radii = np.array([box.width, box.height]) / 2 + rng.uniform(0.1, 0.35, 2)
    return [Mark("", [circle * radii * (1 + 0.04 * np.sin(angles * 1.7))[:, None] + (box.x, box.y)])]


_WAYS = {
    "number": lambda writer, rng: writer.line(texts.number(rng)),
    "everyday": lambda writer, rng: writer.line(texts.everyday(rng)),
    "arithmetic": lambda writer, rng: writer.line(texts.arithmetic(rng)),
    "roman": lambda writer, rng: writer.numeral(texts.roman(rng)),
    "letter": lambda writer, rng: writer.letters(pick(_UNLIKE_NUMBERS, rng)),
    "icon": _icon,
    "word": _word,
    "doodle": _doodle,
    "unit": _unit,
    "struck": _struck,
    "spoilt": _spoilt,
}
