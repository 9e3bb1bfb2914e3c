"""Tell ink from its ground: which is the darker, how wide the pen is, how the light falls."""

from typing import NamedTuple

import numpy as np

from inkdigit.arrays import Array
from inkdigit.picture.filters import Floats, Grey, close, dilate, extend, fold, unfold

SAMPLED_LINES = 128


class Pen(NamedTuple):
    """Whether the ink is lighter than its ground, and about how many pixels wide the strokes are."""

    is_light: bool
    finest: int
    broadest: int

    @property
    def block(self) -> int:
        """The side of the blocks in which slowly changing measures, such as the grain, are kept."""
        return 2 * self.finest + 2

    def reduced(self, factor: int) -> "Pen":
        return Pen(self.is_light, max(2, self.finest // factor), max(2, self.broadest // factor))


def find_pen(grey: Grey) -> Pen:
    """Look for strokes of every width along a sample of rows and columns.

    A stroke is darker than the ground a little way off on *both* sides. The edge of a shadow or of
    the sheet is not, and noise is as often light as dark, so neither sways the answer.
    """
    limit = max(3, min(max(grey.shape) // 8, min(grey.shape) // 4))
    reaches = np.array([reach for reach in (2, 3, 5, 8, 12, 20, 32, 50, 80, 128) if reach <= limit])
    dark, light, black = np.zeros((3, len(reaches)))
    for plane in (grey, grey.T):
        skip = -(-len(plane) // SAMPLED_LINES)
        lines = extend(plane[skip // 2 :: skip].astype(np.int16), 0, limit)
        for index, reach in enumerate(reaches.tolist()):
            step, end = max(1, reach // 3), lines.shape[1] - limit
            before, here, after = (lines[:, limit + at : end + at : step] for at in (-reach, 0, reach))
            depth = np.minimum(before, after) - here
            dark[index] += skip * step * _energy(depth)
            black[index] += skip * step * _energy(depth[depth > 3 * here // 2])
            light[index] += skip * step * _energy(here - np.maximum(before, after))
    is_light = (light / reaches**2).sum() > _dark_ink_odds(grey) * (dark / reaches**2).sum()
    ink, gaps = (light, dark) if is_light else (dark, light)
    evidence = (ink - gaps) / reaches
    finest = broadest = int(evidence.argmax())
    if min(grey.shape) >= 400:  # a heading, or a pen left on the page, outweighs the small writing beside it
        is_peak = (evidence >= np.append(evidence[1:], 0)) & (ink > 3 * gaps)
        finest = min([finest, *np.flatnonzero(is_peak & (evidence > 0.002 * evidence.max())).tolist()])
        # Squared paper, in turn, can outweigh a marker, which is blacker than any shadow.
        is_marker = is_peak & (evidence > 0.2 * evidence.max()) & (black > 0.7 * dark)
        is_marker &= black / reaches > 3 * (black / reaches)[:4].max()  # or it is an ordinary black pen
        broadest = max([broadest, *np.flatnonzero(is_marker).tolist()])
        if finest == broadest and broadest > 3:
            finest -= 2
    return Pen(bool(is_light), int(reaches[finest]), int(reaches[broadest]))


def _dark_ink_odds(grey: Grey) -> float:
    """The gaps in dense, fat writing look like strokes too, but most of a picture is still ground."""
    skip = 1 + max(grey.shape) // 200
    ranked = np.sort(grey[::skip, ::skip].ravel())
    low, middle, high = (int(ranked[len(ranked) * part // 100]) for part in (1, 50, 99))
    if middle - low > high - middle:
        return 8
    return 0.3 if middle == low else 1.2


def _energy(depth: Array) -> float:
    deep = depth[depth > 8].astype(np.float32) - 8
    return float((deep * deep).sum())


def darkness_on_paper(grey: Grey, pen: Pen) -> tuple[Floats, Floats]:
    """The share of the paper's light that each pixel lacks, and the grain of the paper in each block."""
    reach = max(3 * pen.broadest, max(grey.shape) // 80, 5)
    coarse = max(1, min(reach // 8, min(grey.shape) // 200))
    if coarse == 1 and _is_whitened(grey):
        blocks = [-(-side // pen.block) for side in grey.shape]
        return ~grey / np.float32(255), np.full(blocks, 1 / 255, np.float32)
    paper = close(fold(grey, np.maximum, coarse, coarse), reach // coarse, reach // coarse)
    if coarse > 1:  # a block astride the edge of a shadow takes the darker side, or that would look like ink
        paper = ~dilate(~paper, 1, 1)

    span = max(4 * reach, 48) // coarse
    level, grain = (
        unfold(each, span, paper.shape) for each in _bare_paper(grey, paper, coarse, span * coarse)
    )
    # The floor keeps noise from counting as ink in a black corner, or in the negative of white paper.
    light = np.maximum(paper, np.float32(max(int(paper.max()) / 3, 200 if pen.is_light else 64)))
    darkness = unfold(paper - level, coarse, grey.shape)
    darkness -= grey
    darkness *= unfold(1 / light, coarse, grey.shape)
    rows, columns = (np.arange(0, side, pen.block) // coarse for side in grey.shape)
    return np.maximum(darkness, 0, out=darkness), (grain / light)[rows[:, None], columns]


def _is_whitened(grey: Grey) -> bool:
    """Whether a scanner has made the paper white already, so that a blot on it is no shadow."""
    return bool((grey > 250).mean() > 0.5 and ((grey > 90) & (grey < 230)).mean() < 0.1)


def _bare_paper(grey: Grey, paper: Grey, coarse: int, size: int, samples: int = 16) -> tuple[Floats, Floats]:
    """How far bare paper falls short of `paper` in each tile, and its spread, from the lighter pixels."""
    spots = []
    for length in grey.shape:
        span = min(size, length)
        starts = np.minimum(np.arange(0, length, size), length - span)
        spots.append(starts[:, None] + np.arange(samples) * span // samples)
    rows, columns = spots[0][:, None, :, None], spots[1][None, :, None, :]
    tiles = paper[rows // coarse, columns // coarse].astype(np.float32) - grey[rows, columns]
    ranked = np.sort(np.abs(tiles).reshape(*tiles.shape[:2], -1))
    low, middle = ranked[..., samples**2 // 10], ranked[..., samples**2 * 4 // 10]
    return middle, dilate(np.maximum(middle - low, 1), 1, 1)  # one standard deviation, were it Gaussian
