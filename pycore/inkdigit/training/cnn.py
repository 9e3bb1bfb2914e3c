"""The default model: a small convolutional network."""

from functools import partial
from typing import Any

from inkdigit.arrays import Array
from inkdigit.model import FIRST_LOOK
from inkdigit.training.export import calibrate
from inkdigit.training.job import Job
from inkdigit.training.network import Layers, forward


def _conv(units: int, *, size: int = 3, stride: int = 1, padding: int = 0) -> dict[str, Any]:
    return {"kind": "conv", "units": units, "size": size, "stride": stride, "padding": padding}


def _dense(units: int) -> dict[str, Any]:
    return {"kind": "dense", "units": units}


_EYE = _conv(24, size=5, stride=2, padding=2)
_QUICK = [_EYE, _conv(40, stride=2, padding=1), _conv(56, padding=1), _conv(96, stride=2), _dense(160)]
_THOROUGH = [
    _EYE,
    _conv(40, padding=1),
    _conv(56, stride=2, padding=1),
    _conv(72, padding=1),
    _conv(96, stride=2),
    _dense(96),
]
_FIRST_LOOK = [_conv(16, size=5, stride=2, padding=1), _conv(32, stride=2), _conv(48), _dense(48)]
_FIRST_LOOK_SURE = 0.99
_THOROUGH_VARIETY = 3
_THOROUGH_BATCH = 1024


def train(job: Job) -> None:
    description = "A convolutional network that also uses the pen's direction."
    steps = 50_000 if job.thorough else 20_000
    train_network(job, description, "digits", steps=steps, label_noise=0.003 if job.thorough else 0.01)


def train_network(job: Job, description: str, alphabet: str, *, steps: int, label_noise: float) -> None:
    """A thorough job trains a deeper network on more samples, and then gives it a first look."""
    pools = job.pools(alphabet, _THOROUGH_VARIETY if job.thorough else 1)
    train, validation = pools
    layers = _with_head(_THOROUGH if job.thorough else _QUICK, train.labels)
    card = job.card(description, ["glyph"], layers, train.labels, alphabet)
    options = {"label_noise": label_noise} | ({"batch": _THOROUGH_BATCH} if job.thorough else {})
    # Real scans are the hardest part of the pool, so training ends mostly on them.
    polish = train.favouring("mnist", 3.5) if "mnist" in train.sources else None
    arrays = job.fit(card, pools, steps, polish=polish, **options)
    calibrate(card, arrays, validation, label_noise)
    quantise = _hidden_weights(layers)
    if job.thorough:
        small = _with_head(_FIRST_LOOK, train.labels)
        teacher = partial(_scores, layers, dict(arrays))
        imitation = job.fit(
            card | {"layers": small}, pools, steps * 2 // 5, stage="first-look", teacher=teacher, **options
        )
        arrays |= {FIRST_LOOK + name: array for name, array in imitation.items()}
        quantise += [FIRST_LOOK + name for name in _hidden_weights(small)]
        card["first_look"] = {"layers": small, "sure": _FIRST_LOOK_SURE}
    if job.samples:
        _ignore_direction(arrays)
    card["second_look"] = True
    job.publish(card, arrays, validation, quantise, bits=7)


def _with_head(hidden: Layers, labels: list[str]) -> Layers:
    head = _dense(len(labels)) | {"activation": "linear"}
    return [*({**layer, "activation": "relu"} for layer in hidden), head]


def _hidden_weights(layers: Layers) -> list[str]:
    return [f"{index}.weights" for index in range(1, len(layers) - 1)]


def _scores(layers: Layers, arrays: dict[str, Array], glyphs: Array) -> Any:
    return forward(layers, arrays, glyphs)[0]


def _ignore_direction(arrays: dict[str, Array]) -> None:
    """Pictures have no direction, so after training on them alone the weights for it are still random."""
    for name in arrays.keys() & {"0.weights", f"{FIRST_LOOK}0.weights"}:
        arrays[name].reshape(len(arrays[name]), -1, 3)[:, :, 1:] = 0
