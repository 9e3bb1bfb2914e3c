"""The default model: a small convolutional network, and a far smaller one that learns to imitate it."""

from typing import Any

from inkdigit.glyph.model import FIRST_STAGE
from inkdigit.host.synthesis.synthesiser import Pool
from inkdigit.host.training.export import calibrate
from inkdigit.host.training.job import Job
from inkdigit.host.training.network import forward
from inkdigit.nn.arrays import Array

_FIRST_STAGE_SURE = 0.997


def train(job: Job) -> None:
    train_network(job, "A convolutional network that also uses the pen's direction.", "digits", steps=20_000)


def train_network(
    job: Job, description: str, alphabet: str, *, steps: int, label_noise: float = 0.01
) -> None:
    pools = train, validation = job.pools(alphabet)
    layers = [
        _conv(24, size=5, stride=2, padding=2),
        _conv(32, padding=1),
        _conv(48, stride=2, padding=1),
        _conv(64, padding=1),
        _conv(96, stride=2),
        {"kind": "dense", "units": 128, "activation": "relu"},
        _head(train.labels),
    ]
    card = job.card(description, ["glyph"], layers, train.labels, alphabet)
    # Real scans are the hardest part of the pool, so training ends mostly on them.
    polish = train.favouring("mnist", 3.5) if "mnist" in train.sources else None
    arrays = job.fit(card, pools, steps, polish=polish, label_noise=label_noise)
    if job.samples:  # pictures have no direction, so the weights for it are still random
        arrays["0.weights"].reshape(layers[0]["units"], -1, 3)[:, :, 1:] = 0
    calibrate(card, arrays, validation, label_noise)
    card["second_look"] = True
    quantise = [f"{index}.weights" for index in range(1, len(layers) - 1)]
    if not job.samples:  # a user's few samples cannot show when a small network may be sure
        quantise += add_first_stage(job, card, arrays, pools, steps=3_000 + steps // 4)
    job.publish(card, arrays, validation, quantise)


def add_first_stage(
    job: Job, card: dict[str, Any], arrays: dict[str, Array], pools: tuple[Pool, Pool], steps: int
) -> list[str]:
    """Add to a card and its arrays a network a tenth the size. Return the names of its weights."""
    layers = [
        _conv(12, size=5, stride=2, padding=1),
        _conv(24, stride=2),
        _conv(40),
        _conv(40),
        _head(card["labels"]),
    ]

    def teacher(glyphs: Array) -> Any:
        return forward(card["layers"], arrays, glyphs)[0]

    small = card | {"layers": layers, "second_look": False}
    learnt = job.fit(small, pools, steps, stage="first", teacher=teacher)
    arrays |= {FIRST_STAGE + name: array for name, array in learnt.items()}
    card["first_look"] = {"layers": layers, "sure": _FIRST_STAGE_SURE}
    return [f"{FIRST_STAGE}{index}.weights" for index in range(len(layers))]


def _conv(units: int, *, size: int = 3, stride: int = 1, padding: int = 0) -> dict[str, Any]:
    window = {"size": size, "stride": stride, "padding": padding}
    return {"kind": "conv", "units": units, **window, "activation": "relu"}


def _head(labels: list[str]) -> dict[str, Any]:
    return {"kind": "dense", "units": len(labels), "activation": "linear"}
