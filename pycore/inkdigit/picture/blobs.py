"""Connected components of a mask, found on its horizontal runs, so that blank paper costs one pass."""

import numpy as np

from inkdigit.arrays import Array
from inkdigit.picture.filters import Ints, Mask


class Blobs:
    """The 8-connected components of `mask`, numbered in reading order of their first pixels.

    `ys`, `xs` and `owner` list every pixel, blob after blob; `left`, `top`, `right`, `bottom`
    (exclusive), `area`, and the `thickness` and `length` of its stroke have one entry a blob.
    """

    def __init__(self, mask: Mask) -> None:
        stride = mask.shape[1] + 2
        framed = np.zeros((len(mask), stride), bool)
        framed[:, 1:-1] = mask
        flat = framed.ravel()
        edges = np.flatnonzero(flat[1:] != flat[:-1])
        starts, stops = edges[::2], edges[1::2]
        labels = _label_runs(starts, stops, stride)
        order = np.argsort(labels, kind="stable")
        lengths = (stops - starts)[order]

        self.ys, self.xs = np.divmod(ranges(starts[order], lengths), stride)
        self.owner = labels[order].repeat(lengths)
        self.area = np.bincount(self.owner)
        self._first = np.cumsum(self.area) - self.area
        self.left, self.right = np.minimum.reduceat(self.xs, self._first), self.peak(self.xs) + 1
        self.top, self.bottom = self.ys[self._first], self.peak(self.ys) + 1
        self.width, self.height = self.right - self.left, self.bottom - self.top

        # A stroke of any shape has two long sides, so its width is twice its area over its outline.
        uncovered = ~mask[self.ys - 1, self.xs] | (self.ys == 0)
        crossings = np.hypot(np.bincount(labels), self.total(uncovered))
        self.thickness = self.area / np.maximum(0.9 * crossings, 1)
        self.length = self.area / self.thickness

    def __len__(self) -> int:
        return len(self.area)

    def pixels(self, index: int) -> slice:
        """Where one blob's pixels lie in `ys`, `xs` and `owner`."""
        return slice(self._first[index], self._first[index] + self.area[index])

    def peak(self, values: Array) -> Array:
        """Each blob's maximum of one value a pixel."""
        return np.maximum.reduceat(values, self._first)

    def total(self, values: Array) -> Array:
        """Each blob's sum of one value a pixel."""
        return np.bincount(self.owner, values)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    offsets: Ints = (starts - np.cumsum(lengths) + lengths).repeat(lengths)
    return offsets + np.arange(len(offsets))


def _label_runs(starts: Ints, stops: Ints, stride: int) -> Ints:
    first_below = np.searchsorted(stops, starts + stride)
    count_below = np.searchsorted(starts, stops + stride, side="right") - first_below
    return link(len(starts), np.arange(len(starts)).repeat(count_below), ranges(first_below, count_below))


def link(count: int, these: Ints, those: Ints) -> Ints:
    """Union-find in whole-array steps: a group number for each of `count` items, given linked pairs."""
    root = np.arange(count)
    while len(these):
        np.minimum.at(root, np.maximum(these, those), np.minimum(these, those))
        while ((above := root[root]) != root).any():
            root = above
        these, those = root[these], root[those]
        apart = these != those
        these, those = these[apart], those[apart]
    numbers: Ints = np.cumsum(root == np.arange(count)) - 1
    return numbers[root]
