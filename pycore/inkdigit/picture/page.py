"""A picture's grey levels, and views of it at any scale and turn. A point is a complex number, x + iy."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.grey import shrink, to_grey


class View(NamedTuple):
    """The point z of the view lies at `origin + z * unit` on the page."""

    origin: complex
    unit: complex
    height: int
    width: int

    @property
    def step(self) -> float:
        """The page's pixels to one of the view's."""
        return abs(self.unit)

    @property
    def rotation(self) -> int:
        """By which the page is turned, in degrees clockwise. A slight skew does not count as a turn."""
        degrees = -math.degrees(cmath.phase(self.unit))
        return (90 * round(degrees / 90) if abs((degrees + 45) % 90 - 45) < 10 else round(degrees)) % 360

    def corners(self, box: Box) -> list[complex]:
        return [self.origin + corner * self.unit for corner in corners_of(box)]


def corners_of(box: Box) -> list[complex]:
    return [complex(x, y) for x in (box.left, box.right) for y in (box.top, box.bottom)]


def bounds(points: list[complex]) -> Box:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return Box(min(xs), min(ys), max(xs), max(ys))


def view_of(points: list[complex], step: float, angle: float = 0.0) -> View:
    """The view that holds some points, and in which what runs at `angle` on the page is level."""
    unit = cmath.rect(step, angle)
    box = bounds([point / unit for point in points])
    return View(complex(box.left, box.top) * unit, unit, max(round(box.height), 1), max(round(box.width), 1))


class Page:
    """The pixels of `array`, which a decoder has cropped at `origin` and reduced by `scale`."""

    def __init__(self, array: Array, scale: int = 1, origin: tuple[int, int] = (0, 0)) -> None:
        self.grey, factor = to_grey(array)
        self.scale, self.origin = scale * factor, complex(*origin)
        self.height, self.width = self.grey.shape
        self.corners = corners_of(Box(0, 0, self.width, self.height))
        self._pyramid = [self.grey]

    def in_source(self, points: list[complex]) -> Box:
        """The box of some points, in whole pixels of the source and within the picture."""
        box = bounds(points)
        left, top = min(max(box.left, 0), self.width - 1), min(max(box.top, 0), self.height - 1)
        right, bottom = min(max(box.right, left + 1), self.width), min(max(box.bottom, top + 1), self.height)
        x, y = int(self.origin.real), int(self.origin.imag)
        return Box(
            *(
                start + round(side * self.scale)
                for start, side in zip((x, y, x, y), (left, top, right, bottom), strict=True)
            )
        )

    def on_page(self, x: float, y: float) -> complex:
        """Where a point of the source is."""
        return (complex(x, y) - self.origin) / self.scale

    def holds(self, points: Array) -> Array:
        inside: Array = (
            (np.minimum(points.real, points.imag) >= 0)
            & (points.real < self.width)
            & (points.imag < self.height)
        )
        return inside

    def sample(self, points: Array, step: float) -> Array:
        """The float32 grey levels at points about `step` apart. Off the picture, those of its edge."""
        grey, factor = self._reduced(step)
        (left, right, across), (top, bottom, down) = (
            _between(points.real / factor, grey.shape[1]),
            _between(points.imag / factor, len(grey)),
        )
        flat, upper, lower = grey.ravel(), top * grey.shape[1], bottom * grey.shape[1]
        rows = [_blend(flat.take(row + left), flat.take(row + right), across) for row in (upper, lower)]
        return _blend(rows[0], rows[1], down)

    def look(self, view: View) -> Array:
        across, down = ((np.arange(side) + 0.5) * view.unit for side in (view.width, view.height))
        across, down = (across + view.origin).astype(np.complex64), (1j * down).astype(np.complex64)
        if abs(view.unit.real * view.unit.imag) > 1e-9 * view.step**2:
            return np.concatenate(
                [
                    self.sample(across + down[top : top + 64, None], view.step)
                    for top in range(0, view.height, 64)
                ]
            )
        # At a quarter turn, rows and columns can be sampled apart, which is several times quicker.
        grey, factor = self._reduced(view.step)
        places = [(across[0] + down).imag, (across + down[0]).real]
        if abs(view.unit.imag) > abs(view.unit.real):
            grey, places = grey.T, [(across[0] + down).real, (across + down[0]).imag]
        for axis, place in enumerate(places):
            before, after, share = _between(place / factor, grey.shape[axis])
            grey = _blend(grey.take(before, axis), grey.take(after, axis), share if axis else share[:, None])
        return grey

    def _reduced(self, step: float) -> tuple[Array, int]:
        """The level of the pyramid at which no thin line falls between the samples."""
        level = max(math.floor(math.log2(step) + 0.25), 0)
        while len(self._pyramid) <= level:
            self._pyramid.append(shrink(self._pyramid[-1], 2))
        return self._pyramid[level], 2**level


def _between(places: Array, length: int) -> tuple[Array, Array, Array]:
    """The pixels before and after each place, and the share of the second."""
    centred = np.minimum(np.maximum(places.astype(np.float32) - 0.5, 0), length - 1)
    before = centred.astype(np.int32)
    return before, np.minimum(before + 1, length - 1), np.subtract(centred, before, dtype=np.float32)


def _blend(first: Array, second: Array, share: Array) -> Array:
    result: Array = np.subtract(second, first, dtype=np.float32)
    result *= share
    result += first
    return result
