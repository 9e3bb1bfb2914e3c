"""Real pen strokes that come as JSON Lines: UNIPEN, CROHME and Quick, Draw!."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from inkdigit.host.data.datasets import RESERVED_LETTERS, PenSample, archive_files, find


def unipen(folder: Path, part: str, split: str) -> list[PenSample]:
    """`part` is "symbols", "strings" or "words". Nothing with a reserved letter is trained on."""
    samples = _samples(find(folder, "unipen.zip"), part, split)
    return [one for one in samples if split != "train" or set(RESERVED_LETTERS).isdisjoint(one.label)]


def crohme(folder: Path, part: str, split: str) -> list[PenSample]:
    """`part` is "numbers", "sums" or "stacked". It has no training split."""
    return _samples(find(folder, "crohme.zip"), part, split)


def quickdraw(folder: Path, split: str) -> list[PenSample]:
    """The first 4,000 doodles train, the next 500 validate, and the last 500 test."""
    rows = {"train": slice(4000), "validation": slice(4000, 4500), "test": slice(4500, None)}[split]
    return [
        PenSample(
            [np.array(stroke[:2], float).T.copy() for stroke in row["drawing"]], row["word"], row["key_id"]
        )
        for row in map(json.loads, _lines(find(folder, "quickdraw.zip"), ".ndjson")[rows])
    ]


@cache
def _samples(archive: Path, part: str, split: str) -> list[PenSample]:
    rows: Any = (json.loads(line) for line in _lines(archive, f"{part}.jsonl") if split.encode() in line)
    return [
        PenSample([np.array(stroke, float) for stroke in row["strokes"]], row["text"], row["writer"])
        for row in rows
        if row["split"] == split
    ]


def _lines(archive: Path, ending: str) -> list[bytes]:
    return [line for _, content in archive_files(archive, ending) for line in content.splitlines()]
