"""The default model: a small convolutional network."""

from typing import Any

from inkdigit.training.export import calibrate
from inkdigit.training.job import Job


def train(job: Job) -> None:
    train_network(job, "A convolutional network that also uses the pen's direction.", "digits", steps=20_000)


def train_network(
    job: Job, description: str, alphabet: str, *, steps: int, label_noise: float = 0.01
) -> None:
    pools = job.pools(alphabet)
    labels = pools[0].labels
    layers = [
        _conv(24, size=5, stride=2, padding=2),
        _conv(32),
        _conv(48, stride=2),
        _conv(64),
        _conv(96, stride=2, padding=0),
        {"kind": "dense", "units": 128, "activation": "relu"},
        {"kind": "dense", "units": len(labels), "activation": "linear"},
    ]
    card = job.card(description, ["glyph"], layers, labels, alphabet)
    # Real scans are the hardest part of the pool, so training ends mostly on them.
    polish = pools[0].favouring("mnist", 3.5) if "mnist" in pools[0].sources else None
    arrays = job.fit(card, pools, steps, polish=polish, label_noise=label_noise)
    if job.samples:  # pictures have no direction, so the weights for it are still random
        arrays["0.weights"].reshape(24, -1, 3)[:, :, 1:] = 0
    calibrate(card, arrays, pools[1], label_noise)
    card["second_look"] = True
    job.publish(card, arrays, pools[1], quantise=[f"{index}.weights" for index in range(1, len(layers) - 1)])


def _conv(units: int, *, size: int = 3, stride: int = 1, padding: int = 1) -> dict[str, Any]:
    return {
        "kind": "conv",
        "units": units,
        "size": size,
        "stride": stride,
        "padding": padding,
        "activation": "relu",
    }
