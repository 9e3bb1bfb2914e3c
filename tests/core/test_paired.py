import numpy as np
import pytest

from inkdigit.glyph.model import Model, shipped_model
from inkdigit.nn import layers
from inkdigit.nn.paired import PairedLayer


@pytest.mark.parametrize("window", [{}, {"size": 3, "stride": 2, "padding": 1}])
def test_a_paired_layer_agrees_with_the_plain_one_whatever_each_samples_size(window):
    rng = np.random.default_rng(0)
    sizes = np.array([1e-6, 1, 1e6, 0])[:, None, None, None]
    inputs = (rng.standard_normal((4, 5, 5, 8)) * sizes).astype(np.float32)
    levels = rng.integers(-127, 128, (6, 72 if window else 200), dtype=np.int8)
    scale, bias = rng.random((6, 1), np.float32), np.zeros(6, np.float32)
    expected = (layers.convolve if window else layers.dense)(inputs, levels * scale, bias, **window)
    found = PairedLayer(levels, scale, bias)(inputs, **window)
    assert (found.shape, found.dtype) == (expected.shape, np.float32)
    for sample, truth in zip(found, expected, strict=True):
        np.testing.assert_allclose(sample, truth, atol=1e-3 * np.abs(truth).max())


@pytest.mark.parametrize("signs", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_the_largest_sums_do_not_spill_into_each_other(signs):
    levels = (127 * np.array(signs, np.int8))[:, None].repeat(500, axis=1)
    layer = PairedLayer(levels, np.ones((2, 1)), np.array([1, 2], np.float32))
    assert layer(np.ones((1, 500))).tolist() == [[63_500 * signs[0] + 1, 63_500 * signs[1] + 2]]


@pytest.mark.parametrize(
    ("levels", "suits"),
    [
        (np.full((4, 100), 127, np.int8), True),
        (np.full((4, 1000), -128, np.int8), False),
        (np.ones((3, 100), np.int8), False),
        (np.ones((4, 100), np.float16), False),
    ],
)
def test_only_weights_that_leave_room_are_paired(levels, suits):
    assert PairedLayer.suits(levels, np.ones((len(levels), 1))) == suits


def test_the_default_model_answers_as_it_does_unpaired():
    paired = shipped_model("cnn")
    glyphs = np.random.default_rng(0).random((8, 28, 28, 3), np.float32) ** 8
    found, plain = (model.probabilities(glyphs) for model in (paired, Model(paired.card, paired.arrays)))
    assert 0 < np.abs(found - plain).max() < 2e-3
