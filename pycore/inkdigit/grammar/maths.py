"""Which texts are arithmetic, and what they come to. The working is exact."""

import operator
import re
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from inkdigit.grammar.values import MAX_SIGNIFICANT_DIGITS, decimal_value, is_decimal, plain_decimal

if TYPE_CHECKING:
    from fractions import Fraction

_MOST_CHARACTERS, _MOST_BITS = 500, 2048
_NUMBER = r"[\d.,]+"
_TOKEN = re.compile(rf"\d+ \d+/\d+|{_NUMBER}|[^$€£¥]", re.ASCII)
# Dates, times and phone numbers, which are no sums.
_LABEL = re.compile(
    r"[0-3]?\d([-/.])[0-3]?\d\1(\d\d|\d{4})|\d{4}([-/.])[01]?\d\3[0-3]?\d|\d+(:\d+)+"
    r"|(\+?\d{1,3}-?)?(\(\d{3}\)-?|\d{3}-)\d{3}-\d{4}|\d{3}-\d{4}|\d{5}-\d{4}|\+\d{7,}|.*(?<![\d.,])0\d.*[-/].*|.*[-/]0\d.*",
    re.ASCII,
)
_QUANTITY = re.compile(r"[$€£¥]-?n|n[$€£¥%]?")
_EXPRESSION = re.compile(r"[-+]?t(?:[-+×÷/:^]?-?t)*")
_RELATIONS = {"=": operator.eq, "<": operator.lt, ">": operator.gt}


def is_arithmetic(text: str) -> bool:
    """Whether a text is a well-formed sum, relation, price, date, time or phone number; or one lone sign.

    >>> [is_arithmetic(text) for text in ("12+7=", "1 1/2", "(415)555-0199", ">10", "(2+3", "2++3")]
    [True, True, True, True, False, False]
    """
    if text in ("<", ">", "=", "+", "-", "×", "÷") or re.fullmatch(
        r"\d{1,4}\.\d\d?\.\d{2,4}", text, re.ASCII
    ):
        return True
    if len(text) > _MOST_CHARACTERS or not all(map(is_decimal, re.findall(_NUMBER, text, re.ASCII))):
        return False
    shape = re.sub(r"\d+ (?=\d+/\d)", "", text, flags=re.ASCII).replace("n", "?").replace("t", "?")
    shape = _QUANTITY.sub("t", re.sub(_NUMBER, "n", shape, flags=re.ASCII))
    if "tt" in shape:
        return False
    count = 1
    while count:
        shape, count = re.subn(rf"\({_EXPRESSION.pattern}\)", "t", shape)
    return bool(re.fullmatch(r"[<>=]?e([<>=]e)*=?", _EXPRESSION.sub("e", shape.replace("e", "?"))))


def quantity(text: str) -> int | float | None:
    """None for a date, a time, a relation, a division by zero, an absurd power or an ambiguous number.

    >>> [quantity(text) for text in ("3/4", "45%", "$4.50", "12+7=", "1 1/2", "2^8", "6:49", "1/0")]
    [0.75, 0.45, 4.5, 19, 1.5, 256, None, None]
    """
    if is_decimal(text):
        return decimal_value(text)
    exact = _evaluate(text.removesuffix("=")) if is_arithmetic(text) and not _LABEL.fullmatch(text) else None
    if exact is None or not -1e300 < exact < 1e300:
        return None
    if exact.denominator != 1:
        return float(exact) or None
    return int(exact) if len(str(abs(exact)).rstrip("0")) <= MAX_SIGNIFICANT_DIGITS else None


def holds(text: str) -> bool | None:
    """Whether a relation is true; None if the text is no relation between known quantities.

    >>> [holds(text) for text in ("2+3=5", "0.1+0.2=0.3", "1/3>1/2", "12+7=")]
    [True, True, False, None]
    """
    parts = re.split("([<>=])", text)
    if len(parts) < 3 or not is_arithmetic(text):
        return None
    sides: list[Any] = [_evaluate(side) for side in parts[::2]]
    if None in sides:
        return None
    return all(_RELATIONS[sign](*pair) for sign, pair in zip(parts[1::2], pairwise(sides), strict=True))


def _evaluate(text: str) -> "Fraction | None":
    tokens = ["", *reversed(_TOKEN.findall(text))]
    try:
        value: Fraction = _sum(tokens)
    except (ArithmeticError, ValueError, RecursionError):
        return None
    return value if tokens == [""] else None


def _sum(tokens: list[str]) -> Any:
    value = _product(tokens)
    while tokens[-1] in ("+", "-"):
        value += _product(tokens) if tokens.pop() == "+" else -_product(tokens)
    return value


def _product(tokens: list[str]) -> Any:
    value = _fraction(tokens)
    while tokens[-1] not in ("", ")", "+", "-", *_RELATIONS):
        sign = tokens.pop() if tokens[-1] in "×÷:" else "×"  # as in 2(3+4)
        value = value * _fraction(tokens) if sign == "×" else value / _fraction(tokens)
    return value


def _fraction(tokens: list[str]) -> Any:
    """The slash binds tighter than ÷, since it stands for a bar in 1/2÷3/4."""
    value = _power(tokens)
    while tokens[-1] == "/":
        tokens.pop()
        value /= _power(tokens)
    return value


def _power(tokens: list[str]) -> Any:
    if tokens[-1] in ("+", "-"):
        return _power(tokens) if tokens.pop() == "+" else -_power(tokens)
    value = _term(tokens)
    if tokens[-1] != "^":
        return value
    tokens.pop()
    exponent = _power(tokens)
    bits = max(value.numerator.bit_length(), value.denominator.bit_length()) - 1
    if exponent.denominator != 1 or abs(exponent) * max(bits, 1) > _MOST_BITS or value == exponent == 0:
        raise OverflowError
    return value**exponent


def _term(tokens: list[str]) -> Any:
    from fractions import Fraction  # late, since reading plain numbers does not need it

    token = tokens.pop()
    if token == "(":
        value = _sum(tokens)
        tokens.pop()
        return value
    value = sum(Fraction(part if "/" in part else plain_decimal(part) or "") for part in token.split(" "))
    return value / 100 if tokens[-1] == "%" and tokens.pop() else value
