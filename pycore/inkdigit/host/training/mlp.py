"""The `mlp` model: a dense network on the 784 pixels, the back-propagation article's grown up."""

from collections.abc import Iterable
from typing import Any

from inkdigit.host.synthesis.synthesiser import Pool
from inkdigit.host.training.export import calibrate
from inkdigit.host.training.ink_pool import ink_only
from inkdigit.host.training.job import Job
from inkdigit.methods.features import pixels

# Neighbouring pixels say much the same, so a narrow linear layer loses little and saves weights for depth.
HIDDEN = ((64, "linear"), (256, "relu"), (160, "relu"), (96, "relu"))
STEPS = 20_000


def train(job: Job) -> None:
    pool, validation = job.pools()
    layers = dense_layers(HIDDEN, pool)
    card = job.card("A dense network on the pixels.", ["pixels"], layers, pool.labels)
    arrays = job.fit(
        card, (ink_only(pool), validation), STEPS, features=lambda glyphs: pixels(glyphs[..., 0])
    )
    calibrate(card, arrays, validation)
    job.publish(card, arrays, validation, quantise=[f"{index}.weights" for index in range(len(HIDDEN))])


def dense_layers(hidden: Iterable[tuple[int, str]], pool: Pool) -> list[dict[str, Any]]:
    """A card's layers: the given units and activations, then a score for each of the pool's labels."""
    sizes = [*hidden, (len(pool.labels), "linear")]
    return [{"kind": "dense", "units": units, "activation": activation} for units, activation in sizes]
