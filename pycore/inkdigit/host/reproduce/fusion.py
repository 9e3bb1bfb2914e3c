"""Chen et al. (2016): which features, joined and passed through a sparse autoencoder, read MNIST best."""

import json
import zlib
from argparse import Namespace
from math import ceil
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from tqdm import tqdm

from inkdigit.host.data.datasets import Images
from inkdigit.host.files import write_atomically
from inkdigit.host.reproduce.report import Report, new_plot
from inkdigit.host.reproduce.splits import mnist_splits
from inkdigit.host.training.autoencoder import Recipe, fine_tune, pretrain, random_encoders
from inkdigit.host.training.projections import fit_projections
from inkdigit.methods.autoencoder import class_scores, encode
from inkdigit.methods.features import extract, pixels
from inkdigit.nn.arrays import Array

LIBRARY = "learnt+hog+pca+lda+zoning+crossings+projections"
FULL = "pixels+pca+hog"
FEATURE_SETS = ("pixels", "pca", "hog", "pixels+pca", "pca+hog", FULL, LIBRARY)
SOFTMAX, PRETRAINED, RANDOM = METHODS = ("Softmax", "SAE", "SAE without pre-training")
PUBLISHED_ERROR = 0.008
BESIDE_HOG = 0.4

Errors = dict[tuple[str, str], float]


def run(options: Namespace) -> None:
    report = Report(options.out, "fusion", "Feature fusion with a stacked sparse autoencoder")
    train, test = mnist_splits(options)
    recipe = Recipe(widths=tuple(options.widths or Recipe().widths), epochs=options.epochs or Recipe().epochs)
    report.say(
        f"Error on {len(test.ink):,} MNIST {options.split} images after training on {len(train.ink):,}, "
        f"without augmentation. Hidden layers {'-'.join(map(str, recipe.widths))}, {recipe.epochs} epochs."
    )
    errors = compare(train, test, recipe, options.seed, options.out / "fusion-progress.json")
    published = {FULL: f"{PUBLISHED_ERROR:.2%}"}
    rows = [
        [names, *(f"{errors[names, method]:.2%}" for method in METHODS), published.get(names, "")]
        for names in FEATURE_SETS
    ]
    report.table(["Features", *METHODS, "Published, with SAE"], rows)
    verdicts = [(claim, "holds" if true else "fails") for claim, true in claims(errors)]
    report.table(["The paper's claim", "Here"], verdicts)
    report.plot("errors", "Error of each feature set and classifier", _plot(errors))
    report.save()


def compare(train: Images, test: Images, recipe: Recipe, seed: int, progress: Path) -> Errors:
    """Every feature set under every method. Results are kept in `progress`, so a stopped run carries on."""
    checksums = [zlib.crc32(array.tobytes()) for array in (*train, *test)]
    done = json.loads(progress.read_text()) if progress.exists() else {}
    results = done.setdefault(f"{recipe}, seed {seed}, data {checksums}", {})
    if results:
        print(f"Carrying on from {progress}. Delete it to start again.\n")
    for names in tqdm(FEATURE_SETS[::-1], desc="feature sets", disable=None):
        if names not in results:
            results[names] = _errors(names.split("+"), train, test, recipe, seed)
            write_atomically(progress, json.dumps(done, indent=1).encode())
    return {(names, method): results[names][method] for names in FEATURE_SETS for method in METHODS}


def _inputs(names: list[str], train: Images, test: Images, recipe: Recipe, rng: np.random.Generator) -> Array:
    """The joined features of the training images, then of the test images."""
    ink = np.concatenate([train.ink, test.ink])
    arrays = fit_projections(names, train.ink, train.digits)
    parts = {name: extract([name], ink, arrays) for name in names if name != "learnt"}
    if "learnt" in names:
        unlabelled = recipe._replace(widths=recipe.widths[:2], pretrain_epochs=3)
        parts["learnt"] = encode(pixels(ink), pretrain(pixels(train.ink), unlabelled, rng)[0])
    # The paper speaks of a convex combination, without its weights. HOG does best with the larger share.
    weight = BESIDE_HOG / (len(parts) - 1) ** 0.5 if "hog" in parts and len(parts) > 1 else 1
    return np.concatenate([part if name == "hog" else weight * part for name, part in parts.items()], axis=1)


def _errors(names: list[str], train: Images, test: Images, recipe: Recipe, seed: int) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    gentle = recipe._replace(dropout=0.1)
    inputs, count = _inputs(names, train, test, gentle, rng), len(train.ink)
    # HOG holds each cell four times over, so it bears, and needs, far more dropout than the others.
    recipe = recipe if "hog" in names else gentle
    linear = recipe._replace(
        dropout=recipe.dropout / 2, weight_decay=0.01, label_smoothing=0, epochs=ceil(recipe.epochs / 2)
    )
    starts = {
        SOFTMAX: ([], linear),
        PRETRAINED: (pretrain(inputs[:count], recipe, rng)[0], recipe),
        RANDOM: (random_encoders(inputs.shape[1], recipe, rng), recipe),
    }
    errors = {}
    for method, (encoders, settings) in starts.items():
        layers = fine_tune(encoders, inputs[:count], train.digits, settings, rng)
        errors[method] = float((class_scores(inputs[count:], layers).argmax(axis=1) != test.digits).mean())
    return errors


def claims(errors: Errors) -> list[tuple[str, bool]]:
    plain = {names: errors[names, SOFTMAX] for names in FEATURE_SETS}
    deep = {names: errors[names, PRETRAINED] for names in FEATURE_SETS}
    low, high = sorted([plain["pixels"], plain["pca"]])
    helped = sum(deep[names] < errors[names, RANDOM] for names in FEATURE_SETS)
    return [
        ("HOG beats pixels and PCA", plain["hog"] < low),
        ("Pixels+PCA falls between its parts", low <= plain["pixels+pca"] <= high),
        ("PCA+HOG beats both its parts", plain["pca+hog"] < min(plain["pca"], plain["hog"])),
        ("The SAE improves every feature set", all(deep[names] < plain[names] for names in FEATURE_SETS)),
        (f"Pre-training gives a better start (in {helped} of {len(deep)} sets)", helped == len(deep)),
        ("The full system cuts the error of pixels+SAE by 40% or more", deep[FULL] <= 0.6 * deep["pixels"]),
        ("So does the whole library with learnt features", deep[LIBRARY] <= 0.6 * deep["pixels"]),
        (f"The full system reaches {PUBLISHED_ERROR:.2%}", deep[FULL] <= PUBLISHED_ERROR),
    ]


def _plot(errors: Errors) -> Figure:
    figure, axes = new_plot(size=(8, 4))
    for index, method in enumerate(METHODS):
        heights = [100 * errors[names, method] for names in FEATURE_SETS]
        bars = axes.bar(np.arange(len(FEATURE_SETS)) + 0.28 * (index - 1), heights, 0.27, label=method)
        axes.bar_label(bars, fmt="%.2f", fontsize=7, padding=4)
    axes.axhline(100 * PUBLISHED_ERROR, color="black", linestyle=":", label="Published, full system")
    titles = [names.replace(LIBRARY, "learnt+library").replace("+", "\n+ ") for names in FEATURE_SETS]
    axes.set_xticks(range(len(FEATURE_SETS)), titles, fontsize=9)
    axes.set(ylabel="error (%)")
    axes.legend(frameon=False)
    return figure
