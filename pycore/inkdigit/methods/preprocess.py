"""The back-propagation article's preprocessing: binarise, crop to the ink, resize.

Images are batches of shape (n, rows, columns) with ink high and paper low.
"""

import numpy as np

from inkdigit.methods.otsu import otsu_threshold
from inkdigit.nn.arrays import Array


def binarise(images: Array) -> Array:
    """Ones where each image is above its own Otsu threshold, zeros elsewhere."""
    thresholds = np.array([otsu_threshold(image) for image in images], dtype=np.float32)
    return (images > thresholds[:, None, None]).astype(np.float32)


def resize(images: Array, rows: int, columns: int) -> Array:
    """Stretch to (n, rows, columns): each new pixel is the mean of the area that it covers."""
    return _stretch(images, np.ones((1, *images.shape[1:]), dtype=bool), rows, columns)


def crop_and_resize(images: Array, rows: int, columns: int) -> Array:
    """Stretch the box around each image's ink to (n, rows, columns). A blank image stays blank."""
    return _stretch(images, images > 0, rows, columns)


def _stretch(images: Array, wanted: Array, rows: int, columns: int) -> Array:
    down = _coverage(*_span(np.asarray(wanted.any(axis=2))), images.shape[1], rows)
    across = _coverage(*_span(np.asarray(wanted.any(axis=1))), images.shape[2], columns)
    stretched: Array = down @ images @ across.transpose(0, 2, 1)
    return stretched


def _span(flags: Array) -> tuple[Array, Array]:
    """For each row of flags, where the true ones start and stop; the whole row if there are none."""
    return flags.argmax(axis=1), flags.shape[1] - flags[:, ::-1].argmax(axis=1)


def _coverage(start: Array, stop: Array, old: int, new: int) -> Array:
    """(n, new, old): the share that each old pixel has in each new one, when start..stop is stretched."""
    step = ((stop - start) / new)[:, None, None]
    left = start[:, None, None] + step * np.arange(new)[:, None]
    pixels = np.arange(old)
    overlap = np.minimum(left + step, pixels + 1) - np.maximum(left, pixels)
    shares: Array = (np.maximum(overlap, 0) / step).astype(np.float32)
    return shares
