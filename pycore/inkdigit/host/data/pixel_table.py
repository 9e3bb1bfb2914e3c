"""Read a CSV file with one image a row, a label and its pixels, as Kaggle or a spreadsheet saves it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from math import isqrt
from pathlib import Path
from unicodedata import normalize

import numpy as np

from inkdigit.errors import InkError
from inkdigit.nn.arrays import Array

LABEL_HEADINGS = ("label", "labels", "class", "digit", "target", "y")
INDEX_HEADINGS = ("", "id", "imageid", "index", "unnamed: 0")
FEWEST_PIXELS = 16
# Comma is late because it may be the decimal mark, and space because it may pad any of the others.
DELIMITERS = "\t;|, "
_ROWS_TO_JUDGE_BY = 1000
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
    head = [line for line in lines[:_ROWS_TO_JUDGE_BY] if line.strip()]
    usable = (mark for mark in DELIMITERS if any(line.count(mark) >= FEWEST_PIXELS for line in head))
    reader = csv.reader(lines, delimiter=next(usable, ","), skipinitialspace=True)
    started = False
    for cells in reader:
        while cells and not cells[-1].strip():
            cells.pop()
        is_long = sum(map(bool, cells)) >= FEWEST_PIXELS
        started |= is_long
        if is_long or (started and cells and not cells[0].startswith("#")):
            yield reader.line_num, cells


def _images(rows: Iterator[Row]) -> tuple[Array, list[str]]:
    head = list(islice(rows, _ROWS_TO_JUDGE_BY))
    header = head.pop(0)[1] if head and _is_header(head[0][1]) else None
    if not head:
        raise InkError(f"no row holds a label and {FEWEST_PIXELS} or more pixels.")
    width = len(header or head[0][1])
    label_column, pixel_columns = _columns(header or [], [cells for _, cells in head], width)
    side = isqrt(len(pixel_columns))
    if side * side != len(pixel_columns) or len(pixel_columns) < FEWEST_PIXELS:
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
        images.append(_pixels(line, [cells[column] for column in pixel_columns]))
    return np.stack(images).reshape(-1, side, side), labels


def _is_header(cells: list[str]) -> bool:
    """Headings are words, or count the columns as pandas does."""
    if sum(not _NUMBER.fullmatch(cell.strip()) for cell in cells) > len(cells) / 2:
        return True
    middle = [cell.strip() for cell in cells[2:-1]]
    return any(middle == [str(start + step) for step in range(len(middle))] for start in range(4))


def _columns(header: list[str], rows: list[list[str]], width: int) -> tuple[int, list[int]]:
    """The label's column, and those of the pixels in their order."""
    headings = [heading.strip().lower() for heading in header]
    kept = [column for column in range(width) if not headings or headings[column] not in INDEX_HEADINGS]
    named = [column for column, heading in enumerate(headings) if heading in LABEL_HEADINGS]
    whole = [row for row in rows if len(row) == width]
    if not named and whole and kept:
        # A corner pixel is a number and nearly always paper, so the end column that is not is the label.
        named = [column for column in (kept[0], kept[-1]) if not _is_corner([row[column] for row in whole])]
    if len(named) != 1:
        raise InkError('it is not clear which column holds the labels. Give that one the heading "label".')
    kept.remove(named[0])
    # Headings such as pixel12 or 3x4 say where each pixel goes, and that the other columns are not pixels.
    places = [[int(number) for number in re.findall(r"\d{1,9}", heading)] for heading in headings]
    numbered = sorted((column for column in kept if places and places[column]), key=places.__getitem__)
    return named[0], numbered if len(numbered) >= FEWEST_PIXELS else kept


def _is_corner(cells: list[str]) -> bool:
    [(commonest, count)] = Counter(cells).most_common(1)
    return count > 0.8 * len(cells) and bool(_NUMBER.fullmatch(commonest.strip()))


def _label(line: int, cell: str) -> str:
    """A program that writes every column as a float makes "7.0" or "7.000e+00" of the label 7."""
    label = cell.strip()
    if not label:
        raise InkError(f"line {line} has no label.")
    if label.isdecimal():
        return normalize("NFKC", label)
    return f"{float(label.replace(',', '.')):.15g}" if _NUMBER.fullmatch(label) else label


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
