"""Train a network on a pool of samples, with checkpoints to resume from."""

import json
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from tqdm import tqdm

from inkdigit.arrays import Array
from inkdigit.training.augment import augment
from inkdigit.training.network import Layers, Parameters, fold, forward, initialise
from inkdigit.training.synthesiser import Pool

# XLA spreads one small batch badly over cores, so each step runs several at once, from threads.
_PARTS, _PART_SIZE = 4, 64
BATCH = _PARTS * _PART_SIZE
_ROUND = 200


Features = Callable[[Array], Array]


def settle(
    layers: Layers,
    parameters: Parameters,
    pool: Pool,
    seed: int,
    features: Features = np.asarray,
    batches: int = 16,
) -> dict[str, Array]:
    """The arrays of a `Model`, with batch normalisation folded in as lightly warped samples set it."""
    rng = np.random.default_rng(seed)
    inputs = (features(augment(pool.glyphs(pool.draw(512, rng)), rng, 0.4)) for _ in range(batches))
    return fold(parameters, _mean([forward(layers, parameters, batch)[1] for batch in inputs]))


def descend(
    layers: Layers,
    pool: Pool,
    *,
    steps: int,
    seed: int,
    features: Features = np.asarray,
    start: Parameters | None = None,
    rate: float = 0.012,
    label_noise: float = 0.01,
    checkpoint: Path | None = None,
    validate: Callable[[dict[str, Array]], str] | None = None,
) -> Parameters:
    """Return the parameters after `steps` batches of 256 augmented samples.

    `start` replaces some of the random first parameters. `label_noise` is the share of labels that are taken
    to be wrong. `validate` is given the arrays now and then, and what it returns is shown.
    """
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    parameters = initialise(layers, features(pool.glyphs(slice(1))).shape[1:], np.random.default_rng(seed))
    parameters |= start or {}
    optimiser = _optimiser(len(layers), steps, rate)
    state = (parameters, optimiser.init(parameters))
    recipe = zlib.crc32(
        json.dumps([layers, steps, seed, rate, label_noise]).encode() + pool.packed[::97].tobytes()
    )
    done, state = _resume(checkpoint, recipe, state)
    gradient = jax.jit(jax.value_and_grad(partial(_loss, layers, label_noise)))

    @jax.jit
    def update(state: Any, gradients: list[Parameters]) -> Any:
        changes, memory = optimiser.update(_mean(gradients), state[1], state[0])
        return optax.apply_updates(state[0], changes), memory

    def learn(parameters: Parameters, step: int, part: int, rows: Array) -> Any:
        strength = min(1.0, 0.5 + 2.5 * (1 - step / steps))  # end on samples that are closer to real ones
        glyphs = augment(pool.glyphs(rows), np.random.default_rng([seed, step, part]), strength)
        return gradient(parameters, features(glyphs), pool.classes[rows])

    with (
        ThreadPoolExecutor(2) as threads,
        tqdm(total=steps, initial=done, desc="training", disable=None) as bar,
    ):
        for first in range(done, steps, _ROUND):
            rows = pool.draw(_ROUND * BATCH, np.random.default_rng([seed, first])).reshape(_ROUND, _PARTS, -1)
            losses = []
            for step, parts in zip(range(first, steps), rows, strict=False):
                results = list(threads.map(partial(learn, state[0], step), range(_PARTS), parts))
                state = update(state, [gradients for _, gradients in results])
                losses.append(float(results[0][0]))
                bar.update()
            _save(checkpoint, recipe, step + 1, state)
            if validate and (step + 1) % (10 * _ROUND) == 0:
                report = validate(settle(layers, state[0], pool, seed, features, batches=2))
                bar.write(f"step {step + 1}: loss {np.mean(losses):.4f}; {report}")
    return dict(state[0])


def _loss(layers: Layers, label_noise: float, parameters: Parameters, inputs: Array, classes: Array) -> Any:
    """Cross-entropy that levels off for a sample whose label looks plainly wrong."""
    logs = jax.nn.log_softmax(forward(layers, parameters, inputs)[0])
    chosen = jnp.take_along_axis(logs, classes[:, None], axis=1)
    return -jnp.logaddexp(chosen, np.log(label_noise / logs.shape[1])).mean()


def _optimiser(depth: int, steps: int, rate: float) -> Any:
    """Muon for the hidden weights, as it needs few steps; Adam for the rest."""

    def schedule(peak: float) -> Any:
        return lambda step: peak * jnp.minimum((step + 1) / (1 + steps / 50), 1 - step / steps)

    def kinds(parameters: Parameters) -> dict[str, str]:
        hidden = [f"{index}.weights" for index in range(depth - 1)]
        return {name: "hidden" if name in hidden else "rest" for name in parameters}

    def axes(weights: Parameters) -> Any:
        return jax.tree.map(lambda _: optax.contrib.MuonDimensionNumbers(1, 0), weights)

    hidden = optax.chain(
        optax.contrib.scale_by_muon(ns_steps=4, weight_dimension_numbers=axes),
        optax.add_decayed_weights(0.025),
        optax.scale_by_learning_rate(schedule(rate)),
    )
    return optax.multi_transform(
        {"hidden": hidden, "rest": optax.adamw(schedule(rate / 5), weight_decay=0.02)}, kinds
    )


def _mean(trees: list[Any]) -> Any:
    return jax.tree.map(lambda *values: sum(values) / len(values), *trees)


def _save(checkpoint: Path | None, recipe: int, done: int, state: Any) -> None:
    if checkpoint:
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        unfinished = checkpoint.with_suffix(".partial.npz")
        np.savez(unfinished, *jax.tree.leaves(state), recipe=recipe, done=done)
        unfinished.replace(checkpoint)


def _resume(checkpoint: Path | None, recipe: int, state: Any) -> tuple[int, Any]:
    """Carry on from a checkpoint, if it belongs to the same layers, settings and samples."""
    if checkpoint and checkpoint.exists():
        with np.load(checkpoint) as stored:
            if stored["recipe"] == recipe:
                leaves, structure = jax.tree.flatten(state)
                return int(stored["done"]), jax.tree.unflatten(
                    structure, [stored[f"arr_{n}"] for n in range(len(leaves))]
                )
    return 0, state
