"""Gradient direction maps: a compact relative of HOG that sees the whole glyph and which side the ink is on.

None of the four sources has this feature. It is what lets nearest neighbours beat the book.
"""

import numpy as np

from inkdigit.nn.arrays import GLYPH_SIDE, Array
from inkdigit.nn.layers import product

ZONES = 7


def _zone_weights() -> Array:
    """(7, 28): a Gaussian window for each zone, so that an edge that moves a little changes little."""
    spacing = 3.4
    centres = (GLYPH_SIDE - 1) / 2 + spacing * (np.arange(ZONES) - ZONES // 2)
    windows = np.exp(-0.5 * ((np.arange(GLYPH_SIDE) - centres[:, None]) / (0.45 * spacing)) ** 2)
    weights: Array = (windows / windows.sum(axis=1, keepdims=True)).astype(np.float32)
    return weights


WINDOWS = _zone_weights()


def sobel(ink: Array) -> tuple[Array, Array]:
    """The smoothed gradients of (n, rows, columns) images, across and down."""
    count, rows, columns = ink.shape
    padded = np.zeros((count, rows + 2, columns + 2), dtype=np.float32)
    padded[:, 1:-1, 1:-1] = ink
    across, down = padded[:, :, 2:] - padded[:, :, :-2], padded[:, 2:] - padded[:, :-2]
    return (
        across[:, :-2] + 2 * across[:, 1:-1] + across[:, 2:],
        down[:, :, :-2] + 2 * down[:, :, 1:-1] + down[:, :, 2:],
    )


def compass_maps(across: Array, down: Array) -> Array:
    """(n, ...) vectors to (n, 8, ...): each as steps along the nearest axis and the nearest diagonal."""
    # How far each vector goes right, down, left and up, and then along the next of those axes.
    ring = np.array([across, down, -across, -down, across]).swapaxes(0, 1)
    along, aside = ring[:, :4], ring[:, 1:]
    maps = np.empty((len(across), 8, *across.shape[1:]), dtype=np.float32)
    np.subtract(along, np.abs(aside), out=maps[:, 0::2])
    np.multiply(np.minimum(along, aside), 2**0.5, out=maps[:, 1::2])
    return np.maximum(maps, 0, out=maps)


def directions(ink: Array) -> Array:
    """(n, 28, 28) to (n, 392): edge strength along each of 8 compass directions in 7×7 zones."""
    by_column = product(compass_maps(*sobel(ink)).reshape(-1, GLYPH_SIDE), WINDOWS)
    zones = WINDOWS @ by_column.reshape(-1, GLYPH_SIDE, ZONES)
    # The root makes faint and bold edges more alike.
    roots: Array = np.sqrt(zones.reshape(len(ink), 8 * ZONES * ZONES))
    return roots
