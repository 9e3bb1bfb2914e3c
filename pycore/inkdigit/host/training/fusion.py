"""The `fusion` model: joined features, a stack of pre-trained sparse autoencoders, and a softmax head."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from inkdigit.glyph.model import Model
from inkdigit.host.training.autoencoder import Recipe, pretrain
from inkdigit.host.training.export import accuracies, calibrate
from inkdigit.host.training.ink_pool import ink_only, warped_sample
from inkdigit.host.training.job import Job
from inkdigit.host.training.mlp import dense_layers
from inkdigit.host.training.projections import fit_projections, partly_whitened
from inkdigit.methods.autoencoder import encode
from inkdigit.methods.features import extract
from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import dense

FEATURES = ["pca", "hog", "directions"]
COMPONENTS = 64
STEPS = 10_000
SUMMARY = 256
"""The joined features overlap, so the first layer keeps only this many of their principal components."""
PRETRAINING = Recipe(
    widths=(512, 256, 128), activation="relu", pretrain_epochs=2, pretrain_rate=0.002, dropout=0.1
)


def train(job: Job) -> None:
    pool, validation = job.pools()
    pool, rng = ink_only(pool), np.random.default_rng(job.seed)
    ink, _ = warped_sample(pool, 10 * (job.steps or 3000), rng, strength=0.7)
    fixed = fit_projections(FEATURES, ink, None, COMPONENTS)
    fused = extract(FEATURES, ink, fixed)
    summary = PCA(SUMMARY, svd_solver="randomized", iterated_power=2, random_state=job.seed).fit(fused)
    # Half-way to whitening: fine detail counts for more, without noise counting as much as shape.
    weights = partly_whitened(summary, 0.5)
    fixed |= {"0.weights": weights, "0.bias": -weights @ summary.mean_}

    def summarise(features: Array) -> Array:
        return dense(features, fixed["0.weights"], fixed["0.bias"])

    def whole(stack: dict[str, Array]) -> dict[str, Array]:
        """The stack is trained as if it began at layer 0, and is stored after the fixed layer."""
        parts = {tuple(name.split(".")): array for name, array in stack.items()}
        return fixed | {f"{int(layer) + 1}.{part}": array for (layer, part), array in parts.items()}

    hidden = [(units, PRETRAINING.activation) for units in PRETRAINING.widths]
    layers = dense_layers([(SUMMARY, "linear"), *hidden], pool)
    card = job.card(
        "PCA, HOG and edge directions through a stacked sparse autoencoder.", FEATURES, layers, pool.labels
    )
    encoders, _ = pretrain(summarise(fused), PRETRAINING, rng)
    stack = job.fit(
        {"layers": layers[1:]},
        (pool, validation),
        STEPS,
        features=lambda glyphs: summarise(extract(FEATURES, glyphs[..., 0], fixed)),
        start={f"{index}.weights": weights for index, (weights, _) in enumerate(encoders)},
        validate=lambda stack: str(accuracies(Model(card, whole(stack)), validation)),
    )
    arrays = whole(stack)
    calibrate(card, arrays, validation)
    card["second_look"] = True
    arrays |= _decoders(arrays, summarise(fused), fused[:, :COMPONENTS])
    job.publish(card, arrays, validation, quantise=[name for name in arrays if arrays[name].ndim == 2])


def _decoders(arrays: dict[str, Array], code: Array, components: Array) -> dict[str, Array]:
    """For the page: a linear decoder from each layer's code to the digit's principal components.

    Fine-tuning moves the encoders away from the decoders that they were pre-trained with, so these are new.
    """
    decoders: dict[str, Array] = {}
    for index in range(1, 1 + len(PRETRAINING.widths)):
        code = encode(code, [(arrays[f"{index}.weights"], arrays[f"{index}.bias"])], PRETRAINING.activation)
        fitted = Ridge(alpha=10).fit(code, components)
        decoders |= {f"{index}.decoder.weights": fitted.coef_, f"{index}.decoder.bias": fitted.intercept_}
    return decoders
