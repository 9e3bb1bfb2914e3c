import itertools
import math

import numpy as np
import pytest
from skimage import feature, filters, measure, transform
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from inkdigit.errors import InkError
from inkdigit.host.training.projections import LDA_SHRINKAGE, fit_projections
from inkdigit.methods import features, hog
from inkdigit.methods.directions import compass_maps, sobel
from inkdigit.methods.otsu import otsu_level, otsu_threshold
from inkdigit.methods.preprocess import binarise, crop_and_resize, resize
from methods.small_digits import INK, LABELS


@pytest.fixture(scope="module")
def arrays():
    return fit_projections(features.FITTED, INK[:600], LABELS[:600], components=20)


@pytest.mark.parametrize("seed", range(10))
def test_otsu_agrees_with_scikit_image(seed):
    rng = np.random.default_rng(seed)
    grey = np.concatenate([rng.normal(70, 25, 300), rng.normal(180, 20, 900)]).clip(0, 255).astype(np.uint8)
    assert otsu_level(np.bincount(grey)) == filters.threshold_otsu(grey)
    assert otsu_threshold(grey / 255) == pytest.approx(filters.threshold_otsu(grey / 255), abs=1 / 255)


def test_a_flat_image_has_no_ink():
    assert not binarise(np.full((1, 5, 5), 0.3, np.float32)).any()


@pytest.mark.parametrize("size", [(7, 5), (28, 28), (70, 50), (1, 1)])
def test_resize_agrees_with_scikit_image(size):
    image = np.random.default_rng(0).random((13, 31), dtype=np.float32)
    np.testing.assert_allclose(
        resize(image[None], *size)[0], transform.resize_local_mean(image, size), atol=1e-5
    )


def test_cropping_ignores_where_the_ink_is():
    shape = np.array([[1, 0, 0], [1, 1, 1]], np.float32)
    placed = np.stack([np.pad(shape, ((top, 5 - top), (4 - top, top))) for top in range(5)])
    np.testing.assert_allclose(crop_and_resize(placed, 2, 3), [shape] * 5, atol=1e-6)


def test_grid_is_the_articles_two_steps():
    large = crop_and_resize(binarise(INK[:5]), 70, 50)
    boxes = measure.block_reduce(large, (1, 10, 10), np.mean)
    np.testing.assert_allclose(features.grid(INK[:5]), boxes.reshape(5, 35), atol=1e-5)


@pytest.mark.parametrize("degrees", range(10, 360, 40))
def test_hog_of_a_ramp_agrees_with_scikit_image(degrees):
    # scikit-image gives a whole vote to one bin and one cell, as we do on a ramp along a bin's centre.
    rows, columns = np.mgrid[:28, :28]
    ramp = 100 * (columns * math.cos(math.radians(degrees)) + rows * math.sin(math.radians(degrees)))
    theirs = feature.hog(ramp[3:25, 3:25], 9, (2, 2), (2, 2), "L1-sqrt", feature_vector=False)[1:-1, 1:-1]
    ours = hog.hog(ramp[None].astype(np.float32)).reshape(theirs.shape)
    np.testing.assert_allclose(ours[1:-1, 1:-1], theirs[1:-1, 1:-1], atol=0.003)


def test_hog_cells_agree_with_a_plain_loop():
    image = np.random.default_rng(0).random((28, 28), dtype=np.float32)
    expected = np.zeros((9, 9, 9))
    for y, x in itertools.product(range(5, 23), repeat=2):
        dx, dy = image[y, x + 1] - image[y, x - 1], image[y + 1, x] - image[y - 1, x]
        apart = abs((math.degrees(math.atan2(dy, dx)) - np.arange(10, 180, 20) + 90) % 180 - 90)
        down, across = (np.maximum(1 - abs(at - np.arange(5.5, 23, 2)) / 2, 0) for at in (y, x))
        expected += math.hypot(dx, dy) * np.einsum("r,c,b->rcb", down, across, np.maximum(1 - apart / 20, 0))
    np.testing.assert_allclose(hog.cell_histograms(image[None])[0], expected, atol=1e-4)


def test_compass_maps_add_up_to_the_sobel_gradient():
    maps = compass_maps(*sobel(INK[:1]))[0]
    rebuilt = np.einsum("d,drc->rc", np.exp(1j * np.pi / 4 * np.arange(8)), maps)
    np.testing.assert_allclose(
        rebuilt, 4 * (filters.sobel_v(INK[0]) + 1j * filters.sobel_h(INK[0])), atol=1e-4
    )
    assert (maps > 0).sum(axis=0).max() == 2


def test_pca_and_its_reconstruction_agree_with_scikit_learn(arrays):
    flat = features.pixels(INK)
    reference = PCA(20, svd_solver="full").fit(flat[:600].astype(float))
    ours, theirs = features.extract(["pca"], INK[600:650], arrays), reference.transform(flat[600:650])
    np.testing.assert_allclose(abs(ours), abs(theirs), atol=0.01)
    rebuilt = features.pca_reconstruction(ours, arrays).reshape(50, -1)
    np.testing.assert_allclose(rebuilt, reference.inverse_transform(theirs), atol=0.01)


def test_lda_agrees_with_scikit_learn(arrays):
    flat = features.pixels(INK[:600])
    theirs = LinearDiscriminantAnalysis(solver="eigen", shrinkage=LDA_SHRINKAGE).fit_transform(
        flat, LABELS[:600]
    )
    np.testing.assert_allclose(
        features.extract(["lda"], INK[:600], arrays), theirs - theirs.mean(axis=0), atol=0.01
    )


def test_counting_features_by_hand():
    image = np.zeros((1, 28, 28), np.float32)
    image[0, :4, :4] = image[0, :2, 8:10] = 1
    by_row, by_column = 4 * features.crossings(image).reshape(2, 28)
    assert by_row.tolist() == [2, 2, 1, 1, *[0] * 24]
    assert by_column.tolist() == [1, 1, 1, 1, 0, 0, 0, 0, 1, 1, *[0] * 18]
    assert features.zoning(image)[0].tolist() == [1, 0, 0.25, *[0] * 46]
    assert 28 * features.projections(image)[0, [0, 2, 4, 28, 36]] == pytest.approx([6, 4, 0, 4, 2])


def test_features_join_in_order_whatever_the_batch(arrays):
    ink = np.concatenate([INK[: features.GROUP + 3], np.zeros((1, 28, 28), np.float32)])
    joined = features.extract(features.NAMES, ink, arrays)
    assert joined.dtype == np.float32
    assert joined.shape[1] == 784 + 35 + 2304 + 49 + 56 + 56 + 392 + 20 + 9
    for row in (0, -2, -1):
        alone = [features.extract([name], ink[[row]], arrays)[0] for name in features.NAMES]
        np.testing.assert_allclose(joined[row], np.concatenate(alone), atol=1e-3, equal_nan=False)


@pytest.mark.parametrize("names", [[], ["hog", "sift"]])
def test_unknown_features_are_refused_with_the_choices(names):
    with pytest.raises(InkError, match="pixels, grid, hog"):
        features.extract(names, INK[:1], {})
