"""Train a fully convolutional network on samples that are synthesised as it goes."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import cv2
import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.random import Generator
from tqdm import tqdm

from inkdigit.host.training import export
from inkdigit.host.training.checkpoint import Checkpoint
from inkdigit.host.training.fit import muon
from inkdigit.host.training.job import Job
from inkdigit.nn.arrays import Array
from inkdigit.nn.convnet import Layer, forward, open_convnet
from inkdigit.nn.quantised import dequantised

Parameters = dict[str, Any]

_ROUND = 200  # steps between checkpoints, and between fresh samples
_ROUNDS_KEPT, _ROUNDS_AHEAD = 24, 4


class Recipe(NamedTuple):
    card: dict[str, Any]
    channels: int
    steps: int
    synthesise: Callable[[Generator], Any]
    fresh: int
    """Samples to synthesise each round. Making one costs more than learning from it, so each is reused."""
    batch: Callable[[Sequence[Any], Generator], Any]
    """Arrays whose first axis is the parts of a batch. A part is small enough to stay in the cache."""
    loss: Callable[[Callable[..., Any], Any], Any]
    """Of the network, as a function of images and a mask, and one part."""


def layer(units: int, size: tuple[int, int] = (3, 3), stride: tuple[int, int] = (1, 1), **more: Any) -> Layer:
    dilation = more.pop("dilation", (1, 1))
    padding = [
        (gap * (side - 1) + 2 - step) // 2 for side, step, gap in zip(size, stride, dilation, strict=True)
    ]
    return {"units": units, "size": size, "stride": stride, "padding": padding, "dilation": dilation, **more}


def convolve(layers: Sequence[Layer], parameters: Parameters, index: int, images: Any) -> Any:
    """Patches times weights, which XLA trains faster than its convolution. A unit is a column."""
    size, stride, padding, dilation = (
        layers[index][key] for key in ("size", "stride", "padding", "dilation")
    )
    padded = jnp.pad(images, [(0, 0), *((side, side) for side in padding), (0, 0)])
    rows, columns = (
        [slice(tap * gap, padded.shape[axis + 1] - (taps - 1 - tap) * gap, step) for tap in range(taps)]
        for axis, (taps, step, gap) in enumerate(zip(size, stride, dilation, strict=True))
    )
    patches = jnp.concatenate([padded[:, down, across] for down in rows for across in columns], axis=-1)
    sums = (
        patches.reshape(-1, patches.shape[-1]) @ parameters[f"{index}.weights"] + parameters[f"{index}.bias"]
    )
    return sums.reshape(*patches.shape[:-1], -1)


def initialise(layers: Sequence[Layer], channels: int, rng: Generator) -> dict[str, Array]:
    """He's initialisation; smaller where a layer is added to another, and in the last."""
    arrays = {}
    for index, one in enumerate(layers):
        inputs, channels = channels * one["size"][0] * one["size"][1], one["units"]
        gain = 0.1 if index == len(layers) - 1 else 0.5 if "add" in one else 2**0.5
        arrays[f"{index}.weights"] = rng.normal(0, gain * inputs**-0.5, (channels, inputs)).astype(np.float32)
        arrays[f"{index}.bias"] = np.zeros(channels, np.float32)
    return arrays


def train(job: Job, recipe: Recipe, rate: float = 0.016) -> None:
    """Train, or resume, and write the card and weights."""
    cv2.setNumThreads(1)  # the images are too small to share
    layers, steps = recipe.card["layers"], job.steps or recipe.steps
    start = open_convnet(job.start) if job.start else None
    rate /= 2 if start else 1  # so as not to forget
    rng = np.random.default_rng(job.seed)
    parameters = dequantised(start.stored) if start else initialise(layers, recipe.channels, rng)
    optimiser = optax.chain(optax.clip_by_global_norm(1), muon(len(layers), steps, rate))
    settings = [layers, steps, job.seed, rate, str(job.fonts)]
    saved = Checkpoint(job.work / f"{job.out.stem}.npz", settings, *parameters.values())
    done, state = saved.resume((parameters, optimiser.init(parameters)))

    def loss(parameters: Parameters, part: Any) -> Any:
        return recipe.loss(
            lambda *inputs: forward(layers, partial(convolve, layers, parameters), *inputs)[-1], part
        )

    @jax.jit
    def update(state: Any, batch: Any) -> tuple[Any, Any]:
        turned = jax.tree.map(jnp.transpose, state[0])

        def add(total: Parameters, part: Any) -> tuple[Parameters, Any]:
            value, gradient = jax.value_and_grad(loss)(turned, part)
            return jax.tree.map(jnp.add, total, gradient), value

        total, values = jax.lax.scan(add, jax.tree.map(jnp.zeros_like, turned), batch)
        changes, memory = optimiser.update(jax.tree.map(jnp.transpose, total), state[1], state[0])
        return (optax.apply_updates(state[0], changes), memory), values.mean()

    @lru_cache(maxsize=_ROUNDS_KEPT + _ROUNDS_AHEAD + 1)
    def samples_of(number: int) -> list[Any]:
        rng = np.random.default_rng([job.seed, 0, number])
        return [recipe.synthesise(rng) for _ in range(min(recipe.fresh, recipe.fresh * steps // _ROUND + 1))]

    with tqdm(total=steps, initial=done, desc="training", mininterval=10) as bar:
        for first in range(done, steps, _ROUND):
            numbers = range(max(first // _ROUND - _ROUNDS_KEPT, 0), first // _ROUND + _ROUNDS_AHEAD)
            samples = [sample for number in numbers for sample in samples_of(number)]
            rng, losses = np.random.default_rng([job.seed, 1, first]), []
            for _ in range(min(_ROUND, steps - first)):
                state, value = update(state, recipe.batch(samples, rng))
                losses.append(float(value))
            saved.save(first + len(losses), state)
            bar.set_postfix(loss=np.mean(losses), refresh=False)
            bar.update(len(losses))

    command = f"inkdigit train {job.name} --seed {job.seed} --steps {steps}"
    command += " --fonts FONTS" * bool(job.fonts) + " --start CARD" * bool(start)
    card = {**recipe.card, "commands": [*(start.card["commands"] if start else []), command]}
    arrays = {name: np.asarray(value) for name, value in state[0].items()}
    quantise = [f"{index}.weights" for index in range(len(layers))]
    export.save_model(job.out, json.loads(json.dumps(card)), arrays, quantise)
    print(f"Wrote {job.out}.")


def credits(job: Job) -> list[str]:
    """What a card says of the data that the networks learn from."""
    unstated = "no licence stated in the copy used"
    return [
        "MNIST, the first 55,000 training images (LeCun, Cortes and Burges; CC BY-SA 3.0)",
        f"USPS, the first 6,291 training images (LeCun et al., AT&T; {unstated})",
        "UCI pendigits, training writers 1 to 26 (Alpaydin and Alimoglu; CC BY 4.0)",
        "UCI UJI Pen Characters, writers 1 to 6 (Llorens et al.; CC BY 4.0)",
        "UNIPEN train_r01_v07, the training writers (International Unipen Foundation; CC BY 4.0)",
        "Quick, Draw!, 4,000 doodles (Google; CC BY 4.0)",
        f"Meza OCR Challenge, five sevenths of the cells (Charitable Analytics International; {unstated})",
        "Data-Centric AI Competition 2021, nine tenths of train "
        f"(DeepLearning.AI and Landing AI; {unstated})",
        "synthesised strokes and paper, and print in Matplotlib's typefaces"
        + " and other open ones" * bool(job.fonts),
    ]
