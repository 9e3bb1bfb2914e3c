"""Pictures such as data sets hold: one symbol that fills a plain ground, of which every pixel is meant."""

import numpy as np

from inkdigit.nn.arrays import Array
from inkdigit.picture.grey import Grey

_LARGEST = 32  # pixels a side
_LEAST_CONTRAST = 24  # grey levels


def ink_on_plain_ground(grey: Grey) -> Array:
    """The grey levels from 0 to 1, with the ground at 0, be it dark or light."""
    low, high = int(grey.min()), int(grey.max())
    if high - low < _LEAST_CONTRAST:
        return np.zeros(grey.shape, np.float32)
    ink: Array = (grey - np.float32(low)) / np.float32(high - low)
    return 1 - ink if _edge(ink).mean() > 0.5 else ink


def sample_ink(grey: Grey) -> Array | None:
    """The ink of such a picture; None for any other."""
    if max(grey.shape) > _LARGEST:
        return None
    ink = ink_on_plain_ground(grey)
    return ink if (_edge(ink) < 0.04).mean() > 0.3 else None


def ink_map(grey: Grey) -> Array:
    """The ink of a picture of one symbol, on paper that may be grey or grainy."""
    ink = ink_on_plain_ground(grey)
    paper = min(2 * float(np.sort(_edge(ink))[len(_edge(ink)) * 3 // 4]), 0.5)
    result: Array = np.maximum(ink - paper, 0) / (1 - paper)
    return result


def _edge(ink: Array) -> Array:
    """A digit cropped close covers much of the edge, but seldom the corners, so those count more."""
    corners = ink[[0, 0, -1, -1], [0, -1, 0, -1]].repeat(max(len(ink) // 7, 4))
    return np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1], corners])
