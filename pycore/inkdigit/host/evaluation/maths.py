"""Real dates, sums, fractions and powers, under the alphabet "math"."""

from collections.abc import Iterator
from pathlib import Path

from inkdigit.host.data import pens, photographs
from inkdigit.host.evaluation.drawn import everyday, plain_numbers, read_real
from inkdigit.host.evaluation.report import Measure, read_all, right_and_wrong, thin


def measure(folder: Path, split: str, model: str | None, limit: int | None) -> Iterator[Measure]:
    kinds = {
        "Math: UNIPEN dates, times, prices, phones": everyday(folder, split),
        "Math: CROHME sums on one line": pens.crohme(folder, "sums", split),
        "Math: CROHME fractions and powers": pens.crohme(folder, "stacked", split),
        "Math: plain real numbers": plain_numbers(folder, split),
    }
    for name, samples in kinds.items():
        yield from right_and_wrong(name, read_real(samples, limit, alphabet="math", model=model))
    photos = read_all("sums", thin(photographs.photos(folder, "maths"), limit), alphabet="math", model=model)
    yield from right_and_wrong(
        "Math: real photos of sums (validation)", [photo.loosely() for photo in photos]
    )
