"""Find the marks on the paper: blobs that stand out from its grain, and the size of the writing."""

import numpy as np

from inkdigit.picture.blobs import Blobs, ranges
from inkdigit.picture.filters import Floats, Ints, Mask, dilate, fold, unfold, weighted_median
from inkdigit.picture.paper import Pen

# Shares of the paper's light. Print showing through from the back of a page stays below the first.
FAINTEST_MARK = 0.13
FAINTEST_PIXEL = 0.06
# Shares of the darkest ink nearby, so that pencil on one line and marker on the next both count.
EDGE_OF_STROKE = 0.42
CORE_OF_STROKE = 0.55


class Marks:
    """The blobs of a darkness map. `real` ones are ink; `tall` ones could be digits; `plain` ones are
    sticks and blots.

    `height`, `thickness` and `typical_strength` describe the typical tall mark, and are 0 if none is.
    """

    def __init__(self, darkness: Floats, grain: Floats, pen: Pen) -> None:
        self._block = block = pen.block
        nearby = dilate(fold(darkness, np.maximum, block, block), 2, 2)
        self._full = np.maximum(nearby, FAINTEST_MARK)
        threshold = np.maximum(np.maximum(EDGE_OF_STROKE * self._full, FAINTEST_PIXEL), 2 * grain)
        self.mask: Mask = darkness > unfold(threshold, block, darkness.shape)
        self.blobs = blobs = Blobs(self.mask)

        values, blocks = darkness[blobs.ys, blobs.xs], (blobs.ys // block, blobs.xs // block)
        self.strength = blobs.peak(values)
        self.grain = blobs.total(grain[blocks]) / blobs.area
        # Grain throws up small blobs by chance, and so a small one must stand out further.
        self.real = self.strength > np.maximum(FAINTEST_MARK, (3 + 8 / np.sqrt(blobs.area)) * self.grain)
        self.real &= blobs.peak(values / self._full[blocks]) > CORE_OF_STROKE
        speckle = _is_speckle(blobs, self.real & (self.strength > 0.4))
        self.real &= ~speckle
        smallest = max(17 if speckle.any() else 7, min(darkness.shape) // 150)
        self.tall = self.real & (blobs.height >= np.maximum(smallest, 2.2 * blobs.thickness))
        self.plain = (blobs.length < 1.35 * np.hypot(blobs.width, blobs.height)) | (
            blobs.width > 5 * blobs.height
        )
        # Dark, long marks have most say in what is typical; a fat stick may be a pen lying on the page.
        self._say = np.minimum(blobs.length, 3 * blobs.height) ** 1.3 * self.strength**2
        is_straight = blobs.length < 1.1 * np.hypot(blobs.width, blobs.height)
        self._say[is_straight & (blobs.thickness > 2 * block)] *= 0.02
        self.keep(self.real)
        self.keep(self.strength > 0.3 * self.typical_strength)

    def full_ink(self) -> Floats:
        """For each pixel, the darkness of the darkest ink nearby."""
        return unfold(self._full, self._block, self.mask.shape)

    def cover(self) -> Mask:
        """The pixels of the real marks, with their grey fringe."""
        covered = np.zeros(self.mask.shape, bool)
        covered[self.blobs.ys, self.blobs.xs] = self.real[self.blobs.owner]
        return dilate(covered, 1, 1)

    def keep(self, wanted: Mask) -> None:
        """Strike the other marks off, and measure the writing again."""
        self.real &= wanted
        self.tall &= wanted
        blobs = self.blobs
        weights = self._say[self.tall]
        self.height, self.thickness, self.typical_strength = (
            weighted_median(measure[self.tall], weights) if len(weights) else 0.0
            for measure in (blobs.height, blobs.thickness, self.strength)
        )

    def nearest(self, chosen: Mask) -> tuple[Ints, Floats]:
        """For each mark, the nearest of the chosen ones, and the gap between them in heights of that."""
        blobs = self.blobs
        among = np.flatnonzero(chosen)
        if not len(among):
            return np.arange(len(blobs)), np.full(len(blobs), np.inf)
        # File each under every band of rows within its reach, so that a mark need only look left and right.
        band, width = int(weighted_median(blobs.height[among], np.ones(len(among)))), self.mask.shape[1]
        first = (blobs.top[among] - blobs.height[among]) // band
        counts = (blobs.bottom[among] + blobs.height[among]) // band - first + 1
        filed = among.repeat(counts)
        xs = (blobs.left + blobs.right) // 2
        keys = ranges(first, counts) * width + xs[filed]
        order = np.argsort(keys, kind="stable")
        place = np.searchsorted(keys[order], (blobs.top + blobs.bottom) // (2 * band) * width + xs)
        near = filed[order][np.clip(place + np.arange(-8, 8)[:, None], 0, len(filed) - 1)]

        across = np.maximum(blobs.left[near] - blobs.right, blobs.left - blobs.right[near])
        down = np.maximum(blobs.top[near] - blobs.bottom, blobs.top - blobs.bottom[near])
        gaps = np.hypot(np.maximum(across, 0), 1.5 * np.maximum(down, 0))
        each = np.arange(len(blobs))
        best = (gaps + 0.1 * blobs.height[near]).argmin(0)
        found = np.where(chosen, each, near[best, each])
        return found, np.where(chosen, 0, gaps[best, each] / blobs.height[found])


def sharpen(ink: Floats) -> Floats:
    """Undo the lens's blur: the halo of a stroke goes to 0 and its core to 1."""
    return np.clip((ink - 0.25) * 2, 0, 1)


def _is_speckle(blobs: Blobs, dark: Mask) -> Mask:
    """On a scan with a rash of specks, those and their clumps, which are more ragged than any stroke."""
    extent = np.maximum(blobs.width, blobs.height)
    if (dark & (extent <= 4)).sum() < max(60, 0.6 * dark.sum()):
        return np.zeros(len(blobs), bool)
    is_stroke = dark & (extent > 16) & (blobs.length < 5.5 * extent)
    if not is_stroke.any():
        return np.ones(len(blobs), bool)
    pen = weighted_median(blobs.thickness[is_stroke], blobs.area[is_stroke] ** 2.0)
    could_be_point = (extent < 2 * pen) & (blobs.area > 0.5 * pen**2)
    # With more of them than there are digits, they are only the larger specks.
    could_be_point &= could_be_point.sum() <= (is_stroke & (blobs.thickness > 0.8 * pen)).sum()
    return np.asarray(((extent <= 16) | (blobs.thickness < 0.65 * pen)) & ~could_be_point)
