"""What training makes small."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from inkdigit.host.training.network import Layers, Parameters, forward
from inkdigit.nn.arrays import Array

Teacher = Callable[[Any], Any]
"""A larger network's scores for a batch of inputs."""

_TEMPERATURE = 2.5  # softens a teacher's answers, so that its second thoughts count too
_LABELS_BESIDE_TEACHER = 0.5


def loss(
    layers: Layers,
    label_noise: float,
    teacher: Teacher | None,
    parameters: Parameters,
    inputs: Array,
    classes: Array,
) -> Any:
    """The cross-entropy with the labels and, given a teacher, with its answers to the same warped inputs.

    `label_noise` is the share of labels taken to be wrong: the loss levels off for one that plainly is.
    """
    scores, _ = forward(layers, parameters, inputs)
    chosen = jnp.take_along_axis(jax.nn.log_softmax(scores), classes[:, None], axis=1)
    on_labels = -jnp.logaddexp(chosen, np.log(label_noise / scores.shape[1])).mean()
    if teacher is None:
        return on_labels
    answers = jax.nn.softmax(teacher(inputs) / _TEMPERATURE)
    on_answers = -(answers * jax.nn.log_softmax(scores / _TEMPERATURE)).sum(axis=1).mean()
    return _TEMPERATURE**2 * on_answers + _LABELS_BESIDE_TEACHER * on_labels
