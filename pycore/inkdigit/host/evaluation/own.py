"""A user's own labelled images, one symbol each."""

from collections.abc import Iterator
from pathlib import Path

from inkdigit.host.data import own_data
from inkdigit.host.evaluation.report import Measure, read_all, right_and_wrong, thin


def measure(path: Path, model: str | None, limit: int | None) -> Iterator[Measure]:
    samples = thin(list(zip(*own_data.load(path), strict=True)), limit)
    yield from right_and_wrong(path.name, read_all(path.name, samples, model=model, length=1), matrix=True)
