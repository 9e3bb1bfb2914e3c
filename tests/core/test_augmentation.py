import numpy as np
from scipy.ndimage import affine_transform

from inkdigit.glyph.augmentation import warp, with_augmentation


def test_warping_agrees_with_scipy():
    glyphs = np.random.default_rng(0).random((1, 28, 28, 3), dtype=np.float32)
    matrix = np.array([[1.1, 0.2], [-0.2, 1.1]])
    expected = affine_transform(
        glyphs[0, :, :, 1], matrix, 13.5 - matrix @ (13.5, 13.5), order=1, mode="grid-constant"
    )
    np.testing.assert_allclose(warp(glyphs, 1.1 + 0.2j)[0, :, :, 1], expected, atol=1e-5)


def test_only_doubtful_symbols_are_looked_at_again():
    first = np.array([[9.0, 0, 0], [1, 0, -9], [0, 0, 9]])
    again = np.array([[0.0, 5, -9]])
    chances = with_augmentation(
        np.zeros((3, 28, 28, 3)), first, lambda views: again.repeat(len(views), axis=0), ["0", "1", "<other>"]
    )
    assert chances.argmax(axis=1).tolist() == [0, 1, 2]
    assert chances[0, 0] > 0.999
