"""Symbols as a camera or scanner leaves them: images of ink, from 0 to 1."""

from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from inkdigit.host.synthesis import hand
from inkdigit.nn.arrays import Array, Strokes

_HEIGHT = 44
_MARGIN = 8
# These come with Matplotlib, so every machine prints the same samples.
_FONT_PATTERNS = (
    "DejaVuS*-*.ttf",
    "DejaVuSans.ttf",
    "DejaVuSerif.ttf",
    "STIXGeneral*.ttf",
    "cm[brst]*10.ttf",
)


def pen_on_paper(strokes: Strokes, rng: Generator) -> Array:
    """Draw strokes with anything from a fine pen to a marker."""
    strokes = [stroke * _HEIGHT + _MARGIN for stroke in hand.unit(strokes)]
    image = Image.new("L", (int(np.concatenate(strokes)[:, 0].max()) + _MARGIN, _HEIGHT + 2 * _MARGIN))
    draw, pen = ImageDraw.Draw(image), int(rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8]))
    for stroke in strokes:
        draw.line(np.concatenate([stroke, stroke[-1:]]).ravel().tolist(), fill=255, width=pen)
    return _soften(image.filter(ImageFilter.MaxFilter(3)) if pen > 5 and rng.random() < 0.2 else image, rng)


def printed(text: str, rng: Generator) -> Array:
    """Set text in some typeface."""
    fonts = _fonts()
    font = fonts[rng.integers(len(fonts))]
    left, top, right, bottom = font.getbbox(text)
    image = Image.new("L", (int(right - left) + 2 * _MARGIN, int(bottom - top) + 2 * _MARGIN))
    place = (_MARGIN - left, _MARGIN - top)
    ImageDraw.Draw(image).text(place, text, fill=255, font=font, stroke_width=int(rng.random() < 0.2))
    return _soften(image.resize((int(image.width * rng.uniform(0.7, 1.15)), image.height)), rng)


def damage(ink: Array, rng: Generator) -> Array:
    """Break a stroke, or leave a scrap of a ruled line or of the next symbol."""
    ink = np.pad(trim(ink), 2)
    height, width = ink.shape
    thickness = max(1, round(height * rng.uniform(0.03, 0.09)))
    row, column = rng.integers(height - thickness), rng.integers(max(width - thickness, 1))
    kind = rng.integers(4)
    if kind == 0:
        ink[row : row + thickness] *= rng.uniform(0, 0.4)
    elif kind == 1:
        ink *= np.clip(rng.normal(0.9, 0.35, ink.shape), 0, 1)
    elif kind == 2:
        row = rng.choice([row, height - thickness - 2, 2])
        span = slice(max(column - height // 6, 0), column + height // 6)
        ink[row : row + thickness, span] = np.maximum(ink[row : row + thickness, span], rng.uniform(0.4, 1))
    else:
        side = slice(height // 8) if rng.random() < 0.5 else slice(-(height // 8), None)
        ink[row : row + thickness * rng.integers(1, 4), side] = rng.uniform(0.6, 1)
    return ink


def side_by_side(left: Array, right: Array, gap: int) -> Array:
    """Two images of one height, with their ink `gap` pixels apart; a negative gap overlaps them."""
    left, right = left[:, left.any(axis=0)], right[:, right.any(axis=0)]
    start = max(left.shape[1] + gap, 2)
    both = np.zeros((len(left), max(start + right.shape[1], left.shape[1])), dtype=np.float32)
    both[:, start : start + right.shape[1]] = right
    both[:, : left.shape[1]] = np.maximum(both[:, : left.shape[1]], left)
    return both


def trim(ink: Array) -> Array:
    """Crop to the ink."""
    rows, columns = np.nonzero(ink > 0.1 * ink.max())
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def _soften(image: Image.Image, rng: Generator) -> Array:
    ink = np.asarray(image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1.5))), dtype=np.float32)
    floor = rng.uniform(0.05, 0.35)
    result: Array = np.clip((ink / ink.max() - floor) / rng.uniform(0.25, 1 - floor), 0, 1)
    return result


def font_paths() -> list[Path]:
    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    paths = (path for pattern in _FONT_PATTERNS for path in folder.glob(pattern))
    return sorted(path for path in paths if "cmsy" not in path.name)


@cache
def _fonts() -> list[ImageFont.FreeTypeFont | ImageFont.ImageFont]:
    return [*(ImageFont.truetype(path, 52) for path in font_paths()), *[ImageFont.load_default(52)] * 2]
