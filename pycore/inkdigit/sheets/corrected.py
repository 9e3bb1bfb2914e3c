"""A Reading again, from the sheet that a person has corrected."""

from collections.abc import Callable, Mapping
from typing import Any

from inkdigit.grammar.numbers import make_cell, make_reading
from inkdigit.reading import Number
from inkdigit.sheets.sheet import Cell, Sheet

Record = dict[str, Any]


def corrected_reading(
    reading: Record, sheet: Sheet, read_typed: Callable[[str], Mapping[str, Any]]
) -> Record:
    """Each row of the sheet is a line. A typed name or heading is its cell's text, but no number."""
    rows = [*(row for table in sheet["tables"] for row in table), *sheet["lines"]]
    rows.sort(key=lambda row: _depth(row[0]["box"], reading.get("rotation", 0)))
    numbers: list[Number] = []
    lines: list[list[Number]] = []
    places: dict[int, list[int]] = {}
    for row in rows:
        first = len(numbers)
        for cell in row:
            read = [Number(reading["numbers"][index]) for index in cell["numbers"]]
            found = _typed(cell, read_typed) if "typed" in cell else read
            places[id(cell)] = [*range(len(numbers), len(numbers) + len(found))]
            numbers += found
        lines.append(numbers[first:])

    def table_cell(cell: Cell) -> Record:
        is_named = bool(cell["text"]) and not places[id(cell)]
        verdict = {"status": "words" if is_named else cell["status"], "text": cell["text"]}
        trust = float(cell["status"] != "unsure")
        return make_cell(numbers, places[id(cell)], cell["box"], trust=trust) | verdict

    tables = [
        table | {"rows": [[*map(table_cell, row)] for row in cells]}
        for table, cells in zip(reading.get("tables", []), sheet["tables"], strict=True)
    ]
    claimed = [number["box"] for number in numbers]
    words = [word for word in reading.get("words", []) if word["box"] not in claimed]
    return reading | make_reading(lines) | {"tables": tables, "words": words}


def _typed(cell: Cell, read_typed: Callable[[str], Mapping[str, Any]]) -> list[Number]:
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
    verdict = {"holds": cell["holds"]} if "holds" in cell else {}
    return [Number(number, symbols=symbols, **verdict)]


def _depth(box: list[float], rotation: int) -> float:
    """How far down the upright page the box's centre is."""
    x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
    return (y, x, -y, -x)[rotation // 90]
