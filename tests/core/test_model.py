import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from core.pen import write
from inkdigit import InkError, read
from inkdigit.glyph.model import Model, load_model, model_names
from inkdigit.nn.paths import bundled


@pytest.fixture
def copy(tmp_path):
    for suffix in (".json", ".npz"):
        shutil.copy(bundled("models") / f"cnn{suffix}", tmp_path / f"mine{suffix}")
    return tmp_path / "mine.json"


@pytest.mark.parametrize("name", model_names())
def test_shipped_models_work_and_say_how_they_were_made(name):
    load_model(name).check()
    card = load_model(name).card
    assert card["command"].startswith(f"inkdigit train {name} --seed {card['seed']}")
    assert card["training_data"]
    assert max(card["validation_accuracy"].values()) > 0.9


def test_the_default_model_is_at_most_250_kb():
    assert sum(path.stat().st_size for path in bundled("models").glob("cnn.*")) <= 250_000


def test_a_model_is_read_from_a_path(copy):
    assert (
        read(write("42"), model=copy) == read(write("42"), model=str(copy)) == read(write("42"), model="cnn")
    )


def test_a_first_stage_answers_only_where_it_is_sure():
    layers = [{"kind": "dense", "units": 2, "activation": "linear"}]
    card = {"alphabet": "digits", "labels": ["0", "1"], "features": ["glyph"], "layers": layers}
    first_pixel = np.eye(1, 28 * 28 * 3, dtype=np.float32) * np.float32([[1], [0]])
    arrays = {"0.weights": 0 * first_pixel, "0.bias": np.log(np.float32([1, 3]))}
    arrays |= {"first.0.weights": np.log(99) * first_pixel, "first.0.bias": np.zeros(2, np.float32)}
    glyphs = np.zeros((2, 28, 28, 3), dtype=np.float32)
    glyphs[:, 0, 0, 0] = [1, 0.5]
    model = Model(card | {"first_look": {"layers": layers, "sure": 0.98}}, arrays)
    np.testing.assert_allclose(model.probabilities(glyphs), [[0.99, 0.01], [0.25, 0.75]], rtol=1e-5)


def test_a_model_of_format_1_still_opens():
    model = load_model(Path(__file__).parent / "format-1.json")
    glyphs = np.zeros((2, 28, 28, 3), dtype=np.float32)
    glyphs[1, :, :, 0] = 1
    np.testing.assert_allclose(model.probabilities(glyphs)[:, 0], [0.5, 1 / (1 + np.exp(-2))], rtol=1e-4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format 2"),
        ({"labels": ["0"]}, "do not fit"),
        ({"first_look": {"layers": [], "sure": 0.9}}, "do not fit"),
        ({"first_look": {"layers": [], "sure": 7}}, "not a probability"),
    ],
)
def test_a_card_that_does_not_fit_is_refused(copy, change, cause):
    copy.write_text(json.dumps(json.loads(copy.read_text()) | change))
    with pytest.raises(InkError, match=cause):
        load_model(copy)


def test_cut_off_and_pickled_weights_are_refused(copy):
    weights = copy.with_suffix(".npz")
    weights.write_bytes(weights.read_bytes()[:5000])
    with pytest.raises(InkError, match="Cannot load the model mine"):
        load_model(copy)
    np.savez(weights, anything=np.array([{}], dtype=object))
    with pytest.raises(InkError, match="Cannot load the model mine"):
        load_model(copy)
