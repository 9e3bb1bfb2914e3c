"""The feature library: ways to turn a 28×28 image of ink in 0..1 into a vector, alone or joined.

>>> extract(["grid", "hog"], np.zeros((2, 28, 28), dtype=np.float32), {}).shape
(2, 2339)
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from inkdigit.errors import InkError
from inkdigit.methods.directions import directions
from inkdigit.methods.hog import hog
from inkdigit.methods.preprocess import binarise, crop_and_resize, resize
from inkdigit.nn.arrays import GLYPH_SIDE, Array
from inkdigit.nn.layers import product

Arrays = Mapping[str, Array]

# Images go through in groups small enough for their temporaries to stay in the processor's cache.
GROUP = 64


def pixels(ink: Array) -> Array:
    """The 784 pixels, row by row."""
    return ink.reshape(len(ink), GLYPH_SIDE * GLYPH_SIDE)


def grid(ink: Array) -> Array:
    """The ink's share of each of 7 rows by 5 columns of boxes, laid over the binarised, cropped digit.

    The article resizes to 70×50 and averages 10×10 boxes; resizing by area to 7×5 is the same in one step.
    """
    return crop_and_resize(binarise(ink), 7, 5).reshape(len(ink), 35)


def zoning(ink: Array) -> Array:
    """The mean ink of each of 7×7 fixed zones."""
    return resize(ink, 7, 7).reshape(len(ink), 49)


def crossings(ink: Array) -> Array:
    """How many strokes each row crosses, then each column, divided by four to lie near 0..1."""
    inked = ink > 0.5
    scans = np.concatenate([inked, inked.transpose(0, 2, 1)], axis=1)
    entries: Array = scans[:, :, 0] + (scans[:, :, 1:] & ~scans[:, :, :-1]).sum(axis=2)
    return (entries / 4).astype(np.float32)


def projections(ink: Array) -> Array:
    """The mean ink of each row, then of each column."""
    return np.concatenate([ink.mean(axis=2), ink.mean(axis=1)], axis=1)


def project(name: str, ink: Array, arrays: Arrays) -> Array:
    """`pca` or `lda`: centred pixels along axes. Needs `<name>.mean` (784,), `<name>.axes` (d, 784)."""
    return product(pixels(ink) - arrays[f"{name}.mean"], arrays[f"{name}.axes"])


def pca_reconstruction(components: Array, arrays: Arrays) -> Array:
    """The (n, 28, 28) images that the leading (n, d) principal components describe."""
    flat: Array = components @ arrays["pca.axes"][: components.shape[1]] + arrays["pca.mean"]
    return flat.reshape(len(components), GLYPH_SIDE, GLYPH_SIDE)


FIXED: dict[str, Callable[[Array], Array]] = {
    feature.__name__: feature for feature in (pixels, grid, hog, zoning, crossings, projections, directions)
}
FITTED = ("pca", "lda")
NAMES = (*FIXED, *FITTED)


def extract(names: Sequence[str], ink: Array, arrays: Arrays) -> Array:
    """The named features of (n, 28, 28) images, side by side as (n, d). `arrays` serves `pca` and `lda`."""
    if not names or not set(names) <= set(NAMES):
        raise InkError(f"features must be one or more of {', '.join(NAMES)}, not {list(names)}")
    if len(ink) > GROUP:
        return np.concatenate([extract(names, ink[i : i + GROUP], arrays) for i in range(0, len(ink), GROUP)])
    parts = [FIXED[name](ink) if name in FIXED else project(name, ink, arrays) for name in names]
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)
