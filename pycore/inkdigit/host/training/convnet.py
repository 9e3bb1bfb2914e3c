"""Train a fully convolutional network on samples that are synthesised as it goes."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.random import Generator
from tqdm import tqdm

from inkdigit.host.synthesis.stream import Part, Stream, Synthesiser
from inkdigit.host.training import export
from inkdigit.host.training.checkpoint import Checkpoint
from inkdigit.host.training.fit import muon
from inkdigit.host.training.job import Job
from inkdigit.nn.arrays import Array
from inkdigit.nn.convnet import Layer, forward, open_convnet

Parameters = dict[str, Any]

_ROUND = 200  # steps between checkpoints, and between fresh samples


class Recipe(NamedTuple):
    card: dict[str, Any]
    channels: int
    steps: int
    rate: float
    batch: int
    """Parts to a step. A part is a tuple of arrays, small enough to stay in a processor's cache."""
    synthesiser: Synthesiser
    reuse: int
    """How often a part is learnt from. More saves synthesis, but a network then learns the parts by heart."""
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


def train(job: Job, recipe: Recipe) -> None:
    """Train, or resume, and write the card and weights."""
    layers, steps, batch = recipe.card["layers"], job.steps or recipe.steps, job.batch or recipe.batch
    start = open_convnet(job.start, in_floats=True) if job.start else None
    rate = recipe.rate / (2 if start else 1)  # so as not to forget
    rng = np.random.default_rng(job.seed)
    parameters = dict(start.stored) if start else initialise(layers, recipe.channels, rng)
    optimiser = optax.chain(optax.clip_by_global_norm(1), muon(len(layers), steps, rate))
    settings = [layers, steps, batch, job.seed, rate, str(job.fonts)]
    saved = Checkpoint(job.work / f"{job.out.stem}.npz", settings, *parameters.values())
    done, state = saved.resume((parameters, optimiser.init(parameters)))
    update = jax.jit(partial(_update, recipe, optimiser))

    fresh = batch * min(_ROUND, steps) // recipe.reuse + 1
    with (
        Stream(recipe.synthesiser, job.seed, fresh, (steps - 1) // _ROUND) as stream,
        tqdm(total=steps, initial=done, desc="training", mininterval=10) as bar,
    ):
        for first in range(done, steps, _ROUND):
            parts, losses = stream.parts(first // _ROUND), []
            rng = np.random.default_rng([job.seed, 1, first])
            for chosen in rng.integers(len(parts), size=(min(_ROUND, steps - first), batch)).tolist():
                state, value = update(state, _stacked([parts[index] for index in chosen]))
                losses.append(value)
            saved.save(first + len(losses), state)
            bar.set_postfix(loss=np.mean(jax.device_get(losses)), refresh=False)
            bar.update(len(losses))

    command = f"inkdigit train {job.name} --seed {job.seed} --steps {steps} --batch {batch}"
    command += " --fonts FONTS" * bool(job.fonts) + " --start CARD" * bool(start)
    card = {**recipe.card, "commands": [*(start.card["commands"] if start else []), command]}
    arrays = {name: np.asarray(value) for name, value in state[0].items()}
    quantise = [f"{index}.weights" for index in range(len(layers))]
    export.save_model(job.out, json.loads(json.dumps(card)), arrays, quantise)
    print(f"Wrote {job.out}.")


def _stacked(parts: list[Part]) -> list[Array]:
    """Arrays of shape (turns, parts, ...): a processor takes one part a turn, and a GPU all at once."""
    turns = len(parts) if jax.default_backend() == "cpu" else 1
    return [np.array(field).reshape(turns, -1, *np.shape(field[0])) for field in zip(*parts, strict=True)]


def _update(recipe: Recipe, optimiser: Any, state: Any, batch: list[Array]) -> tuple[Any, Any]:
    """The parameters and the optimiser's memory after one step, and the mean loss before it."""
    layers, turned = recipe.card["layers"], jax.tree.map(jnp.transpose, state[0])

    def loss(parameters: Parameters, parts: Any) -> Any:
        def network(*inputs: Any) -> Any:
            return forward(layers, partial(convolve, layers, parameters), *inputs)[-1]

        return jax.vmap(partial(recipe.loss, network))(parts).sum()

    def add(total: Parameters, parts: Any) -> tuple[Parameters, Any]:
        value, gradient = jax.value_and_grad(loss)(turned, parts)
        return jax.tree.map(jnp.add, total, gradient), value

    total, values = jax.lax.scan(add, jax.tree.map(jnp.zeros_like, turned), batch)
    changes, memory = optimiser.update(jax.tree.map(jnp.transpose, total), state[1], state[0])
    return (optax.apply_updates(state[0], changes), memory), values.mean() / batch[0].shape[1]
