"""Rows as CSV, or with tabs for the clipboard, such that a spreadsheet shows what was written."""

import csv
import io
import re
from collections.abc import Iterable

from inkdigit.sheets.quantities import quantity_of
from inkdigit.sheets.stack import Entry, Stack

# Excel shows a longer number as 1.23E+11, and saves it so.
_MOST_DIGITS = 11
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}+"
# What a spreadsheet may take for a number, a date, a time or a truth value.
_CONVERTED = re.compile(
    rf"(?=.*\d)(?:[\d\s.,:/%$€£¥()+\-et年月日]|[ap]m|{_MONTH})++|true|false|wahr|falsch", re.I
)
_FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")


def as_csv(stacks: list[Stack], decimal: str) -> str:
    """Where the comma is the decimal mark, spreadsheets expect semicolons between cells."""
    # Without the byte order mark, Excel takes the file for the system's old code page.
    return "\ufeff" + _delimited(
        joined(stack.rows for stack in stacks), decimal, ";" if decimal == "," else ","
    )


def as_tabs(rows: list[list[Entry]], decimal: str) -> str:
    return _delimited(rows, decimal, "\t").removesuffix("\r\n")


def joined(blocks: Iterable[list[list[Entry]]]) -> list[list[Entry]]:
    """One block under another, with an empty row between."""
    return [row for block in blocks if block for row in [[], *block]][1:]


def _delimited(rows: list[list[Entry]], decimal: str, delimiter: str) -> str:
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([_field(entry, decimal) for entry in row] for row in rows)
    return file.getvalue()


def _field(entry: Entry, decimal: str) -> str:
    """Quotes alone keep neither the zeros of 007, nor 3/4 from being a date, nor a formula from running."""
    quantity = quantity_of(entry, decimal)
    if quantity and not (quantity.padded_to or quantity.before or quantity.after):
        text = f"{quantity.amount:f}"
        if sum(map(str.isdigit, text)) <= _MOST_DIGITS:
            return text.replace(".", decimal)
    # A spreadsheet may split at either mark, and what follows would then start a cell of its own.
    text = re.sub(r"([,;\t])(?=\s*[-+=@])", r"\1'", entry.text)
    if _CONVERTED.fullmatch(text):
        return f'="{text}"'
    return f"'{text}" if _FORMULA.match(text) else text
