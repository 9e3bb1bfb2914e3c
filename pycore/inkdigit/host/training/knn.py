"""The `knn` model: edge directions, a learnt projection, and a vote among synthesised prototypes.

Each prototype starts as the mean of a cluster of warped samples. Prototypes and projection then move
together, by gradient descent, to where the vote is most often right.
"""

from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from numpy.random import Generator
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from tqdm import tqdm

from inkdigit.errors import InkError
from inkdigit.host.files import write_atomically
from inkdigit.host.training.autoencoder import Loss, Recipe, minimise
from inkdigit.host.training.export import calibrate, npz_bytes
from inkdigit.host.training.ink_pool import ink_only, warped_sample
from inkdigit.host.training.job import Job
from inkdigit.host.training.projections import partly_whitened
from inkdigit.methods.features import extract
from inkdigit.methods.prototypes import THUMBNAIL_LEVELS, closeness
from inkdigit.nn.arrays import Array

FEATURES = ["directions"]
DIMENSIONS, PROTOTYPES, K = 80, 3000, 15
SAMPLES = 400_000
RECIPE = Recipe(epochs=3, rate=0.004, weight_decay=0, dropout=0)
SMALLEST_CLUSTER = 8
"""Every prototype, and its picture, is a blend of at least this many samples."""
# Adam moves every parameter at one pace, and prototypes have much further to go than weights.
_REACH = 10


def train(job: Job) -> None:
    pool, validation = job.pools()
    rng = np.random.default_rng(job.seed)
    count = job.steps * RECIPE.batch_size // RECIPE.epochs if job.steps else SAMPLES
    ink, classes = warped_sample(ink_only(pool), max(count, 100 * len(pool.labels)), rng, strength=0.6)
    features = extract(FEATURES, ink, {})
    mean = features.mean(axis=0)
    features -= mean

    pca = PCA(DIMENSIONS, svd_solver="covariance_eigh").fit(features)
    weights = partly_whitened(pca, 0.25)
    clusters = _clusters(features @ weights.T, classes, len(pool.labels), rng)
    owners = np.array([classes[members[0]] for members in clusters])
    prototypes = np.array([features[members].mean(axis=0) for members in clusters]) @ weights.T

    start, loss = (weights, prototypes / _REACH), _vote_loss(owners)
    weights, prototypes = minimise(loss, start, features, classes, RECIPE, rng)
    layers: list[dict[str, Any]] = [
        {"kind": "dense", "units": DIMENSIONS, "activation": "linear"},
        {"kind": "knn", "k": K},
    ]
    card = job.card("A vote of the nearest prototypes, by edge directions.", FEATURES, layers, pool.labels)
    arrays = {
        "0.weights": weights,
        "0.bias": -weights @ mean,
        "1.prototypes": _REACH * prototypes,
        "1.weights": np.ones(1, dtype=np.float32),
        "1.bias": np.zeros(1, dtype=np.float32),
        "1.classes": owners.astype(np.int16),
    }
    calibrate(card, arrays, validation)
    job.publish(card, arrays, validation, quantise=["0.weights", "1.prototypes"])
    _save_pictures(job.out, np.array([ink[members].mean(axis=0) for members in clusters]))


def _vote_loss(owners: Array) -> Loss:
    """Minus the log of the right class's share of a vote among all prototypes, whose classes are `owners`."""

    def loss(parameters: tuple[Any, Any], seen: Any, wanted: Any, _: Recipe) -> Any:
        weights, prototypes = parameters
        close = closeness(seen @ weights.T, _REACH * prototypes)
        votes = jnp.exp(close - jax.lax.stop_gradient(close.max(axis=1, keepdims=True)))
        right = jnp.where(owners == wanted[:, None], votes, 0)
        return -jnp.log(right.sum(axis=1) / votes.sum(axis=1) + 1e-3).mean()

    return loss


def _save_pictures(card: Path, pictures: Array) -> None:
    levels = np.rint(pictures / pictures.max(axis=(1, 2), keepdims=True) * THUMBNAIL_LEVELS)
    write_atomically(
        card.with_name(f"{card.stem}-thumbnails.npz"), npz_bytes({"levels": levels.astype(np.uint8)})
    )


def _clusters(points: Array, classes: Array, class_count: int, rng: Generator) -> list[Array]:
    """The rows of each cluster, in order of class. A class gets clusters in proportion to its samples."""
    size = max(4 * SMALLEST_CLUSTER, len(points) / PROTOTYPES)
    clusters = []
    for label in tqdm(range(class_count), desc="clustering", disable=None):
        rows = np.flatnonzero(classes == label)
        if not len(rows):
            raise InkError("A class has too few images beside the others. Add some, or raise --steps.")
        count, seed = int(len(rows) / size) + 1, rng.integers(2**31)
        found = KMeans(count, init="random", n_init=1, max_iter=10, random_state=seed).fit_predict(
            points[rows]
        )
        large = np.flatnonzero(np.bincount(found) >= min(SMALLEST_CLUSTER, len(rows)))
        clusters += [rows[found == cluster] for cluster in large]
    return clusters
