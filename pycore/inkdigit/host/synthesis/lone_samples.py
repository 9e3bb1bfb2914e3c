"""Samples for the tiny network: plain digits and operators, and all that must not pass for one."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import hand, lines, texts
from inkdigit.host.synthesis.marks import extent, turning
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.host.synthesis.stock import Stock
from inkdigit.host.synthesis.strips import LEVELS
from inkdigit.host.synthesis.writer import Writer
from inkdigit.ink.lone import LABELS, square
from inkdigit.line.classes import OTHER
from inkdigit.nn.arrays import Array

_PART = 64


class LoneSynthesiser:
    def __init__(self, folder: Path) -> None:
        self._stock = Stock(folder)

    def __call__(self, rng: Generator) -> tuple[Array, Array]:
        """Some images, and their indices into `LABELS`."""
        images, classes = zip(*(_sample(self._stock, rng) for _ in range(_PART)), strict=True)
        return np.array(images), np.array(classes, np.int32)


def _sample(stock: Stock, rng: Generator) -> tuple[Array, int]:
    writer = Writer(stock, rng)
    kind = weighted(
        rng,
        {"digit": 62, "sign": 15, "pair": 7, "roman": 3, "letter": 7, "doodle": 9, "spoilt": 4, "struck": 6},
    )
    digit = texts.digits(rng, 1)
    if kind in lines.KINDS:
        marks = writer.numeral(pick("VLCDM", rng)) if kind == "roman" else lines.write(kind, writer)
    else:
        pair = pick(
            [
                f"1{digit}",
                f"{digit}1",
                "11",
                f".{digit}",
                f"-{digit}",
                f"{digit}^{texts.digits(rng, 1)}",
                f"{digit})",
            ],
            rng,
        )
        marks = writer.line(
            {"digit": digit, "sign": pick("+++++××××<<>>>=÷(())//%$€£¥", rng), "pair": pair}[kind]
        )
    matrix = turning(rng.normal(0, 0.08)) @ np.array([[1, 0], [rng.normal(-0.04, 0.15), 1]])
    marks = [mark.mapped(matrix) for mark in marks if mark.label != "^"]
    device = weighted(rng, {None: 8, hand.shake: 1, hand.coarsen: 1})
    strokes = [device(stroke, rng) if device else stroke for mark in marks for stroke in mark.strokes]
    image = square([stroke[::-1] if rng.random() < 0.04 else stroke for stroke in strokes], extent(marks))
    label = marks[0].label if kind in ("digit", "sign") and marks[0].label in LABELS else OTHER
    return np.rint(image * LEVELS).astype(np.int8), LABELS.index(label)
