"""Train a network on a pool of samples, by gradient descent."""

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

from inkdigit.host.synthesis.synthesiser import Pool
from inkdigit.host.training.augment import augment
from inkdigit.host.training.checkpoint import Checkpoint
from inkdigit.host.training.losses import Teacher, loss
from inkdigit.host.training.network import Layers, Parameters, fold, forward, initialise
from inkdigit.nn.arrays import Array

Features = Callable[[Array], Array]
"""From glyphs to a network's inputs."""

_ROUND = 200  # steps between checkpoints
_REPORTS = 5
_BATCH = 256
_PARTS = 4  # XLA spreads one small batch badly over cores, so threads share each batch


def descend(
    layers: Layers,
    pool: Pool,
    *,
    steps: int,
    seed: int,
    rate: float = 0.012,
    label_noise: float = 0.01,
    features: Features = np.asarray,
    start: Parameters | None = None,
    teacher: Teacher | None = None,
    checkpoint: Path | None = None,
    validate: Callable[[dict[str, Array]], str] | None = None,
) -> Parameters:
    """Return the parameters after `steps` batches of 256 augmented samples.

    `start` replaces some of the random first parameters. For `label_noise` and `teacher`, see `losses.loss`.
    `validate` is given the arrays now and then, and what it returns is shown.
    """
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    shape = features(pool.glyphs(slice(1))).shape[1:]
    parameters = initialise(layers, shape, np.random.default_rng(seed)) | (start or {})
    optimiser = muon(len(layers), steps, rate)
    saved = Checkpoint(checkpoint, [layers, steps, seed, rate, label_noise, bool(teacher)], *pool)
    done, state = saved.resume((parameters, optimiser.init(parameters)))
    gradient = jax.jit(jax.grad(partial(loss, layers, label_noise, teacher)))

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
            done = min(first + _ROUND, steps)
            batches = pool.draw(_ROUND * _BATCH, np.random.default_rng([seed, first]))
            for step, rows in zip(range(first, done), batches.reshape(_ROUND, _PARTS, -1), strict=False):
                state = update(state, list(threads.map(partial(learn, state[0], step), range(_PARTS), rows)))
                bar.update()
            saved.save(done, state)
            if validate and first * _REPORTS // steps < done * _REPORTS // steps and done < steps:
                bar.write(f"step {done}: {validate(settle(layers, state[0], pool, seed, features, 2))}")
    return dict(state[0])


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
    run = jax.jit(partial(forward, layers))
    return fold(parameters, _mean([run(parameters, batch)[1] for batch in inputs]))


def muon(depth: int, steps: int, rate: float) -> Any:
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
