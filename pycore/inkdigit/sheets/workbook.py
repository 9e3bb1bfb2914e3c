"""Stacks as an XLSX workbook, a worksheet for each."""

import io
import zipfile
from functools import cache
from pathlib import Path
from typing import Any

import xlsxwriter

from inkdigit.sheets.quantities import Quantity, quantity_of
from inkdigit.sheets.stack import Entry, Stack

AUTHOR = "inkdigit"
FILLS = {"unsure": "#FFD966", "words": "#E7E6E6"}
_WIDEST_COLUMN = 400  # pixels


def as_xlsx(stacks: list[Stack], decimal: str) -> bytes:
    """Numbers are numbers, formatted with the zeros that they were written with. All else is text."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        workbook.set_properties({"author": AUTHOR})

        @cache
        def style(number_format: str, fill: str | None, is_bold: bool) -> Any:
            colour = {"bg_color": fill} if fill else {}
            return workbook.add_format({"num_format": number_format, "bold": is_bold, **colour})

        for stack in stacks:
            worksheet = workbook.add_worksheet(stack.name)
            for down, row in enumerate(stack.rows):
                for across, entry in enumerate(row):
                    quantity = quantity_of(entry, decimal)
                    look = style(_number_format(entry, quantity), FILLS.get(entry.kind), down == 0)
                    if quantity:
                        worksheet.write_number(down, across, _value(quantity), look)
                    elif entry.text:
                        worksheet.write_string(down, across, entry.text, look)
                    else:
                        worksheet.write_blank(down, across, None, look)
            worksheet.freeze_panes(1, 0)
            worksheet.autofit(_WIDEST_COLUMN)
    return file.getvalue()


def is_own_workbook(path: Path) -> bool:
    """Whether `as_xlsx` wrote the file, and no spreadsheet has saved it since."""
    try:
        with zipfile.ZipFile(path) as archive:
            return f"<cp:lastModifiedBy>{AUTHOR}<".encode() in archive.read("docProps/core.xml")
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def _value(quantity: Quantity) -> float:
    return float(quantity.amount / 100 if quantity.after == "%" else quantity.amount)


def _number_format(entry: Entry, quantity: Quantity | None) -> str:
    if quantity is None:
        return "@" if entry.text else "General"
    places = len(f"{quantity.amount:f}".partition(".")[2])
    digits = "0" * max(quantity.padded_to, 1) + ("." + "0" * places) * (places > 0)
    before, after = (unit if unit in ("", "%") else f'"{unit}"' for unit in (quantity.before, quantity.after))
    # Under any format but General, a 4.5 typed over a 4 would show as 5.
    is_plain = digits == "0" and not (before or after) and abs(quantity.amount) < 10**11
    return "General" if is_plain else before + digits + after
