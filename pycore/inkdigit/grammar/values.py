"""The number that a text stands for."""

import re

MAX_SIGNIFICANT_DIGITS = 15

_PLAIN = re.compile(r"-?(\d+|\d*[.,]\d+)", re.ASCII)
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?", re.ASCII)
_ROMAN = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})|IIII")
_LETTERS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def is_decimal(text: str) -> bool:
    """Whether a text is a well-formed number, with or without groups of thousands."""
    return bool(_PLAIN.fullmatch(text) or _GROUPED.fullmatch(text))


def plain_decimal(text: str) -> str | None:
    """Without groups, and with a point. None if ill-formed, or ambiguous as `1,234` is."""
    if grouped := _GROUPED.fullmatch(text):
        if not _PLAIN.fullmatch(text):
            text = text.replace(grouped[1], "")
        elif grouped[1] == ",":
            return None
    elif not _PLAIN.fullmatch(text):
        return None
    return text.replace(",", ".")


def decimal_value(text: str) -> int | float | None:
    """None if ill-formed, ambiguous, or too long for a double.

    >>> [decimal_value(text) for text in ("007", "-3,5", "3.142", "1,234", "1.234,5")]
    [7, -3.5, 3.142, None, 1234.5]
    """
    plain = plain_decimal(text.replace("−", "-"))  # the true minus sign, which a taught set may have
    digits = re.sub(r"\D", "", text)
    if plain is None or len(digits.lstrip("0")) > MAX_SIGNIFICANT_DIGITS or len(digits) > 300:
        return None
    return float(plain) if "." in plain else int(plain)


def roman_value(text: str) -> int | None:
    """None unless the numeral is well formed. A clock face's IIII is 4.

    >>> [roman_value(text) for text in ("XIV", "IIII", "IIX")]
    [14, 4, None]
    """
    if not text or not _ROMAN.fullmatch(text):
        return None
    values = [_LETTERS[letter] for letter in text]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )
