"""Tell ink from its ground: which is the darker, how wide the pen is, how the light falls."""

import numpy as np

from inkdigit.arrays import Array
from inkdigit.picture.filters import Floats, Grey, close, dilate, extend, unfold

SAMPLED_LINES = 128


def find_pen(grey: Grey) -> tuple[bool, int]:
    """Whether the ink is lighter than its ground, and about how many pixels wide a stroke is.

    A stroke is darker than the ground a little way off on *both* sides. The edge of a shadow or of
    the sheet is not, and noise is as often light as dark, so neither sways the answer.
    """
    limit = max(3, min(max(grey.shape) // 8, min(grey.shape) // 4))
    reaches = np.array([reach for reach in (2, 3, 5, 8, 12, 20, 32, 50, 80, 128) if reach <= limit])
    dark, light = np.zeros((2, len(reaches)))
    for plane in (grey, grey.T):
        skip = -(-len(plane) // SAMPLED_LINES)
        lines = extend(plane[skip // 2 :: skip].astype(np.int16), 0, limit)
        for index, reach in enumerate(reaches.tolist()):
            step, end = max(1, reach // 3), lines.shape[1] - limit
            before, here, after = (lines[:, limit + at : end + at : step] for at in (-reach, 0, reach))
            dark[index] += skip * step * _energy(np.minimum(before, after) - here)
            light[index] += skip * step * _energy(here - np.maximum(before, after))
    is_light = (light / reaches**2).sum() > _dark_ink_odds(grey) * (dark / reaches**2).sum()
    evidence = light - dark if is_light else dark - light
    return bool(is_light), int(reaches[np.argmax(evidence / reaches)])


def _dark_ink_odds(grey: Grey) -> float:
    """The gaps in dense, fat writing look like strokes too, but most of a picture is still ground."""
    skip = 1 + max(grey.shape) // 200
    ranked = np.sort(grey[::skip, ::skip].ravel())
    low, middle, high = (int(ranked[len(ranked) * part // 100]) for part in (1, 50, 99))
    if middle - low > high - middle:
        return 8
    return 0.3 if middle == low else 1.2


def _energy(depth: Array) -> float:
    deep = depth[depth > 8].astype(np.float32) - 8
    return float((deep * deep).sum())


def darkness_on_paper(grey: Grey, pen: int) -> tuple[Floats, Floats]:
    """The share of the paper's light that each pixel lacks, and the grain of the paper around it."""
    reach = max(3 * pen, max(grey.shape) // 80, 5)
    paper = close(grey, reach, reach)
    darkness = (paper - grey).astype(np.float32)
    size = max(4 * reach, 48)
    level, grain = _block_statistics(darkness, size)
    darkness -= unfold(level, size, grey.shape)
    np.maximum(darkness, 0, out=darkness)
    # The floor keeps the sensor's noise in a black corner from counting as ink.
    light = np.maximum(paper, np.uint8(max(int(paper.max()) // 3, 64))).astype(np.float32)
    darkness /= light
    return darkness, np.divide(unfold(dilate(grain, 1, 1), size, grey.shape), light, out=light)


def _block_statistics(darkness: Floats, size: int, samples: int = 16) -> tuple[Floats, Floats]:
    """Each block's bare-paper level and spread, from its lighter pixels, which ink does not reach."""
    spots = []
    for length in darkness.shape:
        span = min(size, length)
        starts = np.minimum(np.arange(0, length, size), length - span)
        spots.append(starts[:, None] + np.arange(samples) * span // samples)
    blocks = darkness[spots[0][:, None, :, None], spots[1][None, :, None, :]]
    ranked = np.sort(blocks.reshape(*blocks.shape[:2], -1))
    low, middle = ranked[..., samples**2 // 10], ranked[..., samples**2 * 4 // 10]
    return middle, np.maximum(middle - low, 1)  # one standard deviation, were the grain Gaussian
