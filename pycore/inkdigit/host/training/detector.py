"""The detector: a feature pyramid that maps the writing and the rules of a picture."""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
import numpy as np
from optax import sigmoid_binary_cross_entropy

from inkdigit.host.synthesis.pages import LEVELS, Page, PageSynthesiser
from inkdigit.host.training import convnet, credits
from inkdigit.host.training.convnet import layer
from inkdigit.host.training.job import Job
from inkdigit.picture import maps

_HALVE = (2, 2)
LAYERS = [
    layer(12, (4, 4), _HALVE),
    layer(16, (4, 4), _HALVE),
    layer(32, stride=_HALVE),
    layer(32, add=2),
    layer(64, stride=_HALVE),
    layer(64, add=4),
    layer(64, stride=_HALVE),
    layer(64, add=6),
    layer(64, add=5),
    layer(32, add=3),
    layer(32, add=9),
    layer(16, (1, 1), add=1),
    layer(16),
    layer(maps.COUNT, (1, 1)),
]


def train(job: Job) -> None:
    card = {
        "name": "detector",
        "description": "Maps the writing and rules of a picture.",
        "layers": LAYERS,
        "training_data": credits.of_lines(has_more_fonts=bool(job.fonts)),
    }
    synthesiser = PageSynthesiser, job.data, job.fonts, job.seed
    recipe = convnet.Recipe(card, 1, 16_000, rate=0.01, batch=8, synthesiser=synthesiser, reuse=4, loss=_loss)
    convnet.train(job, recipe)


def _loss(network: Callable[..., Any], part: Any) -> Any:
    page = Page(*part)
    found, truth = network(page.image[None] / np.float32(LEVELS))[0], page.maps / np.float32(LEVELS)
    surprise = sigmoid_binary_cross_entropy(found, truth) * (truth >= 0)
    misses = jnp.abs(found - truth)
    is_core = truth[..., maps.CORE] > 0
    # Tall writing has a larger core, and should not count for more.
    weight = is_core * 2 ** -truth[..., maps.LOG_HEIGHT].clip(-0.5)
    on_cores = (
        0.5 * surprise[..., maps.WORD] + 0.5 * surprise[..., maps.LIGHT] + 1.5 * misses[..., maps.LOG_HEIGHT]
    )
    anywhere = surprise[..., maps.CORE] * (1 + 0.5 * is_core) + 0.8 * (
        surprise[..., maps.ACROSS] + surprise[..., maps.DOWN]
    )
    return 10 * (anywhere + weight * on_cores).mean()
