"""Sampling, components and curves, against independent references."""

import numpy as np
import pytest
from scipy import ndimage
from skimage.measure import block_reduce

from inkdigit.picture.components import components
from inkdigit.picture.curves import fit_curve
from inkdigit.picture.grey import shrink
from inkdigit.picture.page import Page, view_of

GREY = np.random.default_rng(0).integers(0, 256, (60, 84), np.uint8)


@pytest.mark.parametrize("density", [0, 0.2, 0.55, 0.7, 1])
def test_components_are_scipys(density):
    mask = np.random.default_rng(1).random((40, 50)) < density
    labels, count = ndimage.label(mask)
    expected = [sorted(zip(*np.nonzero(labels == label), strict=True)) for label in range(1, count + 1)]
    assert [sorted(zip(*cells, strict=True)) for cells in components(mask)] == expected


@pytest.mark.parametrize("factor", [2, 3, 12])
def test_shrinking_takes_the_mean_of_blocks(factor):
    np.testing.assert_allclose(shrink(GREY, factor), block_reduce(GREY, factor, np.mean), atol=0.5)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, 33])
def test_a_view_is_bilinear(degrees):
    page = Page(GREY)
    view = view_of(page.corners, 0.8, np.radians(degrees))
    rows, columns = np.indices((view.height, view.width)) + 0.5
    points = view.origin + (columns + 1j * rows) * view.unit - (0.5 + 0.5j)
    expected = ndimage.map_coordinates(
        GREY.astype(float), [points.imag, points.real], order=1, mode="nearest"
    )
    np.testing.assert_allclose(page.look(view), expected, atol=0.05)


def test_a_long_curve_is_followed_and_a_short_one_stays_level():
    x = np.linspace(0, 600, 80)
    y = 40 + 0.1 * x + 0.0002 * (x - 300) ** 2
    np.testing.assert_allclose(fit_curve(x, y, 20)(x), y, atol=0.2)
    assert abs(fit_curve(x[:2], np.array([0, 4]), 20).slope) < 0.15
