"""Find the marks on the paper: blobs that stand out from its grain, and the size of the writing."""

import numpy as np

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import Floats, Mask, dilate, fold, unfold, weighted_median

# Shares of the paper's light. Print showing through from the back of a page stays below the first.
FAINTEST_MARK = 0.13
FAINTEST_PIXEL = 0.06
# Shares of the darkest ink nearby, so that pencil on one line and marker on the next both count.
EDGE_OF_STROKE = 0.42
CORE_OF_STROKE = 0.55


class Marks:
    """The blobs of a darkness map. `real` ones are ink; `tall` ones could be digits.

    `height`, `thickness` and `typical_strength` describe the typical tall mark, and are 0 if none is.
    """

    def __init__(self, darkness: Floats, grain: Floats, pen: int) -> None:
        block = 2 * pen + 2
        nearby = dilate(fold(darkness, np.maximum, block, block), 2, 2)
        self.full = unfold(np.maximum(nearby, FAINTEST_MARK), block, darkness.shape)
        self.mask: Mask = darkness > np.maximum(EDGE_OF_STROKE * self.full, FAINTEST_PIXEL)
        self.mask &= darkness > 2 * grain
        self.blobs = blobs = Blobs(self.mask)

        pixels = blobs.ys, blobs.xs
        values = darkness[pixels]
        self.strength = blobs.peak(values)
        self.grain = blobs.total(grain[pixels]) / blobs.area
        # Grain throws up small blobs by chance, and so a small one must stand out further.
        self.real = self.strength > np.maximum(FAINTEST_MARK, (3 + 8 / np.sqrt(blobs.area)) * self.grain)
        self.real &= blobs.peak(values / self.full[pixels]) > CORE_OF_STROKE
        smallest = max(7, min(darkness.shape) // 150)
        self.tall = self.real & (blobs.height >= np.maximum(smallest, 2.2 * blobs.thickness))
        self.keep(self.real)
        self.keep(self.strength > 0.3 * self.typical_strength)

    def keep(self, wanted: Mask) -> None:
        """Strike the other marks off, and measure the writing again."""
        self.real &= wanted
        self.tall &= wanted
        blobs = self.blobs
        # Dark marks count for more, and each by its length of stroke: a blot must not outvote the writing.
        weights = (np.minimum(blobs.area / blobs.thickness, 3 * blobs.height) * self.strength**2)[self.tall]
        self.height, self.thickness, self.typical_strength = (
            weighted_median(measure[self.tall], weights) if len(weights) else 0.0
            for measure in (blobs.height, blobs.thickness, self.strength)
        )
