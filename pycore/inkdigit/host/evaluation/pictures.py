"""Real scans and photos: logbooks, cheques, sudokus, envelopes, Roman numerals and whole pages."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from pathlib import Path

from inkdigit.grammar.numbers import make_reading
from inkdigit.host.data import datasets, photographs
from inkdigit.host.evaluation.report import Measure, Outcome, loose, read_all, right_and_wrong, thin
from inkdigit.reading import Number, Reading


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    cells = read_all("Logbook", thin(photographs.logbook(folder, split), limit), model=model)
    yield from right_and_wrong("Logbook cells", [cell.loosely() for cell in cells])

    amounts = read_all("Cheques", thin(photographs.cheques(folder, split), limit), model=model)
    yield from right_and_wrong("Cheque amounts, digits only", [digits_only(amount) for amount in amounts])

    cells = read_all("Sudoku", thin(photographs.sudoku_cells(folder, split), limit), model=model)
    yield from right_and_wrong("Sudoku cells", cells)

    envelopes = [(ink, str(digit)) for ink, digit in zip(*datasets.usps(folder, split), strict=True)]
    yield from right_and_wrong("USPS", read_all("USPS", thin(envelopes, limit), model=model))

    scans = thin(datasets.roman_scans(folder, split), limit)
    yield from right_and_wrong("Scanned Roman I to X", read_all("Roman", scans, alphabet="roman"))

    for name, kinds in (
        ("plain numbers", ("plain", "paint")),
        ("numbers among other things", ("mixed", "table")),
    ):
        pages = read_all("Photos", thin(photographs.photos(folder, *kinds), limit), model=model)
        lines = [line for page in pages for line in by_line(page) if line.truth]
        yield from right_and_wrong(f"Lines on photos of {name} (validation)", lines)
        sure = [(page, number) for page in pages for number in page.reading.numbers if number.status == "ok"]
        invented = [page for page, number in sure if loose(number.text) not in loose(page.truth)]
        yield Measure(f"Photos of {name}: ok, yet not on the page", len(invented), len(sure), invented)


def digits_only(outcome: Outcome) -> Outcome:
    """The cheques' labels leave out separators and the dash that closes an amount."""
    return outcome._replace(reading=Reading(outcome.reading, text=re.sub(r"\D", "", outcome.reading.text)))


def by_line(page: Outcome) -> Iterator[Outcome]:
    """An outcome for each line. A missed one has no text, and an invented one has no truth."""
    found = [
        make_reading([[Number(one) for one in line]])
        for _, line in groupby(page.reading.numbers, lambda one: one.line)
    ]
    truths = [loose(line) for line in page.truth.split("\n")]
    alignment = SequenceMatcher(None, truths, [loose(one.text) for one in found])
    for _, start, stop, first, last in alignment.get_opcodes():
        for truth, reading in zip_longest(truths[start:stop], found[first:last]):
            yield Outcome(page.source, truth or "", reading or make_reading([])).loosely()
