"""The hand-written image operations agree with SciPy's and scikit-image's."""

from itertools import product

import numpy as np
import pytest
from scipy import ndimage
from skimage import measure

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import close, dilate, quantile, shrink
from inkdigit.picture.seams import seams_through_middle_row


@pytest.mark.parametrize("seed", range(12))
def test_blobs_are_the_connected_components(seed):
    rng = np.random.default_rng(seed)
    mask = rng.random(rng.integers(1, 70, 2)) < rng.uniform(0.05, 0.7)
    blobs, labels = Blobs(mask), measure.label(mask, connectivity=2)
    regions = measure.regionprops(labels)
    assert np.array_equal(labels[blobs.ys, blobs.xs], blobs.owner + 1)
    assert blobs.area.tolist() == [region.area for region in regions]
    boxes = zip(blobs.top, blobs.left, blobs.bottom, blobs.right, strict=True)
    assert list(boxes) == [region.bbox for region in regions]


def test_an_empty_mask_has_no_blobs():
    assert len(Blobs(np.zeros((5, 7), bool))) == 0


@pytest.mark.parametrize("angle", [0, 30, 45, 90])
def test_thickness_is_the_width_of_the_pen_at_any_angle(angle):
    bar = np.zeros((200, 200))
    bar[97:103, 20:180] = 1
    (thickness,) = Blobs(ndimage.rotate(bar, angle, order=1) > 0.5).thickness
    assert thickness == pytest.approx(6, rel=0.2)


@pytest.mark.parametrize(("rows", "columns"), [(0, 1), (1, 0), (3, 6), (25, 2)])
def test_morphology(rows, columns):
    grey = np.random.default_rng(rows).integers(0, 256, (23, 31), np.uint8)
    window = 2 * rows + 1, 2 * columns + 1
    assert np.array_equal(dilate(grey, rows, columns), ndimage.maximum_filter(grey, window, mode="nearest"))
    closed = ndimage.grey_closing(np.pad(grey, 50, "edge"), window)[50:-50, 50:-50]
    assert np.array_equal(close(grey, rows, columns), closed)


@pytest.mark.parametrize("factor", [2, 3, 17])
def test_shrinking_averages_blocks(factor):
    grey = np.random.default_rng(factor).integers(200, 256, (40, 53), np.uint8)
    padded = np.pad(grey, [(0, -side % factor) for side in grey.shape], "edge")
    assert np.abs(shrink(grey, factor) - measure.block_reduce(padded, factor, np.mean)).max() <= 0.5


@pytest.mark.parametrize("share", [0, 0.35, 0.5, 0.99])
def test_quantile(share):
    values = np.random.default_rng(0).random((3, 101))
    assert np.array_equal(quantile(values, share), np.quantile(values, share, axis=1, method="inverted_cdf"))


@pytest.mark.parametrize("height", [1, 2, 5, 6])
def test_seams_are_the_cheapest_of_all_paths(height):
    costs = np.random.default_rng(height).random((height, 4), np.float32)

    def cost_of(path):
        return costs[np.arange(height), path].sum() + 0.1 * np.abs(np.diff(path)).sum()

    paths = [path for path in product(range(4), repeat=height) if np.all(np.abs(np.diff(path)) <= 1)]
    seams, totals = seams_through_middle_row(costs, sidestep=0.1)
    for column in range(4):
        best = min((path for path in paths if path[height // 2] == column), key=cost_of)
        assert (tuple(seams[:, column]), totals[column]) == (best, pytest.approx(cost_of(best), abs=1e-5))
