"""Any array of pixels to 8-bit grey at the working size."""

import math

import numpy as np

from inkdigit.errors import InkError
from inkdigit.nn.arrays import Array

Grey = Array
"""uint8 of shape (rows, columns)."""

FULL = 255
MAX_PIXELS = 120_000_000
MAX_SIDE = 32_000
# A sheet of A4 at this size has 7 pixels a millimetre: enough for small writing with a fine pen.
WORKING_PIXELS = 4_200_000
# scikit-learn's digits are 8 by 8 counts from 0 to 16.
_COUNTS_SIZE, _LARGEST_COUNT = 64, 16
_LIGHTEST_DARK_INK = 160
_FLATTENED = (8 * 8, 16 * 16, 20 * 20, 28 * 28, 32 * 32)


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise InkError(
            f"The picture is {width} by {height} pixels; the limit is {MAX_PIXELS // 10**6} megapixels "
            f"and {MAX_SIDE} pixels a side. Crop it or scale it down."
        )


def reduction(width: int, height: int) -> int:
    """The whole factor that brings a picture within the working size."""
    return max(1, math.ceil(math.sqrt(width * height / WORKING_PIXELS)))


def to_grey(array: Array) -> tuple[Grey, int]:
    """Grey pixels of an (h, w) or (h, w, 1 to 4) array, and the factor by which they were reduced."""
    if array.dtype.kind not in "buif":
        raise InkError(f"A picture must be an array of numbers, not of {array.dtype}.")
    if array.ndim not in (2, 3) or (array.ndim == 3 and array.shape[2] > 4) or not array.size:
        raise InkError(
            f"A picture must have shape (height, width) or (height, width, 1 to 4), not {array.shape}."
        )
    height, width = array.shape[:2]
    if array.ndim == 2 and width in _FLATTENED and (height == 1 or _repeats_every_row(array)):
        side = math.isqrt(width)
        raise InkError(
            f"An array of shape {array.shape} looks like flattened {side} by {side} images. "
            f"Read one at a time, as array[0].reshape({side}, {side})."
        )
    check_size(width, height)
    factor = reduction(width, height)
    pixels = array.reshape(height, width, -1)
    colours = 3 if pixels.shape[2] >= 3 else 1
    grey = _one_channel(_to_bytes(pixels[..., :colours]))
    if pixels.shape[2] > colours:
        grey = _flatten(grey, _to_bytes(pixels[..., colours]))
    return shrink(grey, factor), factor


def shrink(grey: Grey, factor: int) -> Grey:
    """The mean of each square of `factor` pixels a side. The edge is repeated to fill the last."""
    if factor == 1:
        return np.ascontiguousarray(grey)
    total = grey
    for _ in range(2):
        sums: Array = total[::factor].astype(np.uint32 if factor > 16 else np.uint16)
        for offset in range(1, factor):
            rows = total[offset::factor]
            sums[: len(rows)] += rows
            sums[len(rows) :] += total[-1]
        total = sums.T
    return np.ascontiguousarray((total + factor**2 // 2) // factor**2, np.uint8)


def _to_bytes(values: Array) -> Grey:
    """Bytes stay, as do floats in 0..1. Other ranges (0/1, 0..16, 16-bit, -1..1) are stretched to fit."""
    if values.dtype == np.uint8:
        is_count = values.size <= _COUNTS_SIZE and values.max() <= _LARGEST_COUNT
        if not is_count and (values[0].max() > 1 or values.max() > 1):  # the first row mostly settles it
            return values
    low, high = float(values.min()), float(values.max())
    if not math.isfinite(high - low):
        raise InkError("The picture holds NaN or infinite values.")
    low = min(low, 0.0)
    if high >= 0 and low == 0:
        high = max(high, 1.0)
    scaled = values.astype(np.float32)
    scaled -= low
    scaled *= FULL / (high - low or 1)
    return np.rint(scaled, out=scaled).astype(np.uint8)


def _repeats_every_row(array: Array) -> bool:
    """In a flattened image, a pixel is far more like that a whole row on than that half a row on."""
    side, values = math.isqrt(array.shape[1]), array[:200].astype(np.float32)
    whole, half = (float(np.abs(values[:, gap:] - values[:, :-gap]).mean()) for gap in (side, side // 2))
    return whole < 0.75 * half


def _one_channel(pixels: Grey) -> Grey:
    """The mean, since by luminance a yellow pen is too light; or one channel, if the edges are of hue."""
    if pixels.shape[2] == 1:
        return pixels[..., 0]
    gap = max(len(pixels), pixels.shape[1]) // 200 + 1
    spread = pixels[::gap, ::gap].astype(np.float32)
    edges = (spread[:, 1:] - spread[:, :-1]).reshape(-1, 3)
    scatter = np.einsum("ij,ik->jk", edges, edges)
    if scatter.sum() < 0.6 * scatter.trace():  # that is 3 for grey edges
        return pixels[..., int(scatter.diagonal().argmax())]
    total = pixels[..., 0].astype(np.uint16)
    total += pixels[..., 1]
    total += pixels[..., 2]
    total //= 3
    return total.astype(np.uint8)


def _flatten(grey: Grey, alpha: Grey) -> Grey:
    """Lay a see-through picture on white if what shows is dark, and on black if it is light."""
    if alpha.min() == FULL:
        return grey
    cover = alpha / np.float32(FULL)
    shown = grey * cover
    ground = FULL if shown.sum() < _LIGHTEST_DARK_INK * cover.sum() else 0
    return np.rint(shown + ground * (1 - cover)).astype(np.uint8)
