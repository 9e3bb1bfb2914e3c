"""Numbers, dates and sums as people really drew them, with their own spacing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from inkdigit.grammar.values import is_decimal
from inkdigit.host.data import pens
from inkdigit.host.data.datasets import PenSample
from inkdigit.host.evaluation.report import Measure, Outcome, read_all, right_and_wrong, thin


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    digits = [one for one in pens.unipen(folder, "symbols", split) if one.label.isdigit()]
    yield from right_and_wrong("UNIPEN digits", read_real(digits, limit, model=model))
    yield from right_and_wrong(
        "Real drawn numbers", read_real(plain_numbers(folder, split), limit, model=model)
    )
    outcomes = read_real(everyday(folder, split), limit, model=model)
    yield from right_and_wrong("Real dates, times and prices, as digits", outcomes)
    for alphabet in ("digits", "roman")[: 1 if model else 2]:
        outcomes = read_real(pens.quickdraw(folder, split), limit, alphabet=alphabet, model=model)
        accepted = [outcome for outcome in outcomes if outcome.reading.status == "ok"]
        yield Measure(f"Quick Draw doodles, as {alphabet}: ok", len(accepted), len(outcomes), accepted)


def plain_numbers(folder: Path, split: str) -> list[PenSample]:
    strings = [one for one in pens.unipen(folder, "strings", split) if is_decimal(one.label)]
    return strings + pens.crohme(folder, "numbers", split)


def everyday(folder: Path, split: str) -> list[PenSample]:
    return [one for one in pens.unipen(folder, "strings", split) if not is_decimal(one.label)]


def read_real(samples: Sequence[PenSample], limit: int | None, **options: Any) -> list[Outcome]:
    outcomes = read_all("strokes", [(one.strokes, one.label) for one in thin(samples, limit)], **options)
    return [outcome.loosely() for outcome in outcomes]
