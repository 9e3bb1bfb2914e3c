"""Cut a line's symbols into numbers, and give each its status and value."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from operator import itemgetter

from inkdigit.grammar.values import decimal_value, is_decimal, roman_value
from inkdigit.lattice.marks import above
from inkdigit.lattice.symbols import Found
from inkdigit.nn.arrays import Box
from inkdigit.pieces import enclose
from inkdigit.reading import Alternative, Number, Reading, Symbol

SURE = 0.8
"""The confidence from which a symbol is "ok"."""

_SURE_NUMBER = 0.7
_ALTERNATIVES = 3
_PLAUSIBLE = 0.04
_MOST_GUESSES = 256
_CHANCE = itemgetter(1)


def split_numbers(symbols: list[Found], height: float) -> list[list[Found]]:
    """A gap much wider than the line's others starts a new number; one in between is a doubt."""
    gaps = [(after.box[0] - before.box[2]) / height for before, after in pairwise(symbols)]
    usual = sorted(gaps)[(len(gaps) - 1) // 2] if len(gaps) > 1 else math.inf
    space = min(max(usual + 0.45, 0.68), 0.9)
    numbers = [symbols[:1]]
    for (before, symbol), gap in zip(pairwise(symbols), gaps, strict=True):
        tied = (before.is_mark and before.text != ",") or _is_separator(symbol)
        apart = above(gap, 2.0 if tied else space, 0.025)
        if symbol.is_mark and symbol.text == "-" and gap > 0.45:
            apart = 1.0
        if 1e-4 < apart < 1 - 1e-4:
            symbol = symbol._replace(confidence=symbol.confidence * max(apart, 1 - apart))
        if apart > 0.5:
            numbers.append([])
        numbers[-1].append(symbol)
    for number in numbers:
        while len(number) > 1 and _is_separator(number[-1]):  # a full stop, or the comma of a list
            number.pop()
    return [number for number in numbers if number]


def make_number(found: list[Found], line: int, alphabet: str, doubt: float) -> Number:
    """`doubt` scales the confidence, for what no single symbol is to blame for."""
    if alphabet == "roman":
        found = _best_numeral(found)
    elif len(found) > 2:
        found = [found[0], *map(_unless_slash, found, found[1:], found[2:]), found[-1]]
    symbols = [_make_symbol(symbol) for symbol in found]
    text = _text(found)
    value = roman_value(text) if alphabet == "roman" else decimal_value(text)
    # Taught symbols follow no grammar, so only a text of plain digits and marks can be ill-formed.
    taught = alphabet == "symbols" or not all(one.is_mark or one.text.isdigit() for one in found)
    well_formed = value is not None or (alphabet != "roman" and (taught or is_decimal(text)))
    confidence = doubt * math.prod([symbol.confidence for symbol in found]) * (1 if well_formed else 0.25)
    # A long number of sure digits is sure, though the product of their confidences is small.
    sure = confidence >= _SURE_NUMBER ** max(1, len(found) / 8) and well_formed and doubt >= SURE
    sure = sure and all(symbol["status"] == "ok" for symbol in symbols)
    return Number(
        status="ok" if sure else "unsure",
        text=text,
        value=value if sure else None,
        confidence=round(confidence, 4),
        line=line,
        box=_public(enclose([symbol.source_box for symbol in found])),
        symbols=symbols,
    )


def make_reading(lines: list[list[Number]]) -> Reading:
    numbers = [number for line in lines for number in line]
    if not numbers:
        return Reading(status="empty", text="", value=None, confidence=0.0, numbers=[])
    return Reading(
        status="ok" if all(number.status == "ok" for number in numbers) else "unsure",
        text="\n".join(" ".join(number.text for number in line) for line in lines),
        value=numbers[0].value if len(numbers) == 1 else None,
        confidence=round(math.prod(number.confidence for number in numbers), 4),
        numbers=numbers,
    )


def _unless_slash(before: Found, symbol: Found, after: Found) -> Found:
    """A stem that overshoots the digits on both sides, above and below, may be the slash of 3/4."""
    if symbol.text != "1" or before.is_mark or after.is_mark:
        return symbol
    top, bottom = min(before.box[1], after.box[1]), max(before.box[3], after.box[3])
    overshoot = min(top - symbol.box[1], symbol.box[3] - bottom) / (symbol.box[3] - symbol.box[1] or 1)
    return symbol._replace(confidence=symbol.confidence * (1 - 0.6 * above(overshoot, 0.07, 0.008)))


def _best_numeral(found: list[Found]) -> list[Found]:
    """For an ill-formed numeral, guess a well-formed one among the doubts about its letters, if there is one.

    A letter that changes brings its own low confidence, so the guess is never "ok".
    """
    if roman_value(_text(found)):
        return found
    choices = [[symbol, *_plausible_others(symbol)] for symbol in found]
    if math.prod(map(len, choices)) > _MOST_GUESSES:
        return found
    guesses = [list(guess) for guess in product(*choices) if roman_value(_text(guess))]
    return max(guesses, key=lambda guess: math.prod(one.confidence for one in guess), default=found)


def _plausible_others(symbol: Found) -> Iterator[Found]:
    for text, chance in symbol.alternatives.items():
        if chance > _PLAUSIBLE and len(text) == 1:
            others = symbol.alternatives | {symbol.text: symbol.confidence}
            yield symbol._replace(text=text, confidence=others.pop(text), alternatives=others)


def _text(symbols: Sequence[Found]) -> str:
    return "".join([symbol.text for symbol in symbols])


def _is_separator(symbol: Found) -> bool:
    return symbol.is_mark and symbol.text != "-"


def _make_symbol(found: Found) -> Symbol:
    ranked = sorted(found.alternatives.items(), key=_CHANCE, reverse=True)[:_ALTERNATIVES]
    return Symbol(
        status="ok" if found.confidence >= SURE else "unsure",
        text=found.text,
        confidence=round(found.confidence, 4),
        box=_public(found.source_box),
        alternatives=[Alternative(text=text, confidence=round(chance, 4)) for text, chance in ranked],
    )


def _public(box: Box) -> list[float]:
    return [box[0], box[1], box[2] - box[0], box[3] - box[1]]
