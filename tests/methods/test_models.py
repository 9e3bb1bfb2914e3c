import numpy as np
import pytest

import inkdigit
from inkdigit.glyph import normalise as glyph
from inkdigit.glyph.model import load_model
from inkdigit.host.cli.main import main
from inkdigit.host.data import datasets
from inkdigit.nn.paths import bundled
from methods.small_digits import INK, LABELS, idx_bytes

NAMES = ["knn", "mlp", "fusion"]
FOUR = [[[35, 0], [0, 65], [60, 65]], [[45, 15], [45, 100]]]
ZERO = [[[105 - 28 * np.sin(turn), 50 - 50 * np.cos(turn)] for turn in np.linspace(0, 2 * np.pi, 30)]]
SEVEN = [[[150, 0], [205, 0], [170, 100]]]
LETTER_W = [[[0, 0], [22, 100], [50, 30], [78, 100], [100, 0]]]


@pytest.mark.parametrize("name", NAMES)
def test_a_shipped_model_reads_numbers_and_doubts_letters(name):
    reading = inkdigit.read({"strokes": FOUR + ZERO + SEVEN}, model=name)
    assert (reading.status, reading.value) == ("ok", 407)
    assert inkdigit.read({"strokes": LETTER_W}, model=name).status == "unsure"


def test_shipped_models_keep_to_their_sizes():
    assert (bundled("models") / "knn.npz").stat().st_size <= 1.5e6
    assert (bundled("models") / "fusion.npz").stat().st_size <= 2e6
    assert sum(array.size for array in load_model("mlp").arrays.values()) <= 150_000


def test_every_prototype_has_a_picture():
    with np.load(bundled("models") / "knn-thumbnails.npz") as stored:
        assert stored["levels"].shape == (len(load_model("knn").arrays["1.classes"]), 28, 28)


@pytest.mark.parametrize(("name", "most"), [("knn", 0.015), ("mlp", 0.015), ("fusion", 0.01)])
def test_error_on_validation_digits(name, most, data_folder):
    ink, digits = (part[:1000] for part in datasets.mnist(data_folder, "validation"))
    chances = load_model(name).probabilities(np.array([glyph.from_pixels(image) for image in ink]))
    assert (chances[:, :10].argmax(axis=1) != digits).mean() <= most


@pytest.mark.parametrize(("name", "steps"), [("knn", 30), ("mlp", 150), ("fusion", 30)])
def test_training_on_ones_own_data(name, steps, tmp_path):
    images, card = tmp_path / "images-idx3", tmp_path / "mine.json"
    images.write_bytes(idx_bytes(255 * INK[:400]))
    (tmp_path / "labels-idx1").write_bytes(idx_bytes(LABELS[:400]))
    options = ["--samples", images, "--out", card, "--work", tmp_path / "work", "--steps", steps]
    assert main(["train", name, *map(str, options)]) == 0
    texts = [inkdigit.read(image, model=card, length=1).text for image in INK[400:450]]
    assert np.mean(texts == LABELS[400:450].astype(str)) > 0.7
