"""Strips side by side in rows of one size, so that training wastes little on padding."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis.strips import EITHER_SEPARATOR, Sample, StripSynthesiser, Target
from inkdigit.line.classes import CLASSES, FRAME, GUTTER, HEIGHT, SPANS
from inkdigit.nn.arrays import Array

WIDTH, MOST_SYMBOLS = 1024, 72
FRAMES = WIDTH // FRAME
LABELS = {label: index for index, label in enumerate((*CLASSES, EITHER_SEPARATOR))}


class Row(NamedTuple):
    """The symbols of all its strips are one text."""

    image: Array
    mask: Array
    label_noise: Array
    may_be_blank: Array
    length: Array
    classes: Array
    windows: Array
    """The first and last frame at which each symbol may be answered."""
    boxes: Array
    """Left, right, top, bottom and bar; NaN where they are not known."""


class RowSynthesiser:
    def __init__(self, kind: str, folder: Path, fonts: Path | None = None) -> None:
        self._strip = StripSynthesiser(kind, folder, fonts)

    def __call__(self, rng: Generator) -> Row:
        """As many strips as come before the first that does not fit."""
        samples: list[Sample] = []
        width = count = 0
        while True:
            sample = self._strip(rng)
            width, count = width + sample.strip.shape[1] + GUTTER, count + len(sample.targets)
            if width > WIDTH + GUTTER or count > MOST_SYMBOLS:
                return pack(samples)
            samples.append(sample)


def pack(samples: list[Sample]) -> Row:
    image, mask = np.zeros((HEIGHT, WIDTH, 3), np.int8), np.zeros(WIDTH, np.float32)
    label_noise, may_be_blank = np.full(FRAMES, 1e-5, np.float32), np.ones(FRAMES, np.float32)
    table, count, start = np.zeros((MOST_SYMBOLS, 8), np.float32), 0, 0
    for strip, targets, noise in samples:
        end = start + strip.shape[1]
        image[:, start:end], mask[start:end], label_noise[start // FRAME : end // FRAME] = strip, 1, noise
        for target in targets:
            first, last = _window(target, start, end)
            if target.label in SPANS and target.box:
                may_be_blank[first + 2 : last - 1] = 0
            box = target.box
            sides = (
                (start + box.left, start + box.right, box.top, box.bottom, target.bar)
                if box
                else [np.nan] * 5
            )
            table[count] = LABELS[target.label], first, last, *sides
            count += 1
        start = end + GUTTER
    classes = table[:, 0].astype(np.int32)
    return Row(
        image,
        mask,
        label_noise,
        may_be_blank,
        np.array(count, np.int32),
        classes,
        table[:, 1:3],
        table[:, 3:],
    )


def _window(target: Target, start: int, end: int) -> tuple[int, int]:
    """The frames around a symbol's middle, all those of a span, or anywhere in a strip that has no boxes."""
    label, box, _ = target
    if box is None:
        return start // FRAME, end // FRAME - 1
    reach = box.width / 2 if label in SPANS else max(0.25 * box.width, 5 if label == "^" else 2.5)
    first, last = (int(min(max(start + box.x + side, start), end - 1) // FRAME) for side in (-reach, reach))
    return first, last
