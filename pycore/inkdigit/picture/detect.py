"""Run the detector on a view, and turn its maps into regions of writing."""

import math
from typing import NamedTuple

import numpy as np

from inkdigit.nn.arrays import Array, Box
from inkdigit.nn.convnet import shipped_convnet
from inkdigit.nn.layers import sigmoid
from inkdigit.picture import maps
from inkdigit.picture.components import components
from inkdigit.picture.page import Page, View

_EDGE, _LEAST_SCORE = 0.35, 0.5  # of a core, as probabilities
_THICKEST = 0.6  # of the height
_BAND, _OVERLAP = 1 << 20, 3 * maps.TILE  # pixels at a time, which bounds the memory


class Region(NamedTuple):
    """One number or word, in the pixels of its view."""

    xs: Array
    ys: Array
    weights: Array
    """The middles of the cells of its core, and their probabilities."""
    height: float
    score: float
    word: float
    """The probabilities that it is writing at all, and then that it is a word."""
    is_light: bool

    @property
    def box(self) -> Box:
        """Of level writing."""
        reach, y = maps.TRIM * self.height + maps.STRIDE / 2, self.centre.imag
        return Box(
            float(self.xs.min()) - reach,
            y - self.height / 2,
            float(self.xs.max()) + reach,
            y + self.height / 2,
        )

    @property
    def length(self) -> float:
        """At any turn."""
        return math.hypot(self.xs.max() - self.xs.min(), self.ys.max() - self.ys.min()) + self.height / 2

    @property
    def centre(self) -> complex:
        return complex(self.xs.sum(), self.ys.sum()) / len(self.xs)

    @property
    def axis(self) -> complex:
        """The direction in which the core is longest, with its angle doubled, since a line has no sense."""
        moment = complex(((self.xs + 1j * self.ys - self.centre) ** 2).sum())
        return moment / (abs(moment) or 1)

    @property
    def thickness(self) -> float:
        """Of the core, across its axis."""
        offsets = self.xs + 1j * self.ys - self.centre
        return float(np.sqrt(6 * max((np.abs(offsets) ** 2).mean() - abs((offsets**2).mean()), 0)))

    def part(self, cells: Array) -> "Region":
        return self._replace(xs=self.xs[cells], ys=self.ys[cells], weights=self.weights[cells])


class Detection(NamedTuple):
    view: View
    maps: Array
    regions: list[Region]


def detect(page: Page, view: View) -> Detection:
    network, image = shipped_convnet("detector"), maps.detector_input(page.look(view))
    rows = max(_BAND // image.shape[1] // maps.TILE, 8) * maps.TILE
    bands = []
    for top in range(0, len(image), rows):
        above = min(top, _OVERLAP)
        bands.append(
            network(image[top - above : top + rows + _OVERLAP])[above // maps.STRIDE :][: rows // maps.STRIDE]
        )
    found = np.concatenate(bands)[: -(-view.height // maps.STRIDE), : -(-view.width // maps.STRIDE)]
    core = sigmoid(found[..., maps.CORE])
    return Detection(view, found, _regions(found, core, core > _EDGE))


def _regions(found: Array, core: Array, mask: Array, level: float = _EDGE) -> list[Region]:
    """A core that is too thick for one line is close lines run together, which a higher threshold parts."""
    regions = []
    for cells in components(mask):
        if core[cells].max() > _LEAST_SCORE:
            region = _region(found[cells], core[cells], *cells)
            if region.thickness > _THICKEST * region.height + maps.STRIDE and level < 0.8:
                higher = np.zeros(mask.shape, bool)
                higher[cells] = core[cells] > level + 0.2
                regions += _regions(found, core, higher, level + 0.2) or [region]
            else:
                regions.append(region)
    return regions


def _region(values: Array, core: Array, rows: Array, columns: Array) -> Region:
    mean = (core @ values / core.sum()).tolist()
    return Region(
        xs=(columns + 0.5) * maps.STRIDE,
        ys=(rows + 0.5) * maps.STRIDE,
        weights=core,
        height=maps.USUAL_HEIGHT * 2 ** mean[maps.LOG_HEIGHT],
        score=float(core.max()),
        word=float(core @ sigmoid(values[:, maps.WORD]) / core.sum()),
        is_light=mean[maps.LIGHT] > 0,
    )
