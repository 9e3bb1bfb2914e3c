"""Connected components of a mask, found on its horizontal runs, so that blank paper costs one pass."""

from typing import TypeVar

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.picture.filters import Ints, Mask

Item = TypeVar("Item")


class Blobs:
    """The 8-connected components of `mask`, numbered in reading order of their first pixels.

    `ys`, `xs` and `owner` list every pixel, blob after blob; `left`, `top`, `right`, `bottom`
    (exclusive), `area`, and the `thickness` and `length` of its stroke have one entry a blob.
    """

    def __init__(self, mask: Mask) -> None:
        rows, starts, stops = _find_runs(mask)
        upper, lower = _touching_runs(rows, starts, stops, mask.shape[1])
        labels = link(len(rows), upper, lower)
        overlaps = np.minimum(stops[upper], stops[lower]) - np.maximum(starts[upper], starts[lower])
        run_counts = np.bincount(labels)
        covered = np.bincount(labels[upper], overlaps, len(run_counts))

        order, first_run = np.argsort(labels, kind="stable"), np.cumsum(run_counts) - run_counts
        rows, starts, stops = rows[order], starts[order], stops[order]
        self.left, self.right = np.minimum.reduceat(starts, first_run), np.maximum.reduceat(stops, first_run)
        self.top, self.bottom = rows[first_run], rows[first_run + run_counts - 1] + 1
        self.width, self.height = self.right - self.left, self.bottom - self.top

        self.area = np.add.reduceat(stops - starts, first_run)
        self._first_pixel = np.cumsum(self.area) - self.area
        self.ys, self.xs = rows.repeat(stops - starts), ranges(starts, stops - starts)
        self.owner = np.arange(len(self)).repeat(self.area)

        # A stroke is as long as its outline, which rows enter once a run and columns at each uncovered pixel.
        entries = np.hypot(run_counts, self.area - covered)
        self.thickness = self.area / np.maximum(0.9 * entries, 1)
        self.length = self.area / self.thickness

    def __len__(self) -> int:
        return len(self.area)

    def pixels(self, index: int) -> slice:
        """Where one blob's pixels lie in `ys`, `xs` and `owner`."""
        return slice(self._first_pixel[index], self._first_pixel[index] + self.area[index])

    def peak(self, values: Array) -> Array:
        """Each blob's maximum of one value a pixel."""
        return np.maximum.reduceat(values, self._first_pixel)

    def total(self, values: Array) -> Array:
        """Each blob's sum of one value a pixel."""
        return np.add.reduceat(values, self._first_pixel, dtype=np.float32)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    offsets: Ints = (starts - np.cumsum(lengths) + lengths).repeat(lengths)
    return offsets + np.arange(len(offsets))


def _find_runs(mask: Mask) -> tuple[Ints, Ints, Ints]:
    """The row of each unbroken run of set pixels, and the columns at which it starts and stops."""
    framed = np.zeros((len(mask), mask.shape[1] + 2), bool)
    framed[:, 1:-1] = mask
    flat = framed.ravel()
    rows, columns = np.divmod(np.flatnonzero(flat[1:] != flat[:-1]), framed.shape[1])
    return rows[::2], columns[::2], columns[1::2]


def _touching_runs(rows: Ints, starts: Ints, stops: Ints, width: int) -> tuple[Ints, Ints]:
    """Every pair of a run and one that it touches in the row below, if only at a corner."""
    stride = width + 2
    starts, stops = starts + stride * rows, stops + stride * rows
    first_below = np.searchsorted(stops, starts + stride)
    count_below = np.searchsorted(starts, stops + stride, side="right") - first_below
    return np.arange(len(rows)).repeat(count_below), ranges(first_below, count_below)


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


def gather(groups: Ints, items: list[Item]) -> list[list[Item]]:
    """The items of each group, given a group number for each item."""
    members: dict[int, list[Item]] = {}
    for group, item in zip(groups.tolist(), items, strict=True):
        members.setdefault(group, []).append(item)
    return list(members.values())
