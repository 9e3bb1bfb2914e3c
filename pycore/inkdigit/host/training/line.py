"""The line networks: CTC for the text, and a second head for each symbol's box."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.random import Generator

from inkdigit.host.synthesis.strips import EITHER_SEPARATOR, LEVELS, Sample, StripSynthesiser
from inkdigit.host.training import convnet
from inkdigit.host.training.convnet import layer
from inkdigit.host.training.ctc import alignment
from inkdigit.host.training.job import Job
from inkdigit.line.classes import BOX_UNIT, CLASSES, COLUMN, FRAME, GUTTER, HEIGHT, SPANS
from inkdigit.nn.arrays import Array

LAYERS = [
    layer(24, (4, 4), (2, 2)),
    layer(48, stride=(2, 2)),
    layer(48, add=1),
    layer(96, stride=(2, 1)),
    layer(160, (4, 1), (4, 1)),
    *(layer(160, (1, 3), dilation=(1, gap), add=4 + index) for index, gap in enumerate((1, 2, 3, 1))),
    layer(COLUMN // FRAME * (len(CLASSES) + 5), (1, 1)),
]

_ROWS, _WIDTH, _MOST_SYMBOLS = 8, 1024, 72
_FRAMES = _WIDTH // FRAME
_LABELS = {label: index for index, label in enumerate((*CLASSES, EITHER_SEPARATOR))}
_SPAN_WEIGHT, _BOX_WEIGHT = 0.45, 0.2
_NEAR_ENOUGH = 2 / BOX_UNIT  # a smaller miss pulls less, so that boxes do not drown out the text
_REACH = 28  # pixels; the network cannot see the far side of a wider box


class Row(NamedTuple):
    """Strips side by side, with the symbols of them all as one text."""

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


def train(job: Job) -> None:
    kind = job.name.removesuffix("-line")
    neutral = {"glyph_weight": 0.0, "temperature": 1.0} | (
        {"detector_weight": 1.0} if kind == "pictured" else {}
    )
    card = {
        "name": job.name,
        "description": f"Reads a {kind} strip as boxed symbols.",
        "classes": CLASSES,
        "calibration": neutral,
        "layers": LAYERS,
        "training_data": convnet.credits(job),
    }
    synthesiser = StripSynthesiser(kind, job.data, job.fonts)
    convnet.train(job, convnet.Recipe(card, 3, 90_000, synthesiser, 3200, _batch, _loss))


def _batch(samples: Sequence[Sample], rng: Generator) -> Row:
    return Row(*map(np.array, zip(*(_pack(samples, rng) for _ in range(_ROWS)), strict=True)))


def _pack(samples: Sequence[Sample], rng: Generator) -> Row:
    image, mask = np.zeros((HEIGHT, _WIDTH, 3), np.int8), np.zeros(_WIDTH, np.float32)
    label_noise, may_be_blank = np.full(_FRAMES, 1e-5, np.float32), np.ones(_FRAMES, np.float32)
    symbols: list[tuple[float, ...]] = []
    x = 0
    for index in rng.integers(len(samples), size=24):
        strip, targets, noise = samples[index]
        end = x + strip.shape[1]
        if end > _WIDTH or len(symbols) + len(targets) > _MOST_SYMBOLS:
            continue
        image[:, x:end], mask[x:end], label_noise[x // FRAME : end // FRAME] = strip, 1, noise
        for label, box, bar in targets:
            if box is None:
                symbols.append((_LABELS[label], x // FRAME, end // FRAME - 1, *[np.nan] * 5))
                continue
            reach = box.width / 2 if label in SPANS else max(0.25 * box.width, 5 if label == "^" else 2.5)
            first, last = (int(min(max(x + box.x + side, x), end - 1) // FRAME) for side in (-reach, reach))
            if label in SPANS:
                may_be_blank[first + 2 : last - 1] = 0
            symbols.append(
                (_LABELS[label], first, last, x + box.left, x + box.right, box.top, box.bottom, bar)
            )
        x = end + GUTTER
    table = np.zeros((_MOST_SYMBOLS, 8), np.float32)
    table[: len(symbols)] = np.reshape(symbols, (-1, 8))
    count, classes = np.array(len(symbols), np.int32), table[:, 0].astype(np.int32)
    return Row(image, mask, label_noise, may_be_blank, count, classes, table[:, 1:3], table[:, 3:])


def _loss(network: Callable[..., Any], row: Row) -> Any:
    outputs = network(row.image[None] / np.float32(LEVELS), row.mask[None]).reshape(_FRAMES, -1)
    chances, boxes = jax.nn.softmax(outputs[:, : len(CLASSES)]), outputs[:, len(CLASSES) :]
    either = chances[:, _LABELS["."]] + chances[:, _LABELS[","]]
    chances = jnp.concatenate([chances, either[:, None]], axis=1) + row.label_noise[:, None]
    inside, frames = row.mask[::FRAME], jnp.arange(_FRAMES)[:, None]
    choice = jax.nn.one_hot(row.classes, len(_LABELS))

    seen = jax.lax.stop_gradient(chances)
    allowed = (row.windows[:, 0] <= frames) & (frames <= row.windows[:, 1])
    is_blank, is_symbol = alignment(
        jnp.where(inside, seen[:, 0] * row.may_be_blank, 1),
        seen @ choice.T * allowed,
        row.classes != jnp.roll(row.classes, 1),
        row.length,
    )
    # A span has many frames, so each counts for less than a symbol's one.
    is_span = np.array([label in SPANS for label in _LABELS])
    wanted = (is_symbol @ choice).at[:, 0].add(is_blank) * np.where(is_span, _SPAN_WEIGHT, 1)
    text_loss = -(wanted * jnp.log(chances) * inside[:, None]).sum()

    known = ~jnp.isnan(row.boxes[:, 0])
    weight = is_symbol @ known
    truth = is_symbol @ jnp.nan_to_num(row.boxes) / (weight[:, None] + 1e-9)
    origin = jnp.concatenate(
        [jnp.tile((frames + 0.5) * FRAME, 2), jnp.full((_FRAMES, 3), HEIGHT / 2)], axis=1
    )
    offsets = (truth - origin).clip(-_REACH, _REACH) / BOX_UNIT
    misses = optax.huber_loss(boxes, offsets, delta=_NEAR_ENOUGH).sum(axis=1) / _NEAR_ENOUGH
    box_loss = (misses * weight * (1 - 0.93 * is_symbol @ (choice @ is_span))).sum()
    return (text_loss + _BOX_WEIGHT * box_loss) / _MOST_SYMBOLS
