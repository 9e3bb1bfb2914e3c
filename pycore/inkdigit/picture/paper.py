"""Estimate the bare paper under the writing, and divide by it, which takes shadows away."""

import numpy as np

from inkdigit.picture.filters import FULL, Floats, Grey, close, dilate, fold, quantile, unfold
from inkdigit.picture.pen import Pen

TILE_SAMPLES = 16  # a side


def darkness_on_paper(grey: Grey, pen: Pen) -> tuple[Grey, Floats]:
    """The share of the paper's light that each pixel lacks, out of `FULL`.

    Also the grain: the share by which bare paper varies, in each of the pen's blocks.
    """
    reach = max(3 * pen.broadest, max(grey.shape) // 80, 5)
    cell = max(1, min(reach // 8, min(grey.shape) // 200))  # the paper is estimated once a cell
    rows, columns = (np.arange(0, side, pen.block) // cell for side in grey.shape)
    if cell == 1 and _is_whitened(grey):
        return ~grey, np.full((len(rows), len(columns)), 1 / FULL, np.float32)

    brightest = close(fold(grey, np.maximum, cell, cell), reach // cell, reach // cell)
    if cell > 1:  # a cell astride the edge of a shadow takes the darker side, or that would look like ink
        brightest = ~dilate(~brightest, 1, 1)
    tile = max(4 * reach, 48) // cell
    shortfall, spread = _sample_tiles(grey, brightest, cell, tile * cell)
    paper = brightest - np.minimum(unfold(shortfall, tile, brightest.shape), brightest)
    # The floor keeps noise from counting as ink in a black corner, or in the negative of white paper.
    light = np.maximum(brightest, max(int(brightest.max()) // 3, 200 if pen.is_light else 64))

    lack = np.maximum(unfold(paper, cell, grey.shape), grey)
    lack -= grey
    shares = unfold(np.uint16(FULL * 256) // light, cell, grey.shape)  # in fixed point, to spare memory
    shares *= lack
    shares >>= 8
    grain = spread[rows // tile][:, columns // tile] / light[rows][:, columns].astype(np.float32)
    return shares.astype(np.uint8), grain


def _is_whitened(grey: Grey) -> bool:
    """Whether a scanner has made the paper white already, so that a blot on it is no shadow."""
    return bool((grey > 250).mean() > 0.5 and ((grey > 90) & (grey < 230)).mean() < 0.1)


def _sample_tiles(grey: Grey, brightest: Grey, cell: int, size: int) -> tuple[Grey, Grey]:
    """How far bare paper falls short of `brightest` in each tile, and its spread, from the lighter pixels."""
    spots = []
    for length in grey.shape:
        span = min(size, length)
        starts = np.minimum(np.arange(0, length, size), length - span)
        spots.append((starts[:, None] + np.arange(TILE_SAMPLES) * span // TILE_SAMPLES).ravel())
    rows, columns = spots
    samples = abs(brightest[rows // cell][:, columns // cell] - grey[rows][:, columns].astype(np.int16))
    tiles = samples.astype(np.uint8).reshape(len(rows) // TILE_SAMPLES, TILE_SAMPLES, -1, TILE_SAMPLES)
    tiles = tiles.swapaxes(1, 2).reshape(len(tiles), -1, TILE_SAMPLES**2)
    low, middle = quantile(tiles, 0.1), quantile(tiles, 0.4)
    return middle, dilate(np.maximum(middle - low, 1), 1, 1)  # one standard deviation, were it Gaussian
