"""Which cells a spreadsheet should hold as numbers, and how they were written."""

import re
from decimal import Decimal
from typing import NamedTuple

from inkdigit.grammar.values import decimal_value
from inkdigit.sheets.stack import Entry

_WITH_UNIT = re.compile(r"([$€£¥]?)(-?[\d.,]+)([$€£¥%]?)", re.ASCII)
_SWAPPED = str.maketrans(".,", ",.")
_LAST_PART = re.compile(r"[.,](\d+)$")


class Quantity(NamedTuple):
    """A number, with the zeros and the unit that it was written with."""

    amount: Decimal
    padded_to: int
    """How many digits it has before the point, if the first is a leading zero; else 0."""
    before: str
    after: str


def quantity_of(entry: Entry, decimal: str) -> Quantity | None:
    """None for text. `decimal` is the user's mark; with the other, 1,234 may be a thousand, and stays text.

    >>> quantity_of(Entry("007,50€", "ok"), ".")
    Quantity(amount=Decimal('7.50'), padded_to=3, before='', after='€')
    """
    match = entry.kind != "label" and _WITH_UNIT.fullmatch(entry.text)
    if not match:
        return None
    before, text, after = match.groups()
    value = decimal_value(text.translate(_SWAPPED) if decimal == "," else text)
    if value is None:
        return None
    fraction = _LAST_PART.search(text)
    is_grouped = fraction is not None and text.count(fraction[0][0]) > 1
    places = len(fraction[1]) if fraction and not is_grouped else 0
    zeros = re.match(r"-?(0\d+)", text)
    return Quantity(Decimal(f"{value:.{places}f}"), len(zeros[1]) if zeros else 0, before, after)
