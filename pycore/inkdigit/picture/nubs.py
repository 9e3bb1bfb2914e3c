"""Pinch off what may be a point, a comma or a minus sign that has run into a digit."""

from collections.abc import Iterator

import numpy as np

from inkdigit.picture.patches import Patch

# In widths of the pen: the least that a nub sticks out, and how broad the ink is where the digit begins.
SHORTEST, BODY = 0.7, 1.7
# In heights of the line: the least and the most that each kind of mark sticks out.
SEPARATOR, SIGN = (0.0, 0.42), (0.2, 0.9)


def find_nubs(patch: Patch, height: float) -> Iterator[tuple[Patch, Patch]]:
    """A nub and the rest of the patch, for each foot and for the left side, where something sticks out."""
    ys, xs = np.nonzero(patch.ink > 0.5)
    if not len(ys):
        return
    tips = {int(np.argmax(ys + lean * xs)): SEPARATOR for lean in (-0.8, 0.8)}
    tips = {tip: reach for tip, reach in tips.items() if ys[tip] > 0.75 * patch.height}
    if abs(ys[leftmost := int(xs.argmin())] / patch.height - 0.5) < 0.25:
        tips[leftmost] = SIGN
    for tip, (least, most) in tips.items():
        rows, columns = np.arange(patch.height) - ys[tip], np.arange(patch.width) - xs[tip]
        distances = np.sqrt(rows[:, None] ** 2 + columns**2).astype(np.intp)
        breadths = np.bincount(distances.ravel(), patch.ink.ravel()) / patch.pen
        neck = _neck(breadths, round(max(SHORTEST * patch.pen, least * height)), round(most * height))
        if neck:
            yield patch.part(distances < neck), patch.part(distances > neck)


def _neck(breadths: np.ndarray, first: int, last: int) -> int | None:
    """The distance from the tip at which the ink is narrowest, just before it broadens into the digit."""
    smooth = np.convolve(breadths, [0.25, 0.5, 0.25], "same")[first : last + 1]
    is_body = smooth > BODY
    if not is_body.any() or is_body[0]:
        return None
    stalk = smooth[: is_body.argmax()]
    return first + int((stalk - 0.02 * np.arange(len(stalk))).argmin())
