"""One page's Reading as rows of cells."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NotRequired, TypedDict


class Cell(TypedDict):
    """`numbers` are indices into the Reading's. Words have no text, but a `guess` at them as a number."""

    status: str
    text: str
    box: list[float]
    numbers: list[int]
    guess: NotRequired[str]
    holds: NotRequired[bool]
    typed: NotRequired[bool]
    """On the page, once a person has changed or accepted it. `numbers` then no longer count."""
    symbols: NotRequired[list[dict[str, Any]]]


class Sheet(TypedDict):
    """The tables of a page, and the numbers and words outside them."""

    tables: list[list[list[Cell]]]
    lines: list[list[Cell]]
    words: list[Cell]


def sheet_of(reading: Mapping[str, Any]) -> Sheet:
    """Every number is in exactly one cell."""
    numbers = reading["numbers"]
    words = [
        Cell(status="words", text="", box=word["box"], numbers=[], guess=word["text"])
        for word in reading.get("words", [])
    ]
    tables = [
        [[_cell(cell, cell["numbers"], numbers) for cell in row] for row in table["rows"]]
        for table in reading.get("tables", [])
    ]
    cells = [cell for table in tables for row in table for cell in row]
    for cell in cells:
        if cell["status"] == "words":
            cell["guess"] = " ".join(word["guess"] for word in words if _is_inside(word, cell))
            words = [word for word in words if not _is_inside(word, cell)]

    loose = sorted(set(range(len(numbers))).difference(*(cell["numbers"] for cell in cells)))
    lines = [
        [_cell(numbers[index], [index], numbers) for index in line]
        for _, line in groupby(loose, lambda index: numbers[index]["line"])
    ]
    return Sheet(tables=tables, lines=lines, words=words)


def _cell(read: Mapping[str, Any], indices: list[int], numbers: list[Mapping[str, Any]]) -> Cell:
    cell = Cell(status=read["status"], text=read["text"], box=read["box"], numbers=indices)
    if read["status"] == "ok" and len(indices) == 1 and "holds" in numbers[indices[0]]:
        cell["holds"] = numbers[indices[0]]["holds"]
    return cell


def _is_inside(word: Cell, cell: Cell) -> bool:
    inner, outer = word["box"], cell["box"]
    return all(0 <= inner[axis] + inner[axis + 2] / 2 - outer[axis] <= outer[axis + 2] for axis in (0, 1))
