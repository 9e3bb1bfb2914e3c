"""Pictures such as data sets hold: one digit that fills a plain ground, of which every pixel is meant."""

import numpy as np

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import Floats, Grey
from inkdigit.picture.patches import Patch, lift

# Sides in pixels: up to the first any such picture counts, and up to the second an enlargement of one.
SMALL, ENLARGED = 32, 640
LEAST_CONTRAST = 24  # grey levels
# Shares of that contrast: up to the first is bare ground, and from the second a stroke.
GROUND, STROKE = 0.04, 0.35


def sample_ink(grey: Grey) -> Floats | None:
    """The grey levels as they are, with the ground at 0, be it dark or light. None for other pictures."""
    height, width = grey.shape
    is_small = max(height, width) <= SMALL
    if not is_small and (height > ENLARGED or width > 1.3 * height):
        return None
    low, high = int(grey.min()), int(grey.max())
    if high - low < LEAST_CONTRAST:
        return np.zeros(grey.shape, np.float32)
    ink = (grey - np.float32(low)) / np.float32(high - low)
    # A digit cropped close covers much of the edge, but seldom the corners.
    corners = ink[[0, 0, -1, -1], [0, -1, 0, -1]].repeat(max(height // 7, 4))
    edge = np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1], corners])
    if edge.mean() > 0.5:
        ink, edge = 1 - ink, 1 - edge
    is_plain = (edge < GROUND).mean() > 0.3
    return ink if is_plain and (is_small or _is_all_fat_strokes(ink)) else None


def sample_patches(ink: Floats) -> list[Patch]:
    """One patch with every fragment in it, unless whole symbols stand side by side."""
    if not ink.any():
        return []
    whole = Patch(ink, 0, 0)
    if whole.width > 0.9 * whole.height or len(ink) > SMALL:
        blobs = Blobs(ink > 0.3)
        tall = blobs.height > 0.75 * whole.height
        if tall.sum() > 1 and blobs.left[tall].max() >= blobs.right[tall].min():
            return [lift(lambda *window: ink[window], blobs, [blob]) for blob in range(len(blobs))]
    return [whole]


def _is_all_fat_strokes(ink: Floats) -> bool:
    """Whether there is no ruling, frame or shadow, but just a digit so fat that it could pass for them."""
    height, width = ink.shape
    blobs = Blobs(ink > STROKE)
    largest = blobs.area.argmax()
    is_central = abs(blobs.xs.mean() / width - 0.5) < 0.15 and np.ptp(blobs.ys) > 0.6 * height
    is_stroke = height / 15 < blobs.thickness[largest] < height / 3
    is_stroke &= blobs.width[largest] < 1.25 * blobs.height[largest]
    has_post_at_side = ink[:, [0, -1]].min(0).max() > STROKE
    has_hairline = ((blobs.thickness < height / 30) & (blobs.length > height / 2)).any()
    is_framed = has_post_at_side or has_hairline
    return bool(is_central and is_stroke and not is_framed and (ink < GROUND).mean() > 0.2)
