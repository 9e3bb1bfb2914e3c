"""Window and block filters on 2-D arrays, each a handful of whole-array passes."""

from typing import Any

import numpy as np

from inkdigit.nn.arrays import Array

# What an array holds: bytes, float32, indices, booleans.
Grey = Array
Floats = Array
Ints = Array
Mask = Array

FULL = 255
"""White, in a picture; a complete loss of light, in a map of darkness. Whole planes are kept in bytes."""


def _slide(plane: Array, pick: np.ufunc, rows: int, columns: int) -> Array:
    """`pick` (np.maximum or np.minimum) over every window that fits, by doubling: log(size) passes."""
    reach = 1
    while reach < rows:
        step = min(reach, rows - reach)
        plane, reach = pick(plane[:-step], plane[step:]), reach + step
    reach = 1
    while reach < columns:
        step = min(reach, columns - reach)
        plane, reach = pick(plane[:, :-step], plane[:, step:]), reach + step
    return plane


def extend(plane: Array, rows: int, columns: int) -> Array:
    """The plane with its edge repeated outwards; several times quicker than np.pad on small planes."""
    if rows:
        plane = np.concatenate([plane[:1].repeat(rows, 0), plane, plane[-1:].repeat(rows, 0)])
    if columns:
        plane = np.concatenate([plane[:, :1].repeat(columns, 1), plane, plane[:, -1:].repeat(columns, 1)], 1)
    return plane


def dilate(plane: Array, rows: int, columns: int) -> Array:
    """The maximum within `rows` and `columns` of each pixel."""
    return _slide(extend(plane, rows, columns), np.maximum, 2 * rows + 1, 2 * columns + 1)


def close(plane: Array, rows: int, columns: int) -> Array:
    """Fill every dark feature narrower than the window, and leave steps (the edge of a shadow) in place."""
    window = 2 * rows + 1, 2 * columns + 1
    return _slide(_slide(extend(plane, 2 * rows, 2 * columns), np.maximum, *window), np.minimum, *window)


def fold(plane: Array, pick: np.ufunc, rows: int, columns: int, dtype: Any = None) -> Array:
    """`pick` (np.add or np.maximum) over blocks. Blocks that overhang the plane repeat its edge."""
    for size in (rows, columns):
        if size > 1:
            folded = plane[::size].astype(dtype or plane.dtype)
            for offset in range(1, size):
                part = plane[offset::size]
                pick(folded[: len(part)], part, out=folded[: len(part)])
                if len(part) < len(folded):
                    pick(folded[-1], plane[-1], out=folded[-1])
            plane = folded
        plane = plane.T
    return plane.astype(dtype or plane.dtype, copy=False)


def shrink(pixels: Grey, factor: int) -> Grey:
    """The mean of each `factor` by `factor` block."""
    if factor == 1:
        return pixels
    total = fold(pixels, np.add, factor, factor, np.uint16 if factor < 16 else np.uint32)
    return np.asarray((total + factor**2 // 2) // factor**2, np.uint8)


def unfold(blocks: Array, size: int, shape: tuple[int, ...]) -> Array:
    """Each value repeated over its `size` by `size` block, cut to `shape`."""
    return blocks.repeat(size, 1)[:, : shape[1]].repeat(size, 0)[: shape[0]]


def quantile(values: Array, share: float) -> Any:
    """The value with `share` of the others below it, on the last axis.

    np.quantile would import numpy.ma, and sorting floats is fifteen times slower in WebAssembly.
    """
    rank = min(int(share * values.shape[-1]), values.shape[-1] - 1)
    return np.partition(values, rank)[..., rank]


def weighted_median(values: Array, weights: Array) -> float:
    order = np.argsort(values, kind="stable")
    total = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(total, total[-1] / 2)]])
