"""Find the marks on the paper: blobs that stand out from its grain, and the size of the writing."""

import numpy as np

from inkdigit.picture.blobs import Blobs, ranges
from inkdigit.picture.filters import FULL, Floats, Grey, Ints, Mask, dilate, fold, unfold, weighted_median
from inkdigit.picture.pen import Pen

# Shares of the paper's light. Print showing through from the back of a page stays below the first.
FAINTEST_MARK = 0.13
FAINTEST_PIXEL = 0.06
# Shares of the darkest ink nearby, so that pencil on one line and marker on the next both count.
HALO, EDGE_OF_STROKE, CORE_OF_STROKE = 0.25, 0.42, 0.55
# In pixels: the least height of a digit, and the size up to which a clump may be speckle.
SMALLEST_DIGIT, LARGEST_SPECKLE = 7, 16


class Marks:
    """The blobs of a map of darkness, each with its `strength` and the `grain` under it, as shares of light.

    `real` ones are ink, `tall` ones could be digits, and `plain` ones are sticks and blots.
    `height`, `thickness` and `typical_strength` describe the typical tall mark, and are 0 if none is.
    """

    def __init__(self, darkness: Grey, grain: Floats, pen: Pen) -> None:
        self._darkness, self._block = darkness, pen.block
        nearby = dilate(fold(darkness, np.maximum, pen.block, pen.block), 2, 2)
        self._full_ink = np.maximum(nearby, round(FAINTEST_MARK * FULL))
        edge = np.maximum(EDGE_OF_STROKE * self._full_ink, FULL * np.clip(2 * grain, FAINTEST_PIXEL, 1))
        self.mask: Mask = darkness > unfold(edge.astype(np.uint8), pen.block, darkness.shape)
        self.blobs = blobs = Blobs(self.mask)

        values = darkness[blobs.ys, blobs.xs]
        blocks = blobs.ys // pen.block * grain.shape[1] + blobs.xs // pen.block
        self.strength = blobs.peak(values) / FULL
        self.grain = blobs.total(grain.ravel()[blocks]) / blobs.area
        # Grain throws up small blobs by chance, and so a small one must stand out further.
        self.real = self.strength > np.maximum(FAINTEST_MARK, (3 + 8 / np.sqrt(blobs.area)) * self.grain)
        self.real &= blobs.peak(values > CORE_OF_STROKE * self._full_ink.ravel()[blocks])
        speckle = _is_speckle(blobs, self.real & (self.strength > 0.4))
        self.real &= ~speckle

        smallest = max(LARGEST_SPECKLE + 1 if speckle.any() else SMALLEST_DIGIT, min(darkness.shape) // 150)
        self.tall = self.real & (blobs.height >= np.maximum(smallest, 2.2 * blobs.thickness))
        windings = blobs.length / np.hypot(blobs.width, blobs.height)
        self.plain = windings < np.where(blobs.width > 5 * blobs.height, 1.8, 1.35)
        # Dark, long marks have most say in what is typical; a fat stick may be a pen lying on the page.
        self._say = np.minimum(blobs.length, 3 * blobs.height) ** 1.3 * self.strength**2
        self._say[(windings < 1.1) & (blobs.thickness > 2 * pen.block)] *= 0.02
        self.trust = np.ones(len(blobs))
        self.keep(self.real)
        self.keep(self.strength > 0.3 * self.typical_strength)

    def keep(self, wanted: Mask) -> None:
        """Strike the other marks off, and measure the writing again."""
        self.real &= wanted
        self.tall &= wanted
        weights = self._say[self.tall]
        self.height, self.thickness, self.typical_strength = (
            weighted_median(measure[self.tall], weights) if len(weights) else 0.0
            for measure in (self.blobs.height, self.blobs.thickness, self.strength)
        )

    def ink(self, rows: slice, columns: slice) -> Floats:
        """A window of the page with the lens's blur undone: the halo of a stroke is 0 and its core 1."""
        height, width = self.mask.shape
        full_ink = self._full_ink[np.arange(*rows.indices(height)) // self._block]
        full_ink = full_ink[:, np.arange(*columns.indices(width)) // self._block]
        shares = self._darkness[rows, columns] / full_ink.astype(np.float32)
        return np.asarray((2 * (shares - HALO)).clip(0, 1))

    def writing(self) -> Floats:
        """The ink of the real marks, with their grey fringe, and of nothing else."""
        covered = np.zeros(self.mask.shape, bool)
        covered[self.blobs.ys, self.blobs.xs] = self.real[self.blobs.owner]
        return np.asarray(self.ink(slice(None), slice(None)) * dilate(covered, 1, 1))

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


def _is_speckle(blobs: Blobs, dark: Mask) -> Mask:
    """On a scan with a rash of specks, those and their clumps, which are more ragged than any stroke."""
    extent = np.maximum(blobs.width, blobs.height)
    if (dark & (extent <= 4)).sum() < max(60, 0.6 * dark.sum()):
        return np.zeros(len(blobs), bool)
    is_stroke = dark & (extent > LARGEST_SPECKLE) & (blobs.length < 5.5 * extent)
    if not is_stroke.any():
        return np.ones(len(blobs), bool)
    pen = weighted_median(blobs.thickness[is_stroke], blobs.area[is_stroke] ** 2.0)
    could_be_point = (extent < 2 * pen) & (blobs.area > 0.5 * pen**2)
    # With more of them than there are digits, they are only the larger specks.
    could_be_point &= could_be_point.sum() <= (is_stroke & (blobs.thickness > 0.8 * pen)).sum()
    return np.asarray(((extent <= LARGEST_SPECKLE) | (blobs.thickness < 0.65 * pen)) & ~could_be_point)
