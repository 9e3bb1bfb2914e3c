"""Scans and photos: envelopes, sudoku cells, Roman numerals, cheques and simulated pages."""

import io
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
from PIL import Image

from inkdigit.host.data import datasets
from inkdigit.host.evaluation import lines, photos
from inkdigit.host.evaluation.report import Measure, Outcome, read_all, right_and_wrong, thin
from inkdigit.host.synthesis import compose
from inkdigit.host.synthesis.sampling import pick
from inkdigit.lattice.numbers import make_reading
from inkdigit.nn.arrays import Array, Strokes
from inkdigit.reading import Reading


class Pages(NamedTuple):
    paper: str
    least_gap: float
    """In millimetres between the paths of the pen. At its width the inks touch; at none they run together."""
    number: int


LINES_A_PAGE = 10
PAGES = {
    "ruled paper": Pages("ruled", 0.5, 50),
    "squared paper": Pages("squared", 0.5, 15),
    "ruled paper, crowded": Pages("ruled", 0.0, 15),
}
# Files numbered below these are for validation, and the rest for the test.
FIRST_TEST_CELL, FIRST_TEST_CHEQUE = 150, 100


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    envelopes = [(ink, str(digit)) for ink, digit in zip(*datasets.usps(folder, split), strict=True)]
    yield from right_and_wrong("USPS", read_all("USPS", thin(envelopes, limit), model=model))

    cells = thin(sudoku_cells(folder, split), limit)
    yield from right_and_wrong("Sudoku cells", read_all("Sudoku", cells, model=model))

    scans = thin(datasets.roman_scans(folder, split), limit)
    yield from right_and_wrong("Scanned Roman I to X", read_all("Roman", scans, alphabet="roman"))

    amounts = read_all("Cheques", thin(cheques(folder, split), limit), model=model)
    yield from right_and_wrong("Cheque amounts, digits only", [digits_only(amount) for amount in amounts])

    for kind, pages in PAGES.items():
        count = min(pages.number, -(-limit // LINES_A_PAGE)) if limit else pages.number
        outcomes: list[Outcome] = []
        for photo, truth in simulated_pages(folder, split, kind, count):
            outcomes += by_line(*read_all(kind, [(Image.open(io.BytesIO(photo)), truth)], model=model))
        yield from right_and_wrong(f"Lines on photos of {kind}", outcomes)


def sudoku_cells(folder: Path, split: str) -> list[tuple[Array, str]]:
    files = _numbered(datasets.find(folder, "sudoku-cells.zip"), split, FIRST_TEST_CELL)
    return [(pixels, name.parent.name.replace("blank", "")) for name, pixels in files]


def cheques(folder: Path, split: str) -> list[tuple[Array, str]]:
    files = _numbered(datasets.find(folder, "cheques.zip"), split, FIRST_TEST_CHEQUE)
    return [(pixels, name.stem.partition("_")[0]) for name, pixels in files]


def _numbered(archive: Path, split: str, first_test: int) -> Iterator[tuple[PurePosixPath, Array]]:
    for name, content in datasets.archive_files(archive, ".jpg"):
        if (int(name.stem.rpartition("_")[2]) >= first_test) == (split == "test"):
            yield name, np.asarray(Image.open(io.BytesIO(content)))


def digits_only(outcome: Outcome) -> Outcome:
    """The cheques' labels leave out separators and the dash that closes an amount."""
    text = re.sub(r"\D", "", outcome.reading.text)
    return outcome._replace(reading=Reading(outcome.reading, text=text))


def simulated_pages(folder: Path, split: str, kind: str, count: int) -> Iterator[tuple[bytes, str]]:
    """JPEG photos of pages, each in the hand of one of the split's writers, with their text."""
    writers = lines.hands(datasets.pen_digits(folder, split))
    paper, least_gap, _ = PAGES[kind]
    for page in range(count):
        rng = np.random.default_rng([page, *f"{split} {paper}".encode()])
        strokes, text = write_page(pick(writers, rng), rng, photos.RULE_SPACING[paper], least_gap)
        yield photos.photograph(strokes, rng, paper), text


def write_page(
    writer: lines.Hand, rng: np.random.Generator, spacing: int, least_gap: float
) -> tuple[Strokes, str]:
    """A number a line, one in four signed or decimal, standing on the rules or a little off them."""
    height = rng.uniform(4, 6.3)
    step = spacing * (rng.integers(1, 3) if spacing > height + 1.5 else rng.integers(2, 4))
    strokes, texts = [], []
    for row in range(LINES_A_PAGE):
        texts.append((lines.signed_or_decimal if rng.random() < 0.25 else lines.whole_number)(rng))
        corner = photos.MARGIN + rng.uniform(2, 25), 40 + row * step - height + rng.normal(-0.3, 0.4)
        symbols = [lines.write_line(symbol, writer, rng) for symbol in texts[-1]]
        gaps = least_gap / height + rng.uniform(0, 1 / 3, len(symbols) - 1)
        line = compose.flatten(compose.in_a_row(symbols, gaps.tolist()))
        strokes += [stroke * height + corner for stroke in line]
    return strokes, "\n".join(texts)


def by_line(page: Outcome) -> Iterator[Outcome]:
    """An outcome for each line. One that was missed is wrong, and so is one that was never written."""
    found = [make_reading([list(line)]) for _, line in groupby(page.reading.numbers, lambda one: one.line)]
    truths = page.truth.split("\n")
    alignment = SequenceMatcher(None, truths, [one.text for one in found])
    for _, start, stop, first, last in alignment.get_opcodes():
        for truth, reading in zip_longest(truths[start:stop], found[first:last]):
            reading = reading or Reading(make_reading([]), status=page.reading.status)
            yield Outcome(_around(page.source, reading), truth or "", reading)


def _around(photo: Image.Image, reading: Reading) -> Array:
    """The part of the photo to show on the sheet of mistakes."""
    if not reading.numbers:
        return np.asarray(photo.reduce(8))
    x, y, width, height = max((number.box for number in reading.numbers), key=lambda box: box[2])
    return np.asarray(photo.crop((x - 60, y - 20, x + width + 60, y + height + 20)))
