"""The line networks: CTC for the text, and a second head for each symbol's box."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from inkdigit.host.synthesis.rows import FRAMES, LABELS, MOST_SYMBOLS, Row, RowSynthesiser
from inkdigit.host.synthesis.strips import LEVELS
from inkdigit.host.training import convnet, credits
from inkdigit.host.training.convnet import layer
from inkdigit.host.training.ctc import alignment
from inkdigit.host.training.job import Job
from inkdigit.line.classes import BOX_UNIT, CLASSES, COLUMN, FRAME, HEIGHT, SPANS

LAYERS = [
    layer(24, (4, 4), (2, 2)),
    layer(48, stride=(2, 2)),
    layer(48, add=1),
    layer(96, stride=(2, 1)),
    layer(160, (4, 1), (4, 1)),
    *(layer(160, (1, 3), dilation=(1, gap), add=4 + index) for index, gap in enumerate((1, 2, 3, 1))),
    layer(COLUMN // FRAME * (len(CLASSES) + 5), (1, 1)),
]

_SPAN_WEIGHT, _BOX_WEIGHT = 0.45, 0.2
_NEAR_ENOUGH = 2 / BOX_UNIT  # a smaller miss pulls less, so that boxes do not drown out the text
_REACH = 28  # pixels; the network cannot see the far side of a wider box


def train(job: Job) -> None:
    kind = job.name.removesuffix("-line")
    neutral = {"glyph_weight": 0.0, "temperature": 1.0} | (
        {"detector_weight": 1.0, "numeral_weight": 0.5} if kind == "pictured" else {}
    )
    card = {
        "name": job.name,
        "description": f"Reads a {kind} strip as boxed symbols.",
        "classes": CLASSES,
        "calibration": neutral,
        "layers": LAYERS,
        "training_data": credits.of_lines(has_more_fonts=bool(job.fonts)),
    }
    synthesiser = RowSynthesiser, kind, job.data, job.fonts
    recipe = convnet.Recipe(
        card, 3, 90_000, rate=0.008, batch=8, synthesiser=synthesiser, reuse=2, loss=_loss
    )
    convnet.train(job, recipe)


def _loss(network: Callable[..., Any], part: Any) -> Any:
    row = Row(*part)
    outputs = network(row.image[None] / np.float32(LEVELS), row.mask[None]).reshape(FRAMES, -1)
    chances, boxes = jax.nn.softmax(outputs[:, : len(CLASSES)]), outputs[:, len(CLASSES) :]
    either = chances[:, LABELS["."]] + chances[:, LABELS[","]]
    chances = jnp.concatenate([chances, either[:, None]], axis=1) + row.label_noise[:, None]
    inside, frames = row.mask[::FRAME], jnp.arange(FRAMES)[:, None]
    choice = jax.nn.one_hot(row.classes, len(LABELS))

    seen = jax.lax.stop_gradient(chances)
    allowed = (row.windows[:, 0] <= frames) & (frames <= row.windows[:, 1])
    is_blank, is_symbol = alignment(
        jnp.where(inside, seen[:, 0] * row.may_be_blank, 1),
        seen @ choice.T * allowed,
        row.classes != jnp.roll(row.classes, 1),
        row.length,
    )
    # A span has many frames, so each counts for less than a symbol's one.
    is_span = np.array([label in SPANS for label in LABELS])
    wanted = (is_symbol @ choice).at[:, 0].add(is_blank) * np.where(is_span, _SPAN_WEIGHT, 1)
    text_loss = -(wanted * jnp.log(chances) * inside[:, None]).sum()

    known = ~jnp.isnan(row.boxes[:, 0])
    weight = (is_symbol * known).sum(axis=1)
    # A GPU's usual precision would blur places by a pixel.
    truth = jnp.matmul(is_symbol, jnp.nan_to_num(row.boxes), precision="highest") / (weight[:, None] + 1e-9)
    origin = jnp.concatenate([jnp.tile((frames + 0.5) * FRAME, 2), jnp.full((FRAMES, 3), HEIGHT / 2)], axis=1)
    offsets = (truth - origin).clip(-_REACH, _REACH) / BOX_UNIT
    misses = optax.huber_loss(boxes, offsets, delta=_NEAR_ENOUGH).sum(axis=1) / _NEAR_ENOUGH
    box_loss = (misses * weight * (1 - 0.93 * is_symbol @ (choice @ is_span))).sum()
    return (text_loss + _BOX_WEIGHT * box_loss) / MOST_SYMBOLS
