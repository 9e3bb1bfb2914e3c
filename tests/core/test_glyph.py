import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import center_of_mass

from core.pen import write
from inkdigit.glyph import normalise as glyph


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.sampled_from("0123456789"), st.floats(1e-3, 1e3), st.floats(-1e4, 1e4), st.integers(1, 9))
def test_place_size_and_sampling_rate_do_not_matter(digit, scale, shift, rate):
    def resampled(stroke):
        times = np.linspace(0, len(stroke) - 1, (len(stroke) - 1) * rate + 1)
        points = np.stack([np.interp(times, range(len(stroke)), axis) for axis in stroke.T], axis=1)
        return np.repeat(points, 2, axis=0) * scale + shift

    strokes = write(digit)
    moved = glyph.from_strokes([resampled(stroke) for stroke in strokes])
    np.testing.assert_allclose(moved, glyph.from_strokes(strokes), atol=0.02)


def test_a_batch_is_its_drawings_one_at_a_time():
    scribble = np.random.default_rng(0).random((3000, 2))
    dot, touching = np.array([[3.0, 4.0]]), np.array([[0.0, 0], [9, 0], [9, 0], [9, 9]])
    drawings = [write("4"), [dot], [1e14 * scribble], [touching[:2], touching[2:], dot], write("58")]
    drawings += [[1e-9 * stroke for stroke in write("7")], [dot, dot]]
    alone = [glyph.from_strokes(strokes) for strokes in drawings]
    np.testing.assert_allclose(glyph.from_drawings(drawings), alone, atol=0.01)


@pytest.mark.parametrize("pen", [0.7, 1.1])
def test_a_line_has_the_profile_of_the_pens_tip(pen):
    across = glyph.from_strokes([np.array([[5.0, 0], [5, 100]])], pen)[14, :, 2]
    np.testing.assert_allclose(across, np.exp(-0.5 * ((np.arange(28) - 13.5) / pen) ** 2), atol=0.005)


def test_direction_follows_the_pen():
    stroke = np.array([[0.0, 0], [0, 100]])
    down, up = glyph.from_strokes([stroke]), glyph.from_strokes([stroke[::-1].copy()])
    assert down[14, 14, 2] > 0.5
    assert not down[:, :, 1].any()
    np.testing.assert_allclose(up, down * (1, 1, -1), atol=1e-5)


def test_a_single_point_leaves_a_dot():
    assert glyph.from_strokes([np.array([[3.0, 4.0]])])[13:15, 13:15, 0].min() > 0.3


@pytest.mark.parametrize("zoom", [1, 3, 20])
def test_pixels_are_cropped_scaled_and_centred(zoom):
    ink = np.zeros((30, 50))
    ink[2:12, 40:42] = ink[10:12, 40:46] = 0.5
    result = glyph.from_pixels(np.kron(ink, np.ones((zoom, zoom))))
    assert result.max() == pytest.approx(1)
    assert (result[:, :, 0] > 0.5).any(axis=1).sum() == 20
    np.testing.assert_allclose(center_of_mass(result[:, :, 0]), 13.5, atol=0.4)
    assert not result[:, :, 1:].any()


def test_a_fine_pen_does_not_fade():
    ring = np.abs(np.hypot(*np.mgrid[-200:201, -200:201]) - 195) < 1
    assert 70 < glyph.from_pixels(ring.astype(float)).sum() < 140
