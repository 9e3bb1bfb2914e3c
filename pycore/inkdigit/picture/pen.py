"""Find out, before any stroke is found, whether the ink is dark or light and how wide the pen is."""

from typing import NamedTuple

import numpy as np

from inkdigit.picture.filters import Floats, Grey, Ints, extend, quantile

# How far to each side of a pixel to look for the ground. A stroke shows best at about its own width.
REACHES = (2, 3, 5, 8, 12, 20, 32, 50, 80, 128)
SAMPLED_LINES = 128
NOISE = 8  # grey levels
# A picture with a shorter side is a crop, which has no room for a second pen.
SMALLEST_PAGE = 400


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
    """Look for strokes of every width along a sample of rows and columns."""
    limit = max(3, min(max(grey.shape) // 8, min(grey.shape) // 4))
    reaches = np.array([reach for reach in REACHES if reach <= limit])
    dark, light, black = _stroke_energies(grey, reaches) + _stroke_energies(grey.T, reaches)
    is_light = bool((light / reaches**2).sum() > _dark_ink_odds(grey) * (dark / reaches**2).sum())
    ink, gaps = (light, dark) if is_light else (dark, light)
    evidence = (ink - gaps) / reaches
    finest = broadest = int(evidence.argmax())
    if min(grey.shape) >= SMALLEST_PAGE:
        is_peak = (evidence >= np.append(evidence[1:], 0)) & (ink > 3 * gaps)
        # A heading, or a pen left on the page, outweighs the small writing beside it.
        finest = min([finest, *np.flatnonzero(is_peak & (evidence > 0.002 * evidence.max())).tolist()])
        # Squared paper, in turn, can outweigh a marker, which is blacker than any shadow.
        is_marker = is_peak & (evidence > 0.2 * evidence.max()) & (black > 0.7 * dark)
        is_marker &= black / reaches > 3 * (black / reaches)[:4].max()  # or it is an ordinary black pen
        broadest = max([broadest, *np.flatnonzero(is_marker).tolist()])
        if finest == broadest and broadest > 3:
            finest -= 2
    return Pen(is_light, int(reaches[finest]), int(reaches[broadest]))


def _stroke_energies(grey: Grey, reaches: Ints) -> Floats:
    """For each reach, how much in the rows looks like dark, light and nearly black strokes: (3, reaches).

    A stroke differs from the ground a little way off on *both* sides. The edge of a shadow or of
    the sheet does not, and noise is as often light as dark, so neither sways the answer.
    """
    skip, margin = -(-len(grey) // SAMPLED_LINES), int(reaches[-1])
    lines = extend(grey[skip // 2 :: skip].astype(np.int16, order="C"), 0, margin)
    energies = []
    for reach in reaches.tolist():
        step, end = max(1, reach // 3), lines.shape[1] - margin
        before, here, after = (lines[:, margin + shift : end + shift : step] for shift in (-reach, 0, reach))
        depth, rise = np.minimum(before, after) - here, here - np.maximum(before, after)
        is_dark = depth > NOISE
        dark, light = depth[is_dark], rise[rise > NOISE]
        black = dark[dark > 3 * here[is_dark] // 2]
        energies.append([skip * step * _energy(contrasts) for contrasts in (dark, light, black)])
    return np.array(energies).T


def _energy(contrasts: Ints) -> float:
    excess = contrasts.astype(np.float32) - NOISE
    return float((excess * excess).sum())


def _dark_ink_odds(grey: Grey) -> float:
    """The gaps in dense, fat writing look like strokes too, but most of a picture is still ground."""
    skip = 1 + max(grey.shape) // 200
    sample = grey[::skip, ::skip].ravel()
    low, middle, high = (int(quantile(sample, share)) for share in (0.01, 0.5, 0.99))
    if middle - low > high - middle:
        return 8
    return 0.3 if middle == low else 1.2
