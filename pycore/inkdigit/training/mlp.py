"""The `mlp` model: a dense network on the 784 pixels, the back-propagation article's grown up."""

from inkdigit.methods.features import pixels
from inkdigit.training.export import calibrate
from inkdigit.training.ink_pool import ink_only
from inkdigit.training.job import Job

# Neighbouring pixels say much the same, so a narrow linear layer loses little and saves weights for depth.
HIDDEN = ((64, "linear"), (256, "relu"), (160, "relu"), (96, "relu"))


def train(job: Job) -> None:
    pool, validation = job.pools()
    sizes = [*HIDDEN, (len(pool.labels), "linear")]
    layers = [{"kind": "dense", "units": units, "activation": activation} for units, activation in sizes]
    card = job.card("A dense network on the pixels.", ["pixels"], layers, pool.labels)
    arrays = job.fit(
        card, (ink_only(pool), validation), 20_000, features=lambda glyphs: pixels(glyphs[..., 0])
    )
    calibrate(card, arrays, validation)
    job.publish(card, arrays, validation, quantise=[f"{index}.weights" for index in range(len(HIDDEN))])
