"""What synthesised lines say. `^` raises the digits after it, and `{3|4}` is a stacked fraction."""

from numpy.random import Generator

from inkdigit.host.synthesis.compose import to_roman
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.line.classes import DIGITS, LETTERS, SIGNS


def digits(rng: Generator, count: int) -> str:
    """Mostly any digits; sometimes with the runs of 0 and 1 that real amounts have."""
    choices = weighted(rng, {DIGITS: 8, DIGITS + "0000011": 1.5, DIGITS + "1111111774": 1})
    text = "".join(choices[index] for index in rng.integers(len(choices), size=count))
    zeros = int(rng.integers(1, 4)) if rng.random() < 0.12 else 0
    return text[:-zeros] + "0" * zeros if 0 < zeros < count else text


def number(rng: Generator) -> str:
    """Whole, signed, decimal or grouped."""
    kind = weighted(rng, {"whole": 62, "decimal": 26, "grouped": 10, "bare": 2})
    point = pick("..,", rng)
    if kind == "whole":
        text = digits(rng, pick([1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8], rng))
    elif kind == "decimal":
        text = _some(rng, 3) + point + _some(rng, 3)
    elif kind == "grouped":
        text = point.join([_some(rng, 3), *(digits(rng, 3) for _ in range(pick([1, 1, 1, 2], rng)))])
    else:
        text = "." + _some(rng, 3)
    return (
        weighted(rng, {"": 92, "-": 8})
        + text
        + weighted(rng, {"": 89, ".": 4, ",": 2, ".-": 2.5, "-": 1.5, "=": 1})
    )


def everyday(rng: Generator) -> str:
    """A date, time, price, share, phone number or bound; or a sign on its own."""
    a, b, c, d = _some(rng, 2), _some(rng, 2), digits(rng, 2), digits(rng, 3)
    dash = pick("///--.", rng)
    return weighted(
        rng,
        {
            f"{a}{dash}{b}{dash}{pick(['', '19', '20'], rng)}{c}": 8,
            f"{a}/{b}": 8,
            f"{a}:{c}": 3,
            f"{pick('$$$€£¥', rng)}{a}{pick(['', '.' + c, ',' + d], rng)}": 5,
            f"{a}{pick(['', ',' + c], rng)}{pick('€€$', rng)}": 1,
            f"{a}{pick(['', '', '.' + b], rng)}%": 2.5,
            f"({d}){pick(['', '', c], rng)}": 2.5,
            f"{d}-{c}{b}": 1.5,
            f"{pick(['', digits(rng, 3) + '-', f'({digits(rng, 3)})'], rng)}{d}-{digits(rng, 4)}": 2.5,
            f"{pick('<>+', rng)}{a}": 2,
            pick("<<>>==+-×÷" + SIGNS[2:-1], rng): 6,
            f"{pick('+-×÷=', rng)}{a}{pick(['', '+', '=', '×'], rng)}": 2,
        },
    )


def arithmetic(rng: Generator) -> str:
    text = _expression(rng, 2)
    return text + weighted(
        rng,
        {"": 5, "=": 1, f"={_term(rng, 0)}": 3, f"={number(rng)}": 1, f"{pick('<>', rng)}{_term(rng, 0)}": 1},
    )


def roman(rng: Generator) -> str:
    """Some are ill-formed, so that the grammar is left to the grammar."""
    if rng.random() < 0.1:
        return "".join(pick(LETTERS, rng) for _ in range(rng.integers(1, 5)))
    return to_roman(int(rng.integers(1, pick([11, 11, 100, 500, 4000, 4000], rng))))


def word(rng: Generator) -> str:
    """Letters that could be a word, and never a Roman numeral."""
    while True:
        syllables = (
            pick("bcdfghklmnprsstttvwy", rng) + pick("aeeiiou", rng) for _ in range(rng.integers(1, 5))
        )
        text = "".join(syllable + pick(["", "", *"lnrst"], rng) for syllable in syllables)[
            int(rng.integers(2)) :
        ]
        if set(text) - set("ivxlcdmosbgzy"):
            return weighted(rng, {text: 6, text.title(): 3, text.upper(): 1.5})


def _expression(rng: Generator, depth: int) -> str:
    text = _term(rng, depth)
    for _ in range(pick([0, 1, 1, 1, 2] if depth == 2 else [1], rng)):
        text += pick("+++--××÷÷/", rng) + _term(rng, depth)
    return text


def _term(rng: Generator, depth: int) -> str:
    kind = weighted(
        rng,
        {"plain": 10, "decimal": 0.7, "power": 2.6, "fraction": 1.8, "mixed": 0.4, "bracket": 1.2 * depth},
    )
    if kind == "bracket":
        return f"({_expression(rng, depth - 1)})" + (f"^{digits(rng, 1)}" if rng.random() < 0.12 else "")
    if kind in ("fraction", "mixed"):
        above, below = (
            _some(rng, 4) if rng.random() < 0.9 else f"{_some(rng, 2)}+{_some(rng, 1)}" for _ in range(2)
        )
        return f"{_some(rng, 2) if kind == 'mixed' else ''}{{{above}|{below}}}"
    return _some(rng, 3) + {"decimal": f".{_some(rng, 2)}", "power": f"^{_some(rng, 3)}"}.get(kind, "")


def _some(rng: Generator, most: int) -> str:
    """Up to `most` digits, and more often few."""
    return digits(rng, 1 + int(most * rng.random() ** 1.7))
