"""Typed text goes through the grammar that drawn text does."""

import re

from inkdigit.errors import InkError
from inkdigit.grammar.alphabets import Grammar
from inkdigit.grammar.numbers import make_number, make_reading
from inkdigit.line.slots import Slot
from inkdigit.nn.arrays import Box
from inkdigit.reading import Number, Reading

MAX_CHARACTERS = 10_000

_NOWHERE = Box(0, 0, 0, 0)
# What keyboards give for each sign, and the full-width forms of Chinese and Japanese input.
_KEYS = {chr(0xFF01 + index): chr(0x21 + index) for index in range(94)} | dict(
    zip("−–—。·＊*xX∙￥￡", "---..×××××¥£", strict=True)
)
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}


def read_typed(text: str, grammar: Grammar) -> Reading:
    """Boxes are zeros, and a number is "unsure" only if the grammar does not accept it.

    >>> read_typed("2 * 3 = 6", Grammar("math")).numbers[0].holds
    True
    """
    if len(text) > MAX_CHARACTERS:
        raise InkError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    return make_reading(
        [[_number(labels, grammar) for labels in _numbers(line, grammar)] for line in text.splitlines()]
    )


def _numbers(line: str, grammar: Grammar) -> list[list[str]]:
    taught = "|".join(map(re.escape, sorted(grammar.free_labels, key=len, reverse=True))) or "(?!)"
    numbers: list[list[str]] = [[]]
    for index, part in enumerate(re.split(f"({taught})", line.strip())):
        if index % 2:
            numbers[-1].append(part)
            continue
        for character in _as_written(part, grammar):
            if character != "\t":
                numbers[-1].append(character)
            elif not grammar.length:
                numbers.append([])
    return [labels for labels in numbers if labels]


def _as_written(text: str, grammar: Grammar) -> str:
    """With a tab between numbers."""
    if grammar.alphabet == "roman":
        return re.sub(
            r"\s+", "\t", "".join(key if key in "xX" else _KEYS.get(key, key) for key in text).upper()
        )
    text = "".join(_KEYS.get(key, key) for key in text)
    if grammar.alphabet != "math":
        return re.sub(r"\s+", "\t", text)
    text = re.sub(
        f"[{_SUPERSCRIPTS}]+",
        lambda power: "^" + "".join(str(_SUPERSCRIPTS.index(one)) for one in power[0]),
        text,
    )
    text = re.sub(f"[{''.join(_FRACTIONS)}]", lambda fraction: " " + _FRACTIONS[fraction[0]], text)
    text = re.sub(r"\s*([^\d\s.,])\s*", r"\1", text.strip())
    return re.sub(r"\t(?=\d+/\d)", " ", re.sub(r"\s+", "\t", text))


def _number(labels: list[str], grammar: Grammar) -> Number:
    number = make_number([Slot({label: 1.0}, _NOWHERE, _NOWHERE) for label in labels], grammar)
    assert number
    return number
