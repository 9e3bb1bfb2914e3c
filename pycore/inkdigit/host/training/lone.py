"""The small network that knows a lone, plain digit from everything else that can be drawn."""

from collections.abc import Callable
from typing import Any

import numpy as np
from optax import softmax_cross_entropy_with_integer_labels

from inkdigit.host.synthesis.lone_samples import LoneSynthesiser
from inkdigit.host.synthesis.strips import LEVELS
from inkdigit.host.training import convnet, credits
from inkdigit.host.training.convnet import layer
from inkdigit.host.training.job import Job
from inkdigit.ink.lone import LABELS

LAYERS = [
    layer(16, (4, 4), (4, 4)),
    layer(32, stride=(2, 2)),
    layer(32, add=1),
    layer(96, (4, 4), (4, 4)),
    layer(len(LABELS), (1, 1)),
]


def train(job: Job) -> None:
    card = {
        "name": "lone",
        "description": "Answers for a plain digit or operator.",
        "classes": LABELS,
        "layers": LAYERS,
        "training_data": credits.PENS,
    }
    synthesiser = LoneSynthesiser, job.data
    recipe = convnet.Recipe(
        card, 3, 20_000, rate=0.016, batch=2, synthesiser=synthesiser, reuse=6, loss=_loss
    )
    convnet.train(job, recipe)


def _loss(network: Callable[..., Any], part: tuple[Any, Any]) -> Any:
    return softmax_cross_entropy_with_integer_labels(
        network(part[0] / np.float32(LEVELS))[:, 0, 0], part[1]
    ).mean()
