"""Read a CSV file with one image a row, a label and its pixels, as Kaggle or a spreadsheet saves it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from math import isqrt
from pathlib import Path

import numpy as np

from inkdigit.arrays import Array
from inkdigit.errors import InkError

LABEL_HEADINGS = ("label", "labels", "class", "digit", "target", "y")
INDEX_HEADINGS = ("", "id", "imageid", "index", "unnamed: 0")
FEWEST_PIXELS = 16
# Comma is late because it may be the decimal mark, and space because it may pad any of the others.
DELIMITERS = "\t;|, "
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)

Row = tuple[int, list[str]]


def read_table(path: Path) -> tuple[Array, list[str]]:
    """Square images (n, side, side), in the file's own range of values, and their labels."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
        return _images(_rows(lines))
    except UnicodeDecodeError:
        raise InkError(f"{path.name} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except (InkError, csv.Error) as error:
        raise InkError(f"{path.name}: {error}") from None


def _rows(lines: list[str]) -> Iterator[Row]:
    """The table's rows with their line numbers, without titles above it, comments or empty rows."""
    head = [line for line in lines[:1000] if line.strip()]
    usable = (mark for mark in DELIMITERS if any(line.count(mark) >= FEWEST_PIXELS for line in head))
    reader = csv.reader(lines, delimiter=next(usable, ","), skipinitialspace=True)
    started = False
    for cells in reader:
        while cells and not cells[-1].strip():
            cells.pop()
        if sum(map(bool, cells)) >= FEWEST_PIXELS or (started and cells and not cells[0].startswith("#")):
            started = True
            yield reader.line_num, cells


def _images(rows: Iterator[Row]) -> tuple[Array, list[str]]:
    head = list(islice(rows, 1000))
    header = head.pop(0)[1] if head and _is_header(head[0][1]) else None
    if not head:
        raise InkError(f"no row holds a label and {FEWEST_PIXELS} or more pixels.")
    width = len(header or head[0][1])
    label_column, ignored = _columns(header, [cells for _, cells in head if len(cells) == width])
    side = isqrt(width - len(ignored))
    if side * side != width - len(ignored):
        raise InkError(
            f"a row needs a label and a square number of pixels, such as 1 + 784, but has {width} cells."
        )

    images, labels = [], []
    for line, cells in chain(head, rows):
        if cells == header:
            continue
        if len(cells) != width:
            raise InkError(f"line {line} has {len(cells)} cells, but the table has {width} columns.")
        labels.append(_label(line, cells[label_column]))
        for column in ignored:
            del cells[column]
        images.append(_pixels(line, cells))
    return np.stack(images).reshape(-1, side, side), labels


def _is_header(cells: list[str]) -> bool:
    """Headings are words, or count the columns as pandas does."""
    if sum(not _NUMBER.fullmatch(cell.strip()) for cell in cells) > len(cells) / 2:
        return True
    middle = [cell.strip() for cell in cells[2:-1]]
    return any(middle == [str(start + step) for step in range(len(middle))] for start in range(4))


def _columns(header: list[str] | None, rows: list[list[str]]) -> tuple[int, list[int]]:
    """Which column is the label, and which are not pixels, last first."""
    headings = [heading.strip().lower() for heading in header or []]
    indices = [column for column, heading in enumerate(headings) if heading in INDEX_HEADINGS]
    named = [column for column, heading in enumerate(headings) if heading in LABEL_HEADINGS]
    if not named and rows:
        # A corner pixel is a number and nearly always paper, so the end column that is not is the label.
        kept = [column for column in range(len(rows[0])) if column not in indices]
        named = [column for column in (kept[0], kept[-1]) if not _is_corner([row[column] for row in rows])]
    if len(named) != 1:
        raise InkError('it is not clear which column holds the labels. Give that one the heading "label".')
    return named[0], sorted({*indices, *named}, reverse=True)


def _is_corner(cells: list[str]) -> bool:
    [(commonest, count)] = Counter(cells).most_common(1)
    return count > 0.8 * len(cells) and bool(_NUMBER.fullmatch(commonest.strip()))


def _label(line: int, cell: str) -> str:
    """A program that writes every column as a float makes "7.0" or "7.000e+00" of the label 7."""
    label = cell.strip()
    if not label:
        raise InkError(f"line {line} has no label.")
    if _NUMBER.fullmatch(label) and not label.isdecimal():
        return f"{float(label.replace(',', '.')):g}"
    return label


def _pixels(line: int, cells: list[str]) -> Array:
    try:
        values = np.array(cells, dtype=np.float64)
    except ValueError:
        for cell in cells:
            if not _NUMBER.fullmatch(cell.strip()):
                raise InkError(f"line {line} has {cell[:20]!r} where a pixel's value should be.") from None
        values = np.array([cell.replace(",", ".") for cell in cells], dtype=np.float64)
    outside = ~((values >= -1) & (values <= 255))
    if outside.any():
        raise InkError(f"line {line} has the pixel {cells[outside.argmax()]}, but pixels run from 0 to 255.")
    return values.astype(np.float32)
