"""What the detector sees and what it answers."""

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.picture.contrast import local_contrast

STRIDE = 4
"""Pixels to each cell of the maps."""

TILE = 32
"""The coarsest layer's stride. The input's sides are multiples of it."""

USUAL_HEIGHT = 20
"""In pixels. Writing from a third to three times as high is found too, but less exactly."""

CORE, WORD, LIGHT, ACROSS, DOWN = range(5)
"""Log odds: of the band along the middle of some writing; that this is a word; that it is lighter than its
ground; and of a table's rules."""

LOG_HEIGHT = 5
"""The writing's height over the usual, as a power of two."""

COUNT = 6

TRIM = 0.15
"""The share of its height by which a core stops short of each end of the writing."""


def detector_input(grey: Array) -> Array:
    """(rows, columns) grey levels to (rows, columns, 1), with the sides made up to whole tiles."""
    height, width = grey.shape
    rows, columns = (np.minimum(np.arange(side + -side % TILE), side - 1) for side in grey.shape)
    image = local_contrast(grey.take(rows, axis=0).take(columns, axis=1).astype(np.float32, copy=False))
    image[height:], image[:, width:] = 0, 0
    return image
