"""Simulated phone photos of writing on a sheet of paper: lens, light, desk and all."""

import io
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter

from inkdigit.nn.arrays import Array

Points = Array
Layer = Array
Size = tuple[int, int]

SHEET = (148, 210)  # A5, in millimetres, as is every length on the paper
MARGIN = 20
RULE_SPACING = {"ruled": 8, "squared": 5, "plain": 8}
# Colour, width and how unevenly each pen gives its ink.
PENS = {
    "black ballpoint": ((35, 35, 45), 0.4, 0.25),
    "blue ballpoint": ((40, 60, 160), 0.4, 0.25),
    "red ballpoint": ((205, 50, 60), 0.4, 0.25),
    "green felt tip": ((30, 140, 80), 0.7, 0.1),
    "black gel": ((15, 15, 15), 0.55, 0.05),
    "pencil": ((115, 115, 120), 0.5, 0.4),
}
RULE_COLOURS = ((150, 180, 220), (170, 170, 175), (110, 130, 190), (120, 120, 120))
MARGIN_COLOUR, SPECK_COLOUR, YELLOWING = (225, 110, 120), (90, 80, 70), (0, 4, 22)
DESK_COLOURS = ((150, 105, 65), (60, 45, 40), (200, 175, 135), (205, 205, 210), (35, 35, 40))


def photograph(
    strokes: Sequence[Points],
    rng: Generator,
    paper: str = "ruled",
    size: Size = (1512, 2016),
) -> bytes:
    """A JPEG of `strokes` (millimetres on the sheet). Pen, ruling, desk, angle and light are drawn by lot."""
    project, per_millimetre = _camera(rng, size, np.concatenate([*strokes, [[60, 90], [90, 120]]]))

    def draw(paths: Sequence[Points], width: float) -> Layer:
        layer = Image.new("L", (2 * size[0], 2 * size[1]))
        pen, thickness = ImageDraw.Draw(layer), max(1, round(2 * width * per_millimetre))
        for path in paths:
            points = (2 * project(path)).tolist()
            pen.line(points, 255, thickness, joint="curve")
            for end in (points[0], points[-1]):
                pen.circle(end, thickness / 2 - 0.5, 255)
        return np.asarray(layer.reduce(2), np.float32) / 255

    scene = _blank_sheet(paper, draw, rng, size)
    colour, width, unevenness = list(PENS.values())[rng.integers(len(PENS))]
    flow = 1 - unevenness * (_noise(rng, size, 25) + _noise(rng, size, 2)) / 2
    _stain(scene, draw(strokes, width * rng.uniform(0.85, 1.2)) * flow, colour)
    specks = rng.uniform((0, 0), SHEET, (rng.integers(25), 1, 2)).repeat(2, 1)
    _stain(scene, draw(list(specks), 0.2), SPECK_COLOUR)
    _lay_on_desk(scene, project, rng, size)
    return _expose(scene * _light(rng, size)[..., None], rng)


def _blank_sheet(
    paper: str, draw: Callable[[Sequence[Points], float], Layer], rng: Generator, size: Size
) -> Layer:
    scene = np.empty((size[1], size[0], 3), np.float32)
    scene[:] = rng.uniform(235, 255) - rng.uniform(0, 1) * np.array(YELLOWING)
    if paper != "plain":
        ruling = draw(_ruling(paper), rng.uniform(0.12, 0.25))
        _stain(scene, ruling, RULE_COLOURS[rng.integers(len(RULE_COLOURS))])
    if paper == "ruled":
        _stain(scene, draw([_segment((MARGIN, 0), (MARGIN, SHEET[1]))], 0.25), MARGIN_COLOUR)
    return scene


def _lay_on_desk(scene: Layer, project: Callable[[Points], Points], rng: Generator, size: Size) -> None:
    corners = [(0, 0), (SHEET[0], 0), SHEET, (0, SHEET[1]), (0, 0)]
    outline = project(np.concatenate([_segment(*ends) for ends in pairwise(corners)]))
    off_sheet = _polygon(outline, size, blur=0) < 0.5
    wood = 0.7 + 0.2 * _noise(rng, size, 6, stretch=30) + 0.2 * _noise(rng, size, 40, stretch=8)
    scene[off_sheet] = wood[off_sheet, None] * DESK_COLOURS[rng.integers(len(DESK_COLOURS))]


def _expose(scene: Layer, rng: Generator) -> bytes:
    """The lens's blur, the sensor's noise and JPEG's loss."""
    blurred = Image.fromarray(scene.astype(np.uint8)).filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 1.1)))
    noise = rng.standard_normal((*scene.shape[:2], 1), np.float32) * rng.uniform(1, 5)
    file = io.BytesIO()
    photo = Image.fromarray(np.clip(np.asarray(blurred) + noise, 0, 255).astype(np.uint8))
    photo.save(file, "JPEG", quality=int(rng.integers(70, 93)))
    return file.getvalue()


def _camera(rng: Generator, size: Size, subject: Points) -> tuple[Callable[[Points], Points], float]:
    """A view of the curled sheet, tilted and in perspective, that has all of `subject` in it."""
    angle = np.radians(rng.uniform(-5, 5))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    lean, curl = rng.uniform(-1, 1, 2) * (0.0004, 0.0007), rng.uniform(-1.5, 1.5)

    def view(points: Points) -> Points:
        centred = points - np.array(SHEET) / 2
        centred[:, 1] += curl * (centred[:, 0] / 74) ** 2
        return np.asarray(centred @ turn / (1 + centred @ lean)[:, None])

    zoom = size[0] / SHEET[0] * rng.uniform(0.7, 1.2)
    zoom = min(zoom, float((0.47 * np.array(size) / abs(view(subject)).max(0)).min()))
    return lambda points: view(points) * zoom + np.array(size) / 2, zoom


def _segment(start: tuple[float, float], end: tuple[float, float]) -> Points:
    return np.linspace(start, end, 12)


def _ruling(paper: str) -> list[Points]:
    step = RULE_SPACING[paper]
    level = [_segment((0, y), (SHEET[0], y)) for y in range(step, SHEET[1], step)]
    upright = [_segment((x, 0), (x, SHEET[1])) for x in range(step, SHEET[0], step)]
    return level + upright if paper == "squared" else level


def _stain(scene: Layer, cover: Layer, colour: tuple[int, int, int]) -> None:
    """Ink absorbs light, so that where two inks cross it is darker than either."""
    where = cover > 0
    scene[where] *= 1 - cover[where, None] * (1 - np.array(colour, np.float32) / 255)


def _noise(rng: Generator, size: Size, grain: int, stretch: int = 1) -> Layer:
    """Smooth noise in 0..1 with features about `grain` pixels across."""
    coarse = rng.random((size[1] // grain + 2, size[0] // (grain * stretch) + 2), np.float32)
    return np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BILINEAR))


def _polygon(corners: Points, size: Size, blur: float) -> Layer:
    layer = Image.new("L", size)
    ImageDraw.Draw(layer).polygon(corners.ravel().tolist(), 255)
    return np.asarray(layer.filter(ImageFilter.GaussianBlur(blur)), np.float32) / 255


def _light(rng: Generator, size: Size) -> Layer:
    """Uneven light, and more often than not the shadow of a hand or the phone across the page."""
    light = rng.uniform(0.65, 1) * (1 - 0.3 * _noise(rng, size, size[0] // 2))
    if rng.random() < 0.7:
        corners = np.concatenate([rng.uniform(0.1, 0.9, (2, 2)), [[1.3, 1.3], [rng.uniform(-0.3, 0.8), 1.3]]])
        depth, blur = rng.uniform(0.2, 0.55), size[0] * rng.uniform(0.002, 0.03)
        light *= 1 - depth * _polygon(corners * size, size, blur)
    return light
