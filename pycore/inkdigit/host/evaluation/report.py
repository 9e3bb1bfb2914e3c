"""Count, print and picture the outcomes of reading labelled samples."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from matplotlib.figure import Figure
from tqdm import tqdm

from inkdigit.host.files import write_atomically
from inkdigit.reader import read
from inkdigit.reading import Reading

T = TypeVar("T")

_SHEET_COLUMNS = 8
_SHEET_MISTAKES = 64


class Outcome(NamedTuple):
    source: Any
    """What was read: a list of strokes, or an array of pixels."""
    truth: str
    reading: Reading

    @property
    def is_right(self) -> bool:
        return self.reading.text == self.truth

    def loosely(self) -> "Outcome":
        return Outcome(self.source, loose(self.truth), Reading(self.reading, text=loose(self.reading.text)))


def loose(text: str) -> str:
    """The labels of real lines do not tell a point from a comma, nor where the spaces are."""
    return "".join(text.split()).replace(",", ".")


@dataclass(frozen=True)
class Measure:
    name: str
    count: int
    total: int
    mistakes: Sequence[Outcome] = ()
    """The outcomes that count against it, for the sheet."""
    confusions: str = ""

    def __str__(self) -> str:
        return f"{self.name:<52}{self.count / max(self.total, 1):>8.2%}  ({self.count} of {self.total})"


def read_all(name: str, samples: Iterable[tuple[Any, str]], **options: Any) -> list[Outcome]:
    """Read each (source, truth) through the public interface."""
    shown = tqdm(list(samples), desc=name, leave=False, disable=None)
    return [Outcome(source, truth, read(source, **options)) for source, truth in shown]


def thin(items: Sequence[T], limit: int | None) -> Sequence[T]:
    """At most `limit` items, evenly spread."""
    return items[:: -(-len(items) // limit)] if limit and items else items


def failing(name: str, outcomes: Sequence[Outcome], fails: Callable[[Outcome], bool]) -> Measure:
    mistakes = [outcome for outcome in outcomes if fails(outcome)]
    return Measure(name, len(mistakes), len(outcomes), mistakes)


def right_and_wrong(name: str, outcomes: Sequence[Outcome], *, matrix: bool = False) -> Iterator[Measure]:
    """How many texts are right whatever their status; wrong yet "ok"; and "unsure"."""
    wrong = [outcome for outcome in outcomes if not outcome.is_right]
    confusions = confusion_matrix(outcomes) if matrix else ""
    yield Measure(f"{name}: right", len(outcomes) - len(wrong), len(outcomes), wrong, confusions)
    yield Measure(f"{name}: wrong yet ok", sum(one.reading.status == "ok" for one in wrong), len(outcomes))
    yield failing(f"{name}: unsure", outcomes, lambda outcome: outcome.reading.status == "unsure")


def confusion_matrix(outcomes: Sequence[Outcome]) -> str:
    """A row for each true label and a column for each text read; "else" is any other text."""
    labels = sorted({outcome.truth for outcome in outcomes})
    counts = Counter(
        (one.truth, one.reading.text if one.reading.text in labels else "else") for one in outcomes
    )
    columns = [*labels, "else"]
    rows = [["", *columns]]
    rows += [[truth, *(str(counts[truth, text] or ".") for text in columns)] for truth in labels]
    return "\n".join("".join(f"{cell:>6}" for cell in row) for row in rows)


def draw_sheet(mistakes: Sequence[Outcome], path: Path) -> None:
    """Picture the mistakes, the most confident first."""
    worst = sorted(mistakes, key=lambda outcome: -outcome.reading.confidence)[:_SHEET_MISTAKES]
    rows = -(-len(worst) // _SHEET_COLUMNS)
    figure = Figure(figsize=(2 * _SHEET_COLUMNS, 1.3 * rows))
    figure.subplots_adjust(left=0.01, right=0.99, bottom=0.02, top=1 - 0.25 / rows, hspace=0.45)
    for index, (source, truth, reading) in enumerate(worst, 1):
        axes = figure.add_subplot(rows, _SHEET_COLUMNS, index)
        if isinstance(source, list):
            for stroke in source:
                axes.plot(stroke[:, 0], -stroke[:, 1], linewidth=1.2, marker=".", markevery=[0])
        else:
            axes.imshow(np.asarray(source), cmap="gray")
        title = f"{truth!r} as {reading.text!r} {reading.confidence:.2f}"
        axes.set_title(
            title, fontsize=8, color="firebrick" if reading.status == "ok" else "black", parse_math=False
        )
        axes.set_aspect("equal")
        axes.set_axis_off()
    figure.savefig(picture := BytesIO())
    write_atomically(path, picture.getvalue())
