"""Histograms of oriented gradients, with the sizes of Chen et al. (2016).

Where the paper is silent this follows Dalal and Triggs: votes are shared between neighbouring bins and
cells, and blocks are normalised by "L1-sqrt".
"""

import numpy as np

from inkdigit.nn.arrays import Array

MARGIN = 5
CELLS = 9
BINS = 9
BLOCKS = CELLS - 1
SOFTENING = 0.25
"""Added to each sum that divides, so that the faint fringe of a stroke is not scaled up to a full edge."""

_SIDE = 2 * CELLS
_OFFSETS = np.abs(np.arange(_SIDE) + 0.5 - (2 * np.arange(CELLS)[:, None] + 1))
_SHARES = np.maximum(1 - _OFFSETS / 2, 0).astype(np.float32)  # (cell, pixel), along one axis


def cell_histograms(ink: Array) -> Array:
    """(n, 28, 28) to (n, 9, 9, 9): for each 2×2 cell of the middle 18×18, edge strength by direction.

    Bin b is centred on a gradient of 20b + 10 degrees, clockwise from the right, or on its opposite.
    """
    middle = slice(MARGIN, -MARGIN)
    after, before = slice(MARGIN + 1, 1 - MARGIN), slice(MARGIN - 1, -1 - MARGIN)
    across = (ink[:, middle, after] - ink[:, middle, before]).ravel()
    down = (ink[:, after, middle] - ink[:, before, middle]).ravel()
    magnitude = np.sqrt(across * across + down * down)

    position = np.arctan2(down, across) * (BINS / np.pi) - 0.5
    lower = np.floor(position)
    upper_vote = magnitude * (position - lower)
    pixel, direction = np.arange(len(magnitude)) * BINS, lower.astype(np.intp)
    votes = np.zeros(len(magnitude) * BINS, dtype=np.float32)
    votes[pixel + direction % BINS] = magnitude - upper_vote
    votes[pixel + (direction + 1) % BINS] = upper_vote

    by_row = _SHARES @ votes.reshape(len(ink), _SIDE, _SIDE * BINS)
    cells: Array = _SHARES @ by_row.reshape(len(ink), CELLS, _SIDE, BINS)
    return cells


def hog(ink: Array) -> Array:
    """(n, 28, 28) to (n, 2304): 8×8 overlapping blocks of 2×2 cells, each normalised, then the whole.

    The whole is given length 8, which it has when every block holds an edge. That is near the length
    of the pixel and PCA vectors, so none of them drowns the others when they are joined.
    """
    cells = cell_histograms(ink)
    blocks = np.concatenate(
        [cells[:, :-1, :-1], cells[:, :-1, 1:], cells[:, 1:, :-1], cells[:, 1:, 1:]], axis=-1
    )
    whole = _shares(blocks).reshape(len(ink), BLOCKS * BLOCKS * 4 * BINS)
    roots: Array = BLOCKS * np.sqrt(_shares(whole))
    return roots


def _shares(vectors: Array) -> Array:
    shares: Array = vectors / (vectors.sum(axis=-1, keepdims=True) + SOFTENING)
    return shares
