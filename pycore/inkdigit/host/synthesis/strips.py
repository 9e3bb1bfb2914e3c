"""Samples for the line network: lines drawn as a pad draws them, and cut out as from a picture."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import camera, hand, lines, texts
from inkdigit.host.synthesis.cells import Cell, logbook_cells, roman_cells
from inkdigit.host.synthesis.marks import Mark, extent, turning
from inkdigit.host.synthesis.ruling import comb, ruling
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.host.synthesis.stock import Stock
from inkdigit.host.synthesis.writer import Writer
from inkdigit.ink.draw import draw, fit, spread
from inkdigit.line.classes import COLUMN, FRACTION, HEIGHT, OTHER, ROMAN_WIDENING, SPANS
from inkdigit.nn.arrays import Array, Box, Strokes, boxes_of, enclose
from inkdigit.picture.contrast import strip_of

LEVELS = 64
"""A sample's strip is int8, in this many steps to one."""
MOST_WIDTH = 400
MIXES = {
    # Pictures teach the network for strokes many shapes that the sets of strokes lack.
    "drawn": {"drawn": 78, "pictured": 7, "logbook": 6, "roman": 1, "drawn_string": 7},
    "pictured": {"pictured": 70, "logbook": 20, "roman": 5, "pictured_string": 3, "paper": 2},
}
"""How often each network is shown each kind of sample."""
EITHER_SEPARATOR = ".,"
"""The label of a separator in real cells, whose labels do not tell a point from a comma."""


class Target(NamedTuple):
    label: str
    box: Box | None = None
    """In the strip's pixels. Real lines have only their text."""
    bar: float = HEIGHT / 2


class Sample(NamedTuple):
    strip: Array
    targets: list[Target]
    label_noise: float = 1e-5
    """A label to which the network gives less than this is mostly taken to be wrong."""


class StripSynthesiser:
    def __init__(self, kind: str, folder: Path, fonts: Path | None = None) -> None:
        self._mix, self.stock = MIXES[kind], Stock(folder, fonts)
        self._logbook, self._roman = logbook_cells(folder), roman_cells(folder)

    def __call__(self, rng: Generator) -> Sample:
        sample = getattr(self, f"_{weighted(rng, self._mix)}_sample")(rng)
        if sample.strip.shape[1] > MOST_WIDTH:
            return self(rng)
        packed = np.rint(sample.strip * LEVELS).astype(np.int8)
        return Sample(packed, *sample[1:])

    def _drawn_sample(self, rng: Generator) -> Sample:
        marks = _sloped(lines.write(weighted(rng, lines.KINDS), Writer(self.stock, rng)), rng)
        device = weighted(rng, {None: 8, hand.shake: 1, hand.coarsen: 1})
        if device:
            marks = [
                mark._replace(strokes=[device(one, rng) for one in mark.strokes])
                if mark.label.isalnum()
                else mark
                for mark in marks
            ]
        return _drawn(marks, rng)

    def _pictured_sample(self, rng: Generator) -> Sample:
        kind = weighted(rng, lines.KINDS)
        source = weighted(rng, {"pen": 58, "scan": 28, "print": 14 if kind != "word" else 60})
        marks = lines.write(kind, Writer(self.stock, rng, source))
        if kind == "roman":
            widening = np.array([rng.uniform(0.8, ROMAN_WIDENING), 1])
            marks = [mark.moved(widening) for mark in marks]
        return self._pictured(_sloped(marks, rng), rng)

    def _paper_sample(self, rng: Generator) -> Sample:
        """Nothing but rules, edges and shadows, which the detector can mistake for writing."""
        return self._pictured([Mark("^", [np.array([[0, 0], [rng.uniform(0.2, 3), 1]])])], rng)._replace(
            targets=[]
        )

    def _drawn_string_sample(self, rng: Generator) -> Sample:
        return self._string(_drawn, rng)

    def _pictured_string_sample(self, rng: Generator) -> Sample:
        return self._string(self._pictured, rng)

    def _string(self, render: Callable[[list[Mark], Generator], Sample], rng: Generator) -> Sample:
        """A real line, with its own spacing."""
        strokes, text, _ = pick(self.stock.strings, rng)
        whole = Mark(OTHER, strokes)
        whole = whole.mapped(
            np.array([[rng.lognormal(0, 0.17), 0], [rng.normal(0, 0.13), 1]]) / whole.box.height
        )
        whole = whole._replace(strokes=hand.bend(whole.strokes, rng.uniform(0, 0.03), rng))
        strip = render(_sloped([whole], rng), rng).strip
        return Sample(strip, [Target(character) for character in text], 0.001)

    def _logbook_sample(self, rng: Generator) -> Sample:
        cell = pick(self._logbook, rng)
        labels = [EITHER_SEPARATOR if character in ".," else character for character in cell.text]
        return Sample(_warped(cell, rng), [Target(label) for label in labels], 0.001)

    def _roman_sample(self, rng: Generator) -> Sample:
        cell = pick(self._roman, rng)
        return Sample(_warped(cell, rng, ROMAN_WIDENING), [Target(letter) for letter in cell.text], 0.002)

    def _pictured(self, marks: list[Mark], rng: Generator) -> Sample:
        box = extent([mark for mark in marks if mark.label])
        if rng.random() < 0.5 and (full := [mark for mark in marks if mark.label.isdigit()]):
            # The detector often goes by the digits, and lets a comma hang out of the strip.
            box = box._replace(bottom=max(extent(full).bottom, box.bottom - 0.2 * box.height))
        scale = _filled(rng) / max(box.height, min(box.width / 2, 0.7))
        before, after = rng.uniform(1.5, 18, 2)
        width = COLUMN * int((box.width * scale + before + after) / COLUMN + 1)
        if width > MOST_WIDTH:
            return Sample(np.zeros((HEIGHT, width, 3), np.float32), [])  # to be thrown away
        slack = max(HEIGHT - box.height * scale, 4) / 5
        marks = [mark.moved(scale, before - box.left * scale, HEIGHT / 2 - box.y * scale) for mark in marks]
        shift = rng.normal(0, slack)
        marks = [mark.moved(1, y=shift) for mark in marks]
        box = extent([mark for mark in marks if mark.label])

        pen = float(np.clip(scale * rng.lognormal(-2.6, 0.48), 0.5, scale / 5))
        if any(mark.image is not None for mark in marks):  # or the signs would be lost among bold digits
            pen = scale * rng.uniform(0.07, 0.12)
        sheet = camera.canvas(HEIGHT, width)
        camera.paint(sheet, marks, pen, rng)
        if rng.random() < 0.16:
            camera.paint(sheet, self._neighbour(box, scale, width, rng), pen, rng)
        ink = camera.developed(sheet)
        ink /= max(float(ink.max()), 0.3)
        if rng.random() < 0.55:
            ink *= (1 + camera.cloud(ink.shape, rng.uniform(2, 10), rng) * rng.uniform(0.05, 0.28)).clip(
                0.2, 1.2
            )
        if rng.random() < 0.4 and (boxes := _spaced_digits(marks)):
            ink = np.maximum(ink, comb(boxes, width, rng))
        elif rng.random() < 0.5:
            ink = np.maximum(ink, ruling(box, width, rng))
        if rng.random() < 0.07:
            ink = camera.binarised(ink, rng)
        return Sample(_photographed(ink, box, scale, rng), _targets(marks))

    def _neighbour(self, box: Box, scale: float, width: int, rng: Generator) -> list[Mark]:
        """Writing of which only a scrap reaches in from the next line or the next column."""
        marks = [mark.moved(scale) for mark in Writer(self.stock, rng).line(texts.digits(rng, 3))]
        other, side = extent(marks), weighted(rng, {"above": 2, "below": 2, "left": 1, "right": 1})
        if side in ("above", "below"):
            gap = rng.uniform(-0.06, 0.3) * scale
            y = box.top - gap - other.bottom if side == "above" else box.bottom + gap - other.top
            return [
                mark.moved(1, rng.uniform(-other.width / 2, width - other.width / 2), y) for mark in marks
            ]
        reach = min(rng.uniform(1, 5), (box.left if side == "left" else width - box.right) - 7)
        x = reach - other.right if side == "left" else width - reach - other.left
        return [mark.moved(1, x, box.y - other.y + rng.normal(0, 2)) for mark in marks]


def _spaced_digits(marks: list[Mark]) -> list[Box]:
    """The boxes of a line that is all digits, with room for a wall between each two; or else none."""
    boxes = [mark.box for mark in marks]
    has_room = all(other.left - one.right > 6 for one, other in pairwise(boxes))
    return boxes if has_room and all(mark.label.isdigit() for mark in marks) else []


def _filled(rng: Generator) -> float:
    """How many rows of a strip a picture's writing fills: the detector's height is not exact."""
    return float(rng.triangular(16, 23.5, 30))


def _sloped(marks: list[Mark], rng: Generator) -> list[Mark]:
    """Turned a little, on a baseline that wanders."""
    width = extent(marks).width
    turn = turning(rng.normal(0, 0.1) * min(1, 1.6 / max(width, 0.1)))
    swing, wave, phase = rng.normal(0, 0.09), rng.uniform(0.3, 1.1), rng.uniform(0, 7)
    return [
        mark.moved(1, y=swing * np.sin(wave * mark.strokes[0][0, 0] + phase)).mapped(turn) for mark in marks
    ]


def _drawn(marks: list[Mark], rng: Generator) -> Sample:
    room = spread(boxes_of(_inked(marks)))
    marks = (
        [mark._replace(strokes=list(map(room.apply, mark.strokes))) for mark in marks]
        if len(room.cuts)
        else marks
    )
    inked = _inked(marks)
    filled = (
        27 if rng.random() < 0.75 or len(marks) == 1 else rng.uniform(18, 27)
    )  # as on a long, uneven line
    scale, offset, width = fit(boxes_of(inked), filled * rng.uniform(0.95, 1.04))
    offset += (rng.uniform(-2, 2), rng.uniform(-0.5, 0.5) * (28.5 - filled))
    marks = [mark.moved(scale, *offset) for mark in marks]
    strokes = [stroke * scale + offset for stroke in inked]
    strip = draw([one[::-1] if rng.random() < 0.05 else one for one in strokes], width)
    strip[..., 1:] *= rng.random() > 0.06  # so that shapes count, and not only the pen's way
    return Sample(strip, _targets(marks))


def _inked(marks: list[Mark]) -> Strokes:
    return [stroke for mark in marks if mark.label != "^" for stroke in mark.strokes]


def _targets(marks: list[Mark]) -> list[Target]:
    """The marks of a word, a strike or a fraction make one target."""
    targets: list[Target] = []
    for mark in marks:
        if not mark.label:
            continue
        box = mark.box
        if mark.part or (
            mark.label in SPANS and mark.label != FRACTION and targets and targets[-1].label == mark.label
        ):
            targets[-1] = targets[-1]._replace(box=enclose([targets[-1].box or box, box]))
        else:
            targets.append(Target(mark.label, box, box.y))
    return targets


def _photographed(ink: Array, box: Box, scale: float, rng: Generator) -> Array:
    shape = ink.shape
    depth = min(rng.lognormal(-0.8, 0.6), 0.95)
    ground = weighted(rng, {"plain": 6, "pattern": 1.6, "mottled": 1.7, "specks": 0.8})
    if ground == "pattern":
        ink = np.maximum(ink, camera.pattern(shape, rng) * rng.uniform(0.06, 0.36))
    elif ground == "mottled":
        ink = ink + camera.cloud(shape, rng.uniform(1.2, 6), rng) * rng.uniform(0.02, 0.09)
    elif ground == "specks":
        ink = np.maximum(ink, (rng.random(shape) < rng.uniform(0.001, 0.03)) * rng.uniform(0.1, 0.6, shape))
    grey = (rng.uniform(110, 250) * (1 - np.minimum(depth * ink, 1))).astype(np.float32)
    if rng.random() < 0.15:
        grey *= 1 - (1 - camera.shadow(shape, 50, rng)) * min(depth * 1.5, 1)
    inside = np.ones(shape, bool)
    if rng.random() < 0.35:  # the picture, or just the paper, ends close to the writing
        top, left = (max(int(edge - rng.uniform(-1.5, 9)), 0) for edge in (box.top, box.left))
        bottom, right = (int(edge + rng.uniform(-1.2, 10)) for edge in (box.bottom, box.right))
        inside[:] = False
        inside[top:bottom, left:right] = True
        if rng.random() < 0.15:
            grey, inside = np.where(inside, grey, grey * rng.uniform(0.3, 1.3)), np.ones(shape, bool)
    return strip_of(camera.spoil(grey.astype(np.float32), rng, scale / 17), inside)


def _warped(cell: Cell, rng: Generator, widening: float = 1) -> Array:
    """A real cell, cut out a little differently each time."""
    grey, box = cell.grey, cell.box
    scale = _filled(rng) / box.height
    stretch = scale * widening * rng.lognormal(0, 0.14)
    left, right = box.left - rng.uniform(7, 18) / scale, box.right + rng.uniform(7, 18) / scale
    width = COLUMN * int((right - left) * stretch / COLUMN + 1)
    y, x = np.mgrid[:HEIGHT, :width].astype(np.float32)
    y, x = y - HEIGHT / 2 + rng.normal(0, 1.2), x - width / 2
    bend = rng.uniform(0, 0.9)
    map_x = (left + right) / 2 + (
        x + y * rng.normal(0, 0.14) + bend * camera.cloud(x.shape, 11, rng)
    ) / stretch
    map_y = box.y + (y + x * rng.normal(0, 0.035) + bend * camera.cloud(x.shape, 11, rng)) / scale
    if scale < 0.8:
        grey = cv2.GaussianBlur(grey, (0, 0), 0.4 / scale)
    strip: Array = cv2.remap(
        grey,
        map_x.astype(np.float32),
        map_y.astype(np.float32),
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )
    inside = (map_x > -0.5) & (map_x < grey.shape[1] - 0.5) & (map_y > -0.5) & (map_y < len(grey) - 0.5)
    depth = float(np.ptp(strip))
    change = weighted(rng, {"": 5, "sharper": 1.5, "pattern": 1, "spoilt": 1.5, "ruled": 0.7, "gamma": 1.5})
    if change == "sharper":
        strip += rng.uniform(0.5, 2) * (strip - cv2.GaussianBlur(strip, (0, 0), 1.2))
    elif change == "pattern":
        strip -= camera.pattern(strip.shape, rng) * depth * rng.uniform(0.05, 0.25)
    elif change == "spoilt":
        strip = camera.spoil(strip, rng, 0.7)
    elif change == "ruled":
        strip -= ruling(Box(4, 5, width - 4, HEIGHT - 5), width, rng) * depth * 0.6
    elif change == "gamma":
        strip = strip.min() + depth * ((strip - strip.min()) / max(depth, 1)) ** rng.lognormal(0, 0.5)
    return strip_of(strip, inside)
