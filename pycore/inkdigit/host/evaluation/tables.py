"""Whether each cell of a table is right and in its place: real sudokus, and sheets of real logbook cells."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from inkdigit.host.data import photographs
from inkdigit.host.data.photographs import Photograph
from inkdigit.host.evaluation.report import Measure, Outcome, loose, read_all, right_and_wrong, thin
from inkdigit.host.synthesis import camera
from inkdigit.reading import Cell, Reading

Rows = list[list[str | None]]
"""Each cell's text: "" for a blank, `WORDS` for a heading, and None where it is not scored."""

WORDS = "<words>"
_HEADINGS = ("Weight", "Height", "Pulse", "Dose", "Count", "Total", "Visits", "Stock")
_ROWS, _COLUMNS, _CELL = 10, 6, (120, 68)


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    sudokus = [
        (
            image,
            [
                [{"0": "", "10": None}.get(cell, cell) for cell in line.split()]
                for line in text.strip().splitlines()
            ],
        )
        for image, text in thin(photographs.sudoku_photos(folder), limit and -(-limit // 81))
    ]
    cells = photographs.logbook(folder, split)[:limit]
    rng, size = np.random.default_rng(0), _ROWS * _COLUMNS * 5 // 6
    sheets = [compose_sheet(cells[first : first + size], rng) for first in range(0, len(cells), size)]
    for name, tables in (
        ("Cells of real sudoku photos (validation)", sudokus),
        ("Cells of sheets of logbook cells", sheets),
    ):
        pages = read_all(name, [(image, "") for image, _ in tables], model=model)
        yield from right_and_wrong(
            name,
            [cell for page, (_, rows) in zip(pages, tables, strict=True) for cell in by_cell(page, rows)],
        )


def by_cell(page: Outcome, truth: Rows) -> Iterator[Outcome]:
    """Compare the largest table place by place. A blank or a heading that is wrong counts as sure."""
    found: list[list[Cell]] = max(
        (table["rows"] for table in page.reading.tables),
        key=lambda rows: len(rows) * len(rows[0]),
        default=[],
    )
    for row, texts in enumerate(truth):
        for column, text in enumerate(texts):
            if text is None:
                continue
            if row >= len(found) or column >= len(found[row]):
                yield Outcome(page.source, text, Reading(status="unsure", text="<missing>", confidence=0.0))
                continue
            cell = found[row][column]
            x, y, width, height = cell.box
            read = Reading(
                status="unsure" if cell.status == "unsure" else "ok",
                text=WORDS if cell.status == "words" else loose(cell.text),
                confidence=cell.confidence,
            )
            yield Outcome(page.source.crop((x, y, x + width, y + height)), loose(text), read)


def compose_sheet(cells: list[Photograph], rng: Generator) -> tuple[Image.Image, Rows]:
    """Cells in a ruled grid under printed headings, with blanks, seen in perspective and half in shadow."""
    (width, height), margin = _CELL, 130
    sheet = Image.new("L", (_COLUMNS * width + 2 * margin, (_ROWS + 1) * height + 2 * margin), 220)
    pen, queue = (
        ImageDraw.Draw(sheet),
        dict(zip(rng.permutation(_ROWS * _COLUMNS).tolist(), cells, strict=False)),
    )
    rows: Rows = [[WORDS] * _COLUMNS, *(list[str | None]([""] * _COLUMNS) for _ in range(_ROWS))]
    for column, heading in enumerate(rng.permutation(_HEADINGS)[:_COLUMNS]):
        pen.text(
            (margin + (column + 0.5) * width, margin + height / 2), heading, 40, anchor="mm", font_size=28
        )
    for place, (image, text) in queue.items():
        row, column = divmod(place + _COLUMNS, _COLUMNS)
        grey = np.asarray(image.convert("L").resize(_CELL, Image.Resampling.BICUBIC), float)
        sheet.paste(
            Image.fromarray((grey * 220 / np.median(grey)).clip(0, 255).astype(np.uint8)),
            (margin + column * width, margin + row * height),
        )
        rows[row][column] = text
    for x in range(margin, sheet.width - margin + 1, width):
        pen.line((x, margin, x, sheet.height - margin), 70, 2)
    for y in range(margin, sheet.height - margin + 1, height):
        pen.line((margin, y, sheet.width - margin, y), 70, 2)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.array(sheet.size, np.float32)
    view = cv2.getPerspectiveTransform(corners, corners + rng.normal(0, 25, (4, 2)).astype(np.float32))
    photo = cv2.warpPerspective(np.asarray(sheet), view, sheet.size, borderValue=(60,)) * camera.shadow(
        sheet.size[::-1], 500, rng
    )
    return Image.fromarray((photo + rng.normal(0, 1.5, photo.shape)).clip(0, 255).astype(np.uint8)), rows
