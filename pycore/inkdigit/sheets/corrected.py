"""A Reading again, from the sheet that a person has corrected."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from inkdigit.sheets.sheet import Cell, Sheet

Record = dict[str, Any]


def corrected_reading(
    reading: Record, sheet: Sheet, read_typed: Callable[[str], Mapping[str, Any]]
) -> Record:
    """Each row of the sheet is a line. A typed name or heading is its cell's text, but no number."""
    rows = [*(row for table in sheet["tables"] for row in table), *sheet["lines"]]
    rows.sort(key=lambda row: _depth(row[0]["box"], reading.get("rotation", 0)))
    numbers: list[Record] = []
    lines: list[str] = []
    places: dict[int, range] = {}
    for row in rows:
        first = len(numbers)
        for cell in row:
            found = (
                _typed(cell, read_typed)
                if "typed" in cell
                else [reading["numbers"][at] for at in cell["numbers"]]
            )
            places[id(cell)] = range(len(numbers), len(numbers) + len(found))
            numbers += [number | {"line": len(lines)} for number in found]
        if numbers[first:]:
            lines.append(" ".join(number["text"] for number in numbers[first:]))

    def table_cell(cell: Cell) -> Record:
        own = [numbers[index] for index in places[id(cell)]]
        status = "words" if cell["text"] and not own else cell["status"]
        return _whole(own) | {
            "status": status,
            "text": cell["text"],
            "box": cell["box"],
            "numbers": [*places[id(cell)]],
        }

    tables = [
        table | {"rows": [[*map(table_cell, row)] for row in cells]}
        for table, cells in zip(reading.get("tables", []), sheet["tables"], strict=True)
    ]
    claimed = [number["box"] for number in numbers]
    words = [word for word in reading.get("words", []) if word["box"] not in claimed]
    return (
        reading
        | _whole(numbers)
        | {"text": "\n".join(lines), "numbers": numbers, "tables": tables, "words": words}
    )


def _typed(cell: Cell, read_typed: Callable[[str], Mapping[str, Any]]) -> list[Record]:
    text = cell["text"]
    typed = read_typed(text)
    if not text or (typed["status"] != "ok" and any(character.isalpha() for character in text)):
        return []
    is_sure = cell["status"] == "ok"
    sure = {"status": cell["status"], "confidence": float(is_sure)}
    symbols = cell.get("symbols") or [
        sure | {"text": each, "box": cell["box"], "alternatives": []} for each in text
    ]
    number = sure | {"text": text, "value": typed["value"] if is_sure else None, "box": cell["box"]}
    return [number | {"symbols": symbols} | ({"holds": cell["holds"]} if "holds" in cell else {})]


def _whole(numbers: list[Record]) -> Record:
    is_sure = all(number["status"] == "ok" for number in numbers)
    return {
        "status": "empty" if not numbers else "ok" if is_sure else "unsure",
        "value": numbers[0]["value"] if len(numbers) == 1 else None,
        "confidence": math.prod(number["confidence"] for number in numbers) if numbers else 0.0,
    }


def _depth(box: list[float], rotation: int) -> float:
    """How far down the upright page the box's centre is."""
    x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
    return (y, x, -y, -x)[rotation // 90]
