"""How far the lines of writing in a photo are from level."""

import numpy as np

from inkdigit.arrays import Array

_SLOPES = sorted(np.linspace(-0.2, 0.2, 41).tolist(), key=abs)


def find_slope(boxes: Array, height: float) -> float:
    """The slope along which the middles of digits (rows of left, top, right, bottom) best line up."""
    digits = boxes[boxes[:, 3] - boxes[:, 1] > 0.6 * height]
    if len(digits) < 5:
        return 0.0
    xs, ys = (digits[:, :2] + digits[:, 2:]).T * (4 / height)
    levels = ys - np.array(_SLOPES)[:, None] * xs
    sharpness = []
    for level in (levels - levels.min()).astype(np.intp):
        profile = np.convolve(np.bincount(level), [1, 2, 3, 2, 1])
        sharpness.append(float(profile @ profile))
    # Of the slopes that do about equally well, the gentlest: writing wanders by itself.
    return float(_SLOPES[int(np.argmax(np.array(sharpness) > 0.97 * max(sharpness)))])
