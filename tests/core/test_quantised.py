import numpy as np
import pytest

from inkdigit.glyph.model import Model, shipped_model
from inkdigit.nn import layers, quantised
from inkdigit.nn.layers import Window
from inkdigit.nn.quantised import QuantisedLayer

WINDOWS = [
    None,
    Window((3, 3), (2, 2), (1, 1)),
    Window((1, 3), (1, 1), (0, 2), (1, 2)),
    Window((4, 1), (4, 1)),
]


@pytest.fixture(params=[False, True], ids=["CPython", "Pyodide"])
def machine(request, monkeypatch):
    monkeypatch.setattr(quantised, "ON_PYODIDE", request.param)


def random_layer(window, inputs, rng):
    width = np.prod(window.size) * inputs.shape[3] if window else inputs[0].size
    levels = rng.integers(-127, 128, (7, width), dtype=np.int8)
    return levels, rng.random((7, 1), np.float32), np.zeros(7, np.float32), window


@pytest.mark.usefixtures("machine")
@pytest.mark.parametrize("window", WINDOWS)
def test_a_quantised_layer_agrees_with_the_plain_one_whatever_each_samples_size(window):
    rng = np.random.default_rng(0)
    sizes = np.array([1e-6, 1, 1e6, 0])[:, None, None, None]
    inputs = (rng.standard_normal((4, 5, 5, 8)) * sizes).astype(np.float32)
    levels, scale, bias, _ = layer = random_layer(window, inputs, rng)
    arguments = inputs, levels * scale, bias
    expected = layers.convolve(*arguments, window) if window else layers.dense(*arguments)
    found = QuantisedLayer(*layer)(inputs)
    assert (found.shape, found.dtype) == (expected.shape, np.float32)
    for sample, truth in zip(found, expected, strict=True):
        np.testing.assert_allclose(sample, truth, atol=0.015 * np.abs(truth).max())


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("width", range(1, 9))
def test_packed_products_give_the_very_same_bits(window, width, monkeypatch):
    rng = np.random.default_rng(width)
    inputs = rng.standard_normal((width, 4, width, 5)).astype(np.float32)
    layer = random_layer(window, inputs, rng)
    plain = QuantisedLayer(*layer)(inputs)
    monkeypatch.setattr(quantised, "ON_PYODIDE", True)
    np.testing.assert_array_equal(QuantisedLayer(*layer)(inputs), plain)


@pytest.mark.usefixtures("machine")
@pytest.mark.parametrize("width", [1, 500, 1024, 20_000])
def test_the_largest_sums_do_not_spill_into_each_other(width):
    levels = np.array([[127], [-128]], np.int8).repeat(width, axis=1)
    inputs = np.array([1, -1, 1, 1, -1, -1], np.float32)[:, None].repeat(width, axis=1)
    stored = {"0.weights": levels, "0.weights.scale": np.ones((2, 1), np.float32), "0.bias": np.zeros(2)}
    found = quantised.linear_layer(stored, 0, None)(inputs)
    np.testing.assert_allclose(found, inputs @ levels.T, rtol=0.04)


@pytest.mark.parametrize("stored", [{"0.weights.scale": np.float32([0.5])}, {}], ids=["one scale", "floats"])
def test_weights_without_a_scale_for_each_unit_are_multiplied_exactly(stored):
    weights = np.array([[1, -2], [3, 4]], np.int8 if stored else np.float32)
    layer = quantised.linear_layer({"0.weights": weights, "0.bias": np.float32([1, 0]), **stored}, 0, None)
    expected = [[0.9995, 0.0035]] if stored else [[0.999, 0.007]]
    np.testing.assert_allclose(layer(np.float32([[0.001, 0.001]])), expected, rtol=1e-6)


def test_the_default_model_answers_as_it_does_in_floats():
    model = shipped_model("cnn")
    glyphs = np.random.default_rng(0).random((8, 28, 28, 3), np.float32) ** 8
    found, plain = (one.probabilities(glyphs) for one in (model, Model(model.card, model.arrays)))
    assert 0 < np.abs(found - plain).max() < 0.03
