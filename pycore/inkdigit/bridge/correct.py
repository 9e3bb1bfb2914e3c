"""Readings that a person has had a hand in: typed, corrected, or asked to be one number."""

import math
from itertools import groupby, pairwise
from typing import Any

from inkdigit.grammar.alphabets import Grammar
from inkdigit.grammar.numbers import make_reading
from inkdigit.grammar.typed import read_typed
from inkdigit.line.classes import DIGITS, LETTERS, SIGNS
from inkdigit.pipeline.options import make_options
from inkdigit.reading import Number, Reading

Record = dict[str, Any]

_VERDICT = ("value", "holds", "math")
_KNOWN = frozenset([*DIGITS, *SIGNS, *LETTERS, " "])


def typed(*, text: str, single: bool = False, **options: Any) -> Reading:
    """The Reading of typed text. With `single`, all of it is one number."""
    grammar = make_options(**options).grammar
    reading = read_typed(text, grammar)
    return _reading_of(_as_one(list(reading.numbers), grammar)) if single else reading


def correct(
    *, reading: Record, chosen: list[str | None], reviewed: bool = True, single: bool = False, **options: Any
) -> Record:
    """The Reading once each symbol is what was `chosen` for it: a text, "" for no symbol, or None to stay.

    `reviewed` is false if ink has been added since the choice. With `single`, the ink is one number.
    """
    grammar = make_options(**options).grammar
    if not grammar.length:  # a person may name a symbol that no model has learnt yet
        named = {text for text in chosen if text} - _KNOWN
        grammar = grammar._replace(free_labels={*grammar.free_labels, *named})
    choices = iter(chosen)
    numbers = [
        _corrected(number, [next(choices) for _ in number["symbols"]], grammar, reviewed=reviewed)
        for number in reading["numbers"]
    ]
    numbers = [number for number in numbers if number["symbols"]]
    return reading | _reading_of(_as_one(numbers, grammar) if single else numbers)


def labels(*, model: Any) -> list[str]:
    """The symbols of a model's own, for a keypad."""
    return sorted(make_options(model=model).grammar.free_labels)


def _corrected(number: Record, choices: list[str | None], grammar: Grammar, *, reviewed: bool) -> Record:
    pairs = list(zip(number["symbols"], choices, strict=True))
    changed = [symbol for symbol, text in pairs if text is not None]
    if not changed:
        return number
    symbols = [symbol if text is None else _decided(symbol, text) for symbol, text in pairs if text != ""]
    # An old correction settles doubt about its own symbol, not about ink that came after it.
    stays_in_doubt = not reviewed and not _all_ok([number]) and _all_ok(changed)
    return _judged(number | {"symbols": symbols}, grammar, in_doubt=stays_in_doubt)


def _decided(symbol: Record, text: str) -> Record:
    guesses = [symbol, *symbol["alternatives"]]
    others = [{"text": guess["text"], "confidence": 0.0} for guess in guesses if guess["text"] != text]
    stacked = {"stacked": text == "/"} if symbol.get("stacked") else {}
    return symbol | stacked | {"status": "ok", "text": text, "confidence": 1.0, "alternatives": others}


def _as_one(numbers: list[Record], grammar: Grammar) -> list[Record]:
    """Gaps do not count, but no choice of symbols makes one number of several lines."""
    if len(numbers) < 2:
        return numbers
    if numbers[0]["line"] != numbers[-1]["line"]:
        return [_judged(number, grammar, in_doubt=True) for number in numbers]
    symbols = list(numbers[0]["symbols"])
    for before, number in pairwise(numbers):
        symbols += _gap(before, number, grammar) + number["symbols"]
    left, top = (min(number["box"][axis] for number in numbers) for axis in (0, 1))
    right, bottom = (max(sum(number["box"][axis::2]) for number in numbers) for axis in (0, 1))
    whole = numbers[0] | {"box": [left, top, right - left, bottom - top], "symbols": symbols}
    # A part may be unsure only because it is no number by itself.
    complete = [part for part in numbers if grammar.accepts([symbol["text"] for symbol in part["symbols"]])]
    return [_judged(whole, grammar, in_doubt=not _all_ok(complete))]


def _gap(before: Record, after: Record, grammar: Grammar) -> list[Record]:
    """A space, where it means something: 1 and 1/2 are not 11/2."""
    spaced = f"{before['text']} {after['text']}"
    if read_typed(spaced, grammar).numbers[0].text != spaced:
        return []
    x, y, _, height = after["box"]
    return [{"status": "ok", "text": " ", "confidence": 1.0, "box": [x, y, 0, height], "alternatives": []}]


def _judged(number: Record, grammar: Grammar, *, in_doubt: bool) -> Record:
    """A number of clear symbols is whatever its text would be if it were typed."""
    symbols = number["symbols"]
    text = "".join(symbol["text"] for symbol in symbols)
    confidence = round(math.prod(symbol["confidence"] for symbol in symbols), 4)
    kept = {key: number[key] for key in number if key not in _VERDICT}
    judged = kept | {"status": "unsure", "text": text, "value": None, "confidence": confidence}
    as_typed = read_typed(text, grammar).numbers
    if in_doubt or not _all_ok(symbols) or len(as_typed) != 1:
        return judged
    return judged | {key: as_typed[0][key] for key in ("status", *_VERDICT) if key in as_typed[0]}


def _reading_of(numbers: list[Record]) -> Reading:
    lines = groupby(numbers, lambda number: number["line"])
    return make_reading([list(map(Number, line)) for _, line in lines])


def _all_ok(parts: list[Record]) -> bool:
    return all(part["status"] == "ok" for part in parts)
