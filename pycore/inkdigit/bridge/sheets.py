"""Cells to check, and the ways out, for the Picture view."""

from binascii import b2a_base64
from typing import Any

from inkdigit.bridge import correct
from inkdigit.sheets.corrected import corrected_reading
from inkdigit.sheets.delimited import as_csv, as_tabs, joined
from inkdigit.sheets.sheet import Sheet, sheet_of
from inkdigit.sheets.stack import entry_of, stack_pages

Pages = list[dict[str, Any]]


def sheet(*, reading: dict[str, Any]) -> Sheet:
    return sheet_of(reading)


def corrected(*, reading: dict[str, Any], sheet: Sheet, alphabet: str) -> dict[str, Any]:
    return corrected_reading(reading, sheet, lambda text: correct.typed(text=text, alphabet=alphabet))


def cells(*, sheet: Sheet, decimal: str) -> str:
    """One page for the clipboard, with nothing added. A lone number is as likely meant for a text field."""
    rows = joined([[*map(entry_of, row)] for row in block] for block in [*sheet["tables"], sheet["lines"]])
    return rows[0][0].text if [*map(len, rows)] == [1] else as_tabs(rows, decimal)


def tabs(*, pages: Pages, decimal: str, language: str) -> str:
    return as_tabs(joined(stack.rows for stack in stack_pages(pages, language)), decimal)


def csv(*, pages: Pages, decimal: str, language: str) -> str:
    return as_csv(stack_pages(pages, language), decimal)


def xlsx(*, pages: Pages, decimal: str, language: str) -> str:
    """In base 64."""
    from inkdigit.sheets.workbook import as_xlsx

    return b2a_base64(as_xlsx(stack_pages(pages, language), decimal), newline=False).decode()
