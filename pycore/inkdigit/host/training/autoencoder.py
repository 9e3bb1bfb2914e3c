"""Train a stacked sparse autoencoder: one layer at a time without labels, then all together with them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from inkdigit.methods.autoencoder import Layer, class_scores, decode, encode
from inkdigit.nn.arrays import Array

# Drawing fresh dropout masks would cost as much as the step itself, so batches take them from a stock.
MASK_STOCK = 2048
WARM_UP = 0.15


class Recipe(NamedTuple):
    widths: tuple[int, ...] = (256, 128, 128, 64, 64)
    activation: str = "sigmoid"
    sparsity: float = 0.1  # the target activation, rho
    sparsity_weight: float = 0.5
    pretrain_epochs: int = 1
    pretrain_rate: float = 0.005
    epochs: int = 18
    rate: float = 0.015
    weight_decay: float = 0.1
    dropout: float = 0.5  # of the inputs
    label_smoothing: float = 0.1
    batch_size: int = 256


Loss = Callable[[Any, Any, Any, Recipe], Any]


def random_layer(inputs: int, outputs: int, rng: np.random.Generator, gain: float = 1.0) -> Layer:
    weights = rng.normal(0, gain / np.sqrt(inputs), (outputs, inputs))
    return weights.astype(np.float32), np.zeros(outputs, dtype=np.float32)


def random_encoders(inputs: int, recipe: Recipe, rng: np.random.Generator) -> list[Layer]:
    """A stack that has learnt nothing. The gain of 4 makes up for the sigmoid's slope of a quarter."""
    gain = 4 if recipe.activation == "sigmoid" else 1
    return [random_layer(below, width, rng, gain) for below, width in pairwise([inputs, *recipe.widths])]


def sparse_loss(pair: tuple[Layer, Layer], seen: Any, wanted: Any, recipe: Recipe) -> Any:
    """Half the squared error of the reconstruction, plus each unit's KL divergence from the target."""
    encoder, decoder = pair
    code = encode(seen, [encoder], recipe.activation)
    error = 0.5 * ((decode(code, [decoder]) - wanted) ** 2).sum(axis=1).mean()
    target, mean = recipe.sparsity, jnp.clip(code.mean(axis=0), 1e-4, 1 - 1e-4)
    divergence = target * jnp.log(target / mean) + (1 - target) * jnp.log((1 - target) / (1 - mean))
    return error + recipe.sparsity_weight * divergence.sum()


def label_loss(layers: list[Layer], seen: Any, wanted: Any, recipe: Recipe) -> Any:
    targets = optax.smooth_labels(wanted, recipe.label_smoothing)
    return optax.softmax_cross_entropy(class_scores(seen, layers, recipe.activation), targets).mean()


def pretrain(inputs: Array, recipe: Recipe, rng: np.random.Generator) -> tuple[list[Layer], list[Layer]]:
    """Encoders and decoders. Each pair learns to reconstruct the code of the encoders before it."""
    stage = recipe._replace(epochs=recipe.pretrain_epochs, rate=recipe.pretrain_rate, weight_decay=0)
    encoders, decoders = [], []
    for encoder in random_encoders(inputs.shape[1], recipe, rng):
        decoder = random_layer(len(encoder[1]), inputs.shape[1], rng, gain=0.1)
        encoder, decoder = minimise(sparse_loss, (encoder, decoder), inputs, inputs, stage, rng)
        encoders.append(encoder)
        decoders.append(decoder)
        inputs, stage = encode(inputs, [encoder], recipe.activation), stage._replace(dropout=0)
    return encoders, decoders


def fine_tune(
    encoders: list[Layer], inputs: Array, classes: Array, recipe: Recipe, rng: np.random.Generator
) -> list[Layer]:
    """The encoders with a softmax head, trained as a whole. With no encoders it is softmax regression."""
    one_hot = np.eye(int(classes.max()) + 1, dtype=np.float32)[classes]
    head = random_layer(len(encoders[-1][1]) if encoders else inputs.shape[1], one_hot.shape[1], rng)
    layers: list[Layer] = minimise(label_loss, [*encoders, head], inputs, one_hot, recipe, rng)
    return layers


def minimise(
    loss: Loss, parameters: Any, inputs: Array, targets: Array, recipe: Recipe, rng: np.random.Generator
) -> Any:
    """Adam on shuffled batches, with a rate that warms up and then falls to nothing."""
    batch = min(recipe.batch_size, len(inputs))
    batches = len(inputs) // batch
    progress = (np.arange(recipe.epochs * batches) + 0.5) / (recipe.epochs * batches)
    shape = np.minimum(progress / WARM_UP, (1 + np.cos(np.pi * (progress - WARM_UP) / (1 - WARM_UP))) / 2)
    kept = rng.random((MASK_STOCK + batch, inputs.shape[1]), dtype=np.float32) >= recipe.dropout
    masks = kept / np.float32(1 - recipe.dropout)

    parameters = jax.tree.map(np.array, parameters)
    zeros = partial(jax.tree.map, np.zeros_like, parameters)
    state = optax.ScaleByAdamState(count=np.int32(0), mu=zeros(), nu=zeros())
    for rates in (recipe.rate * shape).reshape(recipe.epochs, batches):
        order = rng.permutation(len(inputs))[: batches * batch].reshape(batches, batch)
        for chosen, rate in zip(order, rates, strict=True):
            seen = inputs[chosen] * masks[rng.integers(MASK_STOCK) :][:batch]
            parameters, state = _step(loss, recipe, parameters, state, rate, seen, targets[chosen])
    return jax.tree.map(np.asarray, parameters)


@partial(jax.jit, static_argnums=(0, 1), donate_argnums=(2, 3))
def _step(loss: Loss, recipe: Recipe, parameters: Any, state: Any, rate: Any, seen: Any, wanted: Any) -> Any:
    changes, state = optax.scale_by_adam().update(jax.grad(loss)(parameters, seen, wanted, recipe), state)
    decay = 1 - rate * recipe.weight_decay
    return jax.tree.map(lambda value, change: decay * value - rate * change, parameters, changes), state
