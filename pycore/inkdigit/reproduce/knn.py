"""*Machine Learning in Action*: nearest neighbours on 32×32 bitmaps, then with better features."""

import csv
from argparse import Namespace
from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np
from sklearn.model_selection import StratifiedKFold, cross_validate

from inkdigit import glyph
from inkdigit.arrays import Array
from inkdigit.errors import InkError
from inkdigit.estimators import KnnClassifier
from inkdigit.methods.distances import DISTANCES
from inkdigit.methods.features import extract
from inkdigit.reproduce.report import Report, new_plot
from inkdigit.training.own_data import entries, open_folder, read_folder

KS = (1, 3, 5, 7, 9)
FOLDS = 5
FEATURES = ("pixels", "grid", "zoning", "hog", "directions")
PARTS = ("trainingDigits", "testDigits")

Setting = tuple[str, str, int]  # features, distance, k


def book_digits(path: Path) -> list[tuple[Array, Array]]:
    """Training and test (bitmaps, labels), from the book's zip or a folder that holds it or its folders."""
    root = _find_parts(
        open_folder(path / "book-digits.zip" if (path / "book-digits.zip").exists() else path), 3
    )
    if root is None:
        raise InkError(f"{path} holds neither book-digits.zip nor the folders {' and '.join(PARTS)}.")
    parts = [read_folder(root / part) for part in PARTS]
    if len({image.shape for images, _ in parts for image in images}) != 1 or not all(
        labels for _, labels in parts
    ):
        raise InkError(f"{' and '.join(PARTS)} must both hold bitmaps, all of one size.")
    if not all(label.isdecimal() for _, labels in parts for label in labels):
        raise InkError("The bitmaps must be named <digit>_<n>.txt.")
    return [(np.stack(images), np.array(labels)) for images, labels in parts]


def _find_parts(folder: Traversable, depth: int) -> Traversable | None:
    if not depth or not folder.is_dir():
        return None
    if all((folder / part).is_dir() for part in PARTS):
        return folder
    return next((found for entry in entries(folder) if (found := _find_parts(entry, depth - 1))), None)


def vectors(bitmaps: Array) -> dict[str, Array]:
    """The book's 1,024 bits, and each candidate feature of the bitmap as the reader normalises it."""
    ink = np.stack([glyph.from_pixels(bitmap)[..., 0] for bitmap in bitmaps])
    return {"bitmap": bitmaps.reshape(len(bitmaps), -1)} | {
        name: extract([name], ink, {}) for name in FEATURES
    }


def cross_validated_errors(samples: Array, labels: Array, distance: str, seed: int) -> dict[int, int]:
    """For each k, the training samples misread when they are held out."""

    def errors(fitted: KnnClassifier, held_out: Array, truth: Array) -> dict[str, int]:
        return {str(k): int((fitted.set_params(k=k).predict(held_out) != truth).sum()) for k in KS}

    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    scores = cross_validate(KnnClassifier(distance=distance), samples, labels, cv=folds, scoring=errors)
    return {k: int(scores[f"test_{k}"].sum()) for k in KS}


def run(options: Namespace) -> None:
    (train_bitmaps, labels), (test_bitmaps, truth) = book_digits(options.data)
    train, test = vectors(train_bitmaps), vectors(test_bitmaps)
    report = Report(options.out, "knn", "Nearest neighbours")

    searched = [("bitmap", distance) for distance in DISTANCES] + [(name, "euclidean") for name in FEATURES]
    curves = {
        (name, distance): cross_validated_errors(train[name], labels, distance, options.seed)
        for name, distance in searched
    }
    report.say(f"Errors in {FOLDS}-fold cross-validation on the {len(labels):,} training bitmaps.")
    report.table(
        ["Features", "Distance", *(f"k = {k}" for k in KS)],
        ([*key, *curve.values()] for key, curve in curves.items()),
    )

    held_out = {(*key, k): errors for key, curve in curves.items() for k, errors in curve.items()}
    settings: dict[str, Setting] = {
        "The book's": ("bitmap", "euclidean", 3),
        "Best k and distance": min((key for key in held_out if key[0] == "bitmap"), key=held_out.__getitem__),
        "Best features too": min(held_out, key=held_out.__getitem__),
    }
    answers = {
        title: KnnClassifier(k=k, distance=distance).fit(train[name], labels).predict(test[name])
        for title, (name, distance, k) in settings.items()
    }
    rows = []
    for title, setting in settings.items():
        wrong = answers[title] != truth
        rows.append([title, *setting, wrong.sum(), f"{wrong.mean():.2%}", "none"])
    report.say(f"Errors on the {len(truth):,} test bitmaps.")
    report.table(["Setting", "Features", "Distance", "k", "Errors", "Rate", "Published"], rows)

    with (options.out / "knn-predictions.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["truth", *answers], *zip(truth, *answers.values(), strict=True)])

    figure, axes = new_plot()
    for (name, distance), curve in curves.items():
        axes.plot(
            KS,
            list(curve.values()),
            marker=".",
            linestyle="--" if distance == "hamming" else "-",
            label=f"{name}, {distance}",
        )
    axes.set(xlabel="k", ylabel="cross-validation errors", xticks=KS, ylim=0)
    figure.legend(frameon=False, loc="outside right center")
    report.plot("k", "Cross-validation errors against k", figure)
