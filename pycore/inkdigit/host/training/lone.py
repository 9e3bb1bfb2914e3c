"""The small network that knows a lone, plain digit from everything else that can be drawn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from optax import softmax_cross_entropy_with_integer_labels

from inkdigit.host.synthesis import hand, lines, texts
from inkdigit.host.synthesis.marks import extent, turning
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.host.synthesis.stock import Stock
from inkdigit.host.synthesis.strips import LEVELS
from inkdigit.host.synthesis.writer import Writer
from inkdigit.host.training import convnet
from inkdigit.host.training.convnet import layer
from inkdigit.host.training.job import Job
from inkdigit.ink.lone import LABELS, square
from inkdigit.line.classes import OTHER
from inkdigit.nn.arrays import Array

LAYERS = [
    layer(16, (4, 4), (4, 4)),
    layer(32, stride=(2, 2)),
    layer(32, add=1),
    layer(96, (4, 4), (4, 4)),
    layer(len(LABELS), (1, 1)),
]

_PARTS, _PART = 2, 64


def train(job: Job) -> None:
    card = {
        "name": "lone",
        "description": "Answers for a plain digit or operator.",
        "classes": LABELS,
        "layers": LAYERS,
    }
    card["training_data"] = convnet.credits(job)[2:6]
    convnet.train(
        job, convnet.Recipe(card, 3, 20_000, partial(_sample, Stock(job.data)), 4000, _batch, _loss)
    )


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


def _batch(samples: Sequence[tuple[Array, int]], rng: Generator) -> tuple[Array, Array]:
    images, classes = zip(
        *(samples[index] for index in rng.integers(len(samples), size=_PARTS * _PART)), strict=True
    )
    return np.reshape(images, (_PARTS, _PART, *images[0].shape)), np.reshape(classes, (_PARTS, _PART))


def _loss(network: Callable[..., Any], part: tuple[Any, Any]) -> Any:
    return softmax_cross_entropy_with_integer_labels(
        network(part[0] / np.float32(LEVELS))[:, 0, 0], part[1]
    ).mean()
