import numpy as np
import pytest
from scipy import signal, special

from inkdigit.nn import layers


@pytest.mark.parametrize(("size", "stride", "padding"), [(5, 2, 2), (3, 1, 1), (3, 2, 0)])
def test_convolution_agrees_with_scipy(size, stride, padding):
    rng = np.random.default_rng(0)
    images, kernels, bias = rng.random((2, 9, 9, 3)), rng.random((4, size, size, 3)), rng.random(4)
    window = layers.Window((size, size), (stride, stride), (padding, padding))
    result = layers.convolve(images, kernels.reshape(4, -1), bias, window)
    padded = np.pad(images[1], [(padding, padding), (padding, padding), (0, 0)])
    for unit, kernel in enumerate(kernels):
        expected = signal.correlate(padded, kernel, "valid")[::stride, ::stride, 0] + bias[unit]
        np.testing.assert_allclose(result[1, :, :, unit], expected)


def test_a_dense_step_worked_by_hand():
    assert layers.dense(np.array([[1, 2]]), np.array([[3, 4], [5, -6]]), np.array([1, 0])).tolist() == [
        [12, -7]
    ]


def test_activations_agree_with_scipy_at_extremes():
    values = np.array([[-1000.0, -1, 0, 2, 1000]])
    np.testing.assert_allclose(layers.sigmoid(values), special.expit(values), atol=1e-12)
    np.testing.assert_allclose(layers.softmax(values), special.softmax(values, axis=1))
