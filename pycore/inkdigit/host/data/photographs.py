"""Real photographs: cells of logbooks, cheques and sudokus, and whole pages."""

import io
import json
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from inkdigit.host.data.datasets import archive_files, find


class Photograph(NamedTuple):
    image: Image.Image
    text: str


def logbook(folder: Path, split: str) -> list[Photograph]:
    """By the file's number modulo 7: 1 is the test, 2 validates, and the rest train."""
    archive = find(folder, "logbook.zip")
    [(_, labels)] = archive_files(archive, "_values.txt")
    texts = dict(line.split(";") for line in labels.decode().split())
    return [
        _open(content, texts[name.name])
        for name, content in archive_files(archive, ".jpg")
        if {1: "test", 2: "validation"}.get(int(name.stem) % 7, "train") == split
    ]


def cheques(folder: Path, split: str) -> list[Photograph]:
    """The labels have only the digits. Files numbered below 100 validate."""
    files = [
        (name.stem.split("_"), content)
        for name, content in archive_files(find(folder, "cheques.zip"), ".jpg")
    ]
    return [_open(content, text) for (text, number), content in files if _split(number, 100) == split]


def sudoku_cells(folder: Path, split: str) -> list[Photograph]:
    """Files numbered below 150 validate."""
    return [
        _open(content, name.parent.name.replace("blank", ""))
        for name, content in archive_files(find(folder, "sudoku-cells.zip"), ".jpg")
        if _split(name.stem, 150) == split
    ]


def photos(folder: Path, *kinds: str) -> list[Photograph]:
    """Whole photos, model-labelled, all for validation. Kinds: plain, paint, mixed, table, maths."""
    files = {name.name: content for name, content in archive_files(find(folder, "photos.zip"), "")}
    labels = json.loads(files["labels.json"])
    return [_open(files[label["file"]], label["text"]) for label in labels if label["kind"] in kinds]


def sudoku_photos(folder: Path) -> list[Photograph]:
    """Whole grids, all for validation. In the text, 0 is a blank and 10 is pencil notes."""
    archive = find(folder, "sudoku-photos.zip")
    pairs = zip(archive_files(archive, ".jpg"), archive_files(archive, ".txt"), strict=True)
    return [_open(image, text.decode()) for (_, image), (_, text) in pairs]


def _split(number: str, first_test: int) -> str:
    return "validation" if int(number) < first_test else "test"


def _open(content: bytes, text: str) -> Photograph:
    return Photograph(Image.open(io.BytesIO(content)), text)
