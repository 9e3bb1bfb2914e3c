"""Stack the pages of one layout into one table, in which each row says where it is from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from inkdigit.sheets.sheet import Cell

WORDS = {
    "en": {
        "file": "file",
        "page": "page",
        "row": "row",
        "note": "note",
        "column": "column {}",
        "unsure": "unchecked: {}",
        "words": "words not read: {}",
        "false": "false: {}",
        "failed": "not read: {}",
        "blank": "no numbers found",
        "table": "Table {}",
        "lines": "Lines",
        "notes": "Not read",
    },
    "zh": {
        "file": "文件",
        "page": "页",
        "row": "行",
        "note": "备注",
        "column": "第 {} 列",
        "unsure": "未核对：{}",
        "words": "文字未识别：{}",
        "false": "不成立：{}",
        "failed": "未能识别：{}",
        "blank": "没有找到数字",
        "table": "表 {}",
        "lines": "各行",
        "notes": "未识别",
    },
}


class Entry(NamedTuple):
    """One cell of an export. `kind` is a cell's status, or "label" for text that is never a number."""

    text: str
    kind: str = "label"


class Stack(NamedTuple):
    """Equally long rows, of which the first is the header."""

    name: str
    rows: list[list[Entry]]


@dataclass
class _Layout:
    place: int
    """How many tables as wide come before it on its page."""
    headings: list[str]
    rows: list[tuple[list[Entry], Sequence[Cell]]] = field(default_factory=list)

    def fits(self, place: int, headings: list[str]) -> bool:
        """A heading that nobody has typed matches any."""
        if (place, len(headings)) != (self.place, len(self.headings)):
            return False
        return all(new == old or not (new and old) for new, old in zip(headings, self.headings, strict=True))


def stack_pages(pages: Iterable[Mapping[str, Any]], language: str = "en") -> list[Stack]:
    """The tables, then the lines outside them, then the pages that gave nothing.

    A page has `file`, `page`, and either `error` or the `tables` and `lines` of its sheet.
    """
    words = WORDS[language]
    layouts: list[_Layout] = []
    lines = _Layout(0, [])
    unread = []
    for page in pages:
        origin = [Entry(page["file"]), Entry(str(page.get("page", "")), "ok")]
        if "error" in page or not (page["tables"] or page["lines"]):
            note = words["failed"].format(page["error"]) if "error" in page else words["blank"]
            unread.append([*origin, Entry(note)])
            continue
        for index, table in enumerate(page["tables"]):
            place = sum(len(earlier[0]) == len(table[0]) for earlier in page["tables"][:index])
            has_headings = len(table) > 1 and _are_headings(table[0])
            headings = [cell["text"] * has_headings for cell in table[0]]
            layout = next((each for each in layouts if each.fits(place, headings)), None)
            if layout is None:
                layouts.append(layout := _Layout(place, headings))
            layout.headings = [new or old for new, old in zip(headings, layout.headings, strict=True)]
            layout.rows += _numbered(origin, table[has_headings:])
        lines.rows += _numbered(origin, page["lines"])

    stacks = [_stack(words["table"].format(count), each, words) for count, each in enumerate(layouts, 1)]
    if lines.rows:
        lines.headings = [""] * max(len(cells) for _, cells in lines.rows)
        stacks.append(_stack(words["lines"], lines, words))
    if unread:
        stacks.append(
            Stack(words["notes"], [[Entry(words[key]) for key in ("file", "page", "note")], *unread])
        )
    return stacks


def _are_headings(row: Sequence[Cell]) -> bool:
    """Words in most columns, and no number: a name beside blanks is a row of data."""
    named = [cell["status"] == "words" or ("typed" in cell and _has_letter(cell["text"])) for cell in row]
    has_number = any(cell["text"] and not is_name for cell, is_name in zip(row, named, strict=True))
    return 2 * sum(named) > len(row) - (row[0]["status"] == "empty") and not has_number


def _has_letter(text: str) -> bool:
    return any(character.isalpha() for character in text)


def _numbered(
    origin: list[Entry], rows: Sequence[Sequence[Cell]]
) -> list[tuple[list[Entry], Sequence[Cell]]]:
    return [([*origin, Entry(str(number), "ok")], cells) for number, cells in enumerate(rows, 1)]


def _stack(name: str, layout: _Layout, words: Mapping[str, str]) -> Stack:
    headings = [text or words["column"].format(count) for count, text in enumerate(layout.headings, 1)]
    rows = [[*map(Entry, [words["file"], words["page"], words["row"], *headings, words["note"]])]]
    for origin, cells in layout.rows:
        blanks = [Entry("")] * (len(headings) - len(cells))
        rows.append([*origin, *map(entry_of, cells), *blanks, Entry(_note(cells, headings, words))])
    return Stack(name, rows)


def entry_of(cell: Cell) -> Entry:
    return Entry(cell["text"], cell["status"])


def _note(cells: Sequence[Cell], headings: list[str], words: Mapping[str, str]) -> str:
    faults = ["false" if cell.get("holds") is False else cell["status"] for cell in cells]
    columns = {
        kind: [heading for heading, fault in zip(headings, faults, strict=False) if fault == kind]
        for kind in ("unsure", "words", "false")
    }
    return "; ".join(words[kind].format(", ".join(named)) for kind, named in columns.items() if named)
