"""*Machine Learning in Action*: nearest neighbours on 32×32 bitmaps, then with better features."""

import csv
from argparse import Namespace
from collections import Counter
from importlib.resources.abc import Traversable
from io import StringIO
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.model_selection import StratifiedKFold, cross_validate

from inkdigit.errors import InkError
from inkdigit.estimators import KnnClassifier
from inkdigit.glyph import normalise as glyph
from inkdigit.host.data.own_data import entries, open_folder, read_folder
from inkdigit.host.data.published import how_to_get
from inkdigit.host.reproduce.report import Report, new_plot
from inkdigit.methods.distances import DISTANCES
from inkdigit.methods.features import extract
from inkdigit.nn.arrays import Array

KS = (1, 3, 5, 7, 9)
FOLDS = 5
FEATURES = ("pixels", "grid", "zoning", "hog", "directions")
PARTS = ("trainingDigits", "testDigits")

Setting = tuple[str, str, int]  # features, distance, k
Curves = dict[tuple[str, str], dict[int, int]]  # for some features and a distance, the errors at each k


def book_digits(path: Path) -> list[tuple[Array, Array]]:
    """Training and test (bitmaps, labels), from the book's zip or a folder that holds it or its folders."""
    archive = path / "book-digits.zip"
    root = _find_parts(open_folder(archive if archive.exists() else path), depth=3)
    if root is None:
        raise InkError(f"{path} holds neither {archive.name} nor its folders. {how_to_get(archive.name)}")
    parts = [read_folder(root / part) for part in PARTS]
    shapes = {image.shape for images, _ in parts for image in images}
    if len(shapes) != 1 or not all(images for images, _ in parts):
        raise InkError(f"{' and '.join(PARTS)} must both hold bitmaps, all of one size.")
    if not all(label.isdecimal() for _, labels in parts for label in labels):
        raise InkError("The bitmaps must be named <digit>_<n>.txt.")
    if max(Counter(parts[0][1]).values()) < FOLDS:
        raise InkError(f"{PARTS[0]} needs {FOLDS} or more bitmaps of a digit, for cross-validation.")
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
    bits = bitmaps.reshape(len(bitmaps), -1)
    return {"bitmap": bits} | {name: extract([name], ink, {}) for name in FEATURES}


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

    answers, rows = {}, []
    for title, (name, distance, k) in _settings(curves).items():
        answers[title] = KnnClassifier(k=k, distance=distance).fit(train[name], labels).predict(test[name])
        wrong = answers[title] != truth
        rows.append([title, name, distance, k, wrong.sum(), f"{wrong.mean():.2%}", "none"])
    report.say(f"Errors on the {len(truth):,} test bitmaps.")
    report.table(["Setting", "Features", "Distance", "k", "Errors", "Rate", "Published"], rows)
    report.plot("k", "Cross-validation errors against k", _plot(curves))

    file = StringIO()
    csv.writer(file).writerows([["truth", *answers], *zip(truth, *answers.values(), strict=True)])
    report.attach("predictions.csv", file.getvalue().encode())
    report.save()


def _settings(curves: Curves) -> dict[str, Setting]:
    """The book's setting, and the two that cross-validation chooses."""
    errors = {(*key, k): count for key, curve in curves.items() for k, count in curve.items()}
    ranked = sorted(errors, key=lambda setting: errors[setting])
    return {
        "The book's": ("bitmap", "euclidean", 3),
        "Best k and distance": next(setting for setting in ranked if setting[0] == "bitmap"),
        "Best features too": ranked[0],
    }


def _plot(curves: Curves) -> Figure:
    figure, axes = new_plot()
    for (name, distance), curve in curves.items():
        style = ".--" if distance == "hamming" else ".-"  # on bitmaps it lies on the Euclidean curve
        axes.plot(KS, list(curve.values()), style, label=f"{name}, {distance}")
    axes.set(xlabel="k", ylabel="cross-validation errors", xticks=KS, ylim=0)
    figure.legend(frameon=False, loc="outside right center")
    return figure
