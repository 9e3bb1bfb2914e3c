"""Ink on paper, as a camera or a scanner sees it. Images of ink run from 0 to 1."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis.marks import Mark
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.nn.arrays import Array, Strokes

FINE = 2
"""Ink is laid on a uint8 canvas with this many pixels to each of the picture's."""

_SHIFT = 4  # bits of a coordinate that OpenCV takes as a fraction


def canvas(height: int, width: int) -> Array:
    return np.zeros((height * FINE, width * FINE), np.uint8)


def trace(sheet: Array, strokes: Strokes, pen: float, level: float = 1) -> None:
    """Lay strokes on a canvas. They and the pen's width are in the picture's pixels."""
    paths = [(np.concatenate([stroke, stroke[-1:]]) * FINE - 0.5) * 2**_SHIFT for stroke in strokes]
    thickness = max(round(pen * FINE - 0.6), 1)  # smoothing widens a line
    shade = 255 * level * min(pen * FINE, 1)
    cv2.polylines(
        sheet, [path.astype(np.int32) for path in paths], False, (shade,), thickness, cv2.LINE_AA, _SHIFT
    )


def paint(sheet: Array, marks: list[Mark], pen: float, rng: Generator, level: float = 1) -> None:
    """Lay marks on a canvas, each pressed a little harder or softer."""
    thinning = rng.uniform(0, 0.6) * (rng.random() < 0.6)
    for mark in marks:
        pressure = level * rng.uniform(0.75, 1)
        if mark.image is not None:
            _paste(sheet, mark, thinning if len(mark.image) <= 20 else 0, level)
        elif mark.label in (".", ":"):  # a pen that rests leaves a blot
            trace(sheet, mark.strokes, max(pen, 1.1) * rng.uniform(1, 1.5), pressure)
        elif mark.label != "^":
            trace(sheet, mark.strokes, pen * rng.uniform(0.9, 1.1), pressure)


def developed(sheet: Array) -> Array:
    """The ink of a canvas, at the picture's size."""
    small = cv2.resize(sheet, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA)
    return np.asarray(small * np.float32(1 / 255))


def cloud(shape: tuple[int, ...], size: float, rng: Generator) -> Array:
    """Smooth noise of about unit spread, with blotches `size` pixels wide."""
    coarse = rng.standard_normal((int(shape[0] / size) + 2, int(shape[1] / size) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC))


def pattern(shape: tuple[int, ...], rng: Generator) -> Array:
    """The fine waves, nets or screens that are printed on cheques and forms."""
    y, x = _grid(shape[0], shape[1])
    ink = np.zeros(shape, np.float32)
    for _ in range(pick([1, 2, 2], rng)):
        angle, period = rng.uniform(0, np.pi), rng.uniform(2.2, 9)
        phase = (x * float(np.cos(angle)) + y * float(np.sin(angle))) * (6.28 / period)
        wave = np.sin(phase + cloud(shape, rng.uniform(25, 60), rng) * rng.uniform(0, 6))
        ink += np.maximum(wave, 0) ** pick([1, 2, 4], rng)
    return np.minimum(ink, 1)


def shadow(shape: tuple[int, ...], size: float, rng: Generator) -> Array:
    """The share of the light that falls on each pixel, behind something with a soft or a hard edge."""
    edge = np.tanh(cloud(shape, size, rng) * rng.lognormal(1.2, 1))
    return np.asarray(1 - rng.uniform(0.05, 0.28) * (1 + edge))


def spoil(grey: Array, rng: Generator, blur: float) -> Array:
    """Blur by up to `blur` pixels, then add noise and compress, or scan to black and white."""
    way = weighted(rng, {"sharp": 2.5, "blurred": 4.5, "coarse": 2, "shaken": 0.6})
    size = grey.shape[::-1]
    if way == "blurred":
        grey = cv2.GaussianBlur(grey, (0, 0), rng.uniform(0.3, max(blur, 0.31)))
    elif way == "shaken":
        grey = cv2.blur(grey, pick([(3, 1), (1, 3), (2, 2)], rng))
    elif way == "coarse":
        factor = 1 / rng.uniform(1.1, 1.1 + blur)
        grey = cv2.resize(grey, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    low, high = float(grey.min()), float(grey.max())
    if rng.random() < 0.8:
        grey = grey + rng.standard_normal(grey.shape, np.float32) * (
            min(high - low, 90) * rng.uniform(0, 0.07)
        )
    if rng.random() < 0.35:
        _, packed = cv2.imencode(
            ".jpg", grey.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95))]
        )
        grey = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE), np.float32)
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_LINEAR), np.float32)


def binarised(ink: Array, rng: Generator) -> Array:
    """As a fax or a one-bit scanner leaves it: jagged, and sometimes fallen into dots."""
    factor = rng.uniform(0.6, 1.6)
    small = cv2.resize(ink, None, fx=factor, fy=factor, interpolation=cv2.INTER_LINEAR)
    grain = 1 + rng.standard_normal(small.shape, np.float32) * pick([0, 0.1, 0.35], rng)
    bits = (small * grain > rng.uniform(0.2, 0.45) * small.max()).astype(np.float32)
    return np.asarray(cv2.resize(bits, ink.shape[::-1], interpolation=cv2.INTER_LINEAR))


def _paste(sheet: Array, mark: Mark, thinning: float, level: float) -> None:
    assert mark.image is not None
    corners = mark.strokes[0] * FINE
    left, top = np.maximum(corners.min(axis=0).astype(int) - 1, 0)
    right, bottom = np.maximum(corners.max(axis=0).astype(int) + 2, 0)
    window, image = sheet[top:bottom, left:right], mark.image
    if not window.size:
        return
    if (shrink := np.hypot(*(corners[3] - corners[0])) / len(image)) < 0.6:
        size = max(round(image.shape[1] * shrink), 1), max(round(len(image) * shrink), 1)
        image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    across, down = (corners[1] - corners[0]) / image.shape[1], (corners[3] - corners[0]) / len(image)
    matrix = np.stack([across, down, corners[0] - (left, top) + (across + down - 1) / 2], axis=1)
    ink = cv2.warpAffine(image, matrix, window.shape[::-1])
    gain = level / (1 - thinning)
    np.maximum(window, cv2.addWeighted(ink, gain, ink, 0, -255 * thinning * gain), out=window)


@cache
def _grid(height: int, width: int) -> tuple[Array, Array]:
    return np.arange(height, dtype=np.float32)[:, None], np.arange(width, dtype=np.float32)
