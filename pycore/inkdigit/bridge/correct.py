"""Readings that a person has had a hand in: typed, corrected, or asked to be one number."""

import math
from itertools import groupby
from typing import Any

from inkdigit.bridge.read import typed as _typed
from inkdigit.grammar.numbers import make_reading
from inkdigit.pipeline.choice import choose_classifier
from inkdigit.reading import Number, Reading

Record = dict[str, Any]


def typed(*, text: str, single: bool = False, **options: Any) -> Reading:
    """The Reading of typed text. With `single`, all of it is one number."""
    return _typed(text="".join(text.split()) if single else text, **options)


def correct(
    *, reading: Record, chosen: list[str | None], reviewed: bool = True, single: bool = False, **options: Any
) -> Record:
    """The Reading once each symbol is what was `chosen` for it: a text, "" for no symbol, or None to stay.

    `reviewed` is false if ink has been added since the choice. With `single`, the ink is one number.
    """
    choices = iter(chosen)
    numbers = [
        _corrected(number, [next(choices) for _ in number["symbols"]], reviewed, options)
        for number in reading["numbers"]
    ]
    numbers = [number for number in numbers if number["symbols"]]
    if single and len(numbers) > 1:
        numbers = _as_one(numbers, options)
    return reading | _reading_of([_public(number) for number in numbers])


def labels(*, model: Any) -> list[str]:
    """The symbols of a model's own, for a keypad."""
    return sorted(choose_classifier(None, model).free_labels)


def _corrected(number: Record, choices: list[str | None], reviewed: bool, options: Record) -> Record:
    pairs = list(zip(number["symbols"], choices, strict=True))
    changed = [symbol for symbol, text in pairs if text is not None]
    if not changed:
        return number
    symbols = [symbol if text is None else _decided(symbol, text) for symbol, text in pairs if text != ""]
    # An old correction settles doubt about its own symbol, not about ink that came after it.
    stays_in_doubt = not reviewed and not _all_ok([number]) and _all_ok(changed)
    return _judged(number | {"symbols": symbols}, options, in_doubt=stays_in_doubt)


def _decided(symbol: Record, text: str) -> Record:
    guesses = [symbol, *symbol["alternatives"]]
    others = [{"text": guess["text"], "confidence": 0.0} for guess in guesses if guess["text"] != text]
    stacked = {"stacked": text == "/"} if "stacked" in symbol else {}
    return symbol | stacked | {"status": "ok", "text": text, "confidence": 1.0, "alternatives": others}


def _as_one(numbers: list[Record], options: Record) -> list[Record]:
    """Gaps do not count, but no choice of symbols makes one number of several lines."""
    if numbers[0]["line"] != numbers[-1]["line"]:
        return [_judged(number, options, in_doubt=True) for number in numbers]
    left, top = (min(number["box"][axis] for number in numbers) for axis in (0, 1))
    right, bottom = (max(sum(number["box"][axis::2]) for number in numbers) for axis in (0, 1))
    symbols = [symbol for number in numbers for symbol in number["symbols"]]
    whole = numbers[0] | {"box": [left, top, right - left, bottom - top], "symbols": symbols}
    return [_judged(whole, options, in_doubt=not _all_ok(numbers))]


def _judged(number: Record, options: Record, *, in_doubt: bool) -> Record:
    symbols = number["symbols"]
    text = "".join(symbol["text"] for symbol in symbols)
    verdict = _typed(text=text, **options)
    sure = verdict["status"] == "ok" and _all_ok(symbols) and not in_doubt
    confidence = round(math.prod(symbol["confidence"] for symbol in symbols), 4)
    value = verdict["value"] if sure else None
    return number | {
        "status": "ok" if sure else "unsure",
        "text": text,
        "value": value,
        "confidence": confidence,
    }


def _public(number: Record) -> Number:
    return Number(number)


def _reading_of(numbers: list[Number]) -> Reading:
    return make_reading([list(line) for _, line in groupby(numbers, lambda number: number["line"])])


def _all_ok(parts: list[Record]) -> bool:
    return all(part["status"] == "ok" for part in parts)
