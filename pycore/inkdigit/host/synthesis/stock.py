"""The real symbols and the typefaces that lines are composed from."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from inkdigit.host.data import datasets, pens
from inkdigit.host.synthesis import hand, paper
from inkdigit.host.synthesis.marks import Mark, pictured_mark
from inkdigit.host.synthesis.sampling import pick
from inkdigit.nn.arrays import Array, Strokes

_TYPE_SIZE = 56
_STEMS, _THINNEST = "1IiJjlft", 0.11


class Stock:
    """The training split of each set. `fonts` is a folder of typefaces to add to Matplotlib's."""

    def __init__(self, folder: Path, fonts: Path | None = None) -> None:
        self._shapes: dict[tuple[str, str], list[Strokes]] = defaultdict(list)
        symbols = pens.unipen(folder, "symbols", "train") + datasets.uji(folder, "train")
        for strokes, label, writer in symbols + datasets.pendigits(folder, "train"):
            if _is_whole(strokes, label):
                shape = hand.unit(strokes)
                self._shapes[label, writer].append(shape)
                # The 26 writers of pendigits wrote as many digits as the hundreds of the others.
                if not writer.startswith("pendigits") or len(self._shapes[label, writer]) <= 12:
                    self._shapes[label, ""].append(shape)
        self.writers = sorted({writer for label, writer in self._shapes if writer and label == "2"})
        self.strings = pens.unipen(folder, "strings", "train")
        self.words = [
            one for one in pens.unipen(folder, "words", "train") if set(one.label.lower()) - set("ivxlcdmos")
        ]
        self.doodles = pens.quickdraw(folder, "train")
        self._scans: dict[str, list[Array]] = defaultdict(list)
        for images in (datasets.mnist(folder, "train"), datasets.usps(folder, "train")):
            for ink, digit in zip(*images, strict=True):
                self._scans[str(digit)].append((paper.trim(ink) * 255).astype(np.uint8))
        more = sorted(fonts.rglob("*.[ot]tf")) if fonts else []
        self.fonts = [str(path) for path in (*paper.font_paths(), *more)]

    def shape(self, character: str, writer: str, rng: Generator) -> Strokes | None:
        """Real strokes one unit high: by that writer if there are any, or else by anyone."""
        shapes = self._shapes.get((character, writer)) or self._shapes.get((character, ""))
        return pick(shapes, rng) if shapes else None

    def scan(self, digit: str, rng: Generator, *, is_upright: bool = False) -> Mark:
        image = pick(self._scans[digit], rng)
        if is_upright:  # of several, the narrowest
            image = min((pick(self._scans[digit], rng) for _ in range(4)), key=lambda one: one.shape[1])
        return pictured_mark(digit, image)


def _is_whole(strokes: Strokes, label: str) -> bool:
    """The sets have slips of the pen, and letters of which only one straight stroke was recorded."""
    points = np.concatenate(strokes)
    if np.ptp(points, axis=0).max() <= 8:
        return False
    across, along = np.linalg.eigvalsh(np.cov(points.T))
    return label in _STEMS or not label.isalnum() or bool(across > _THINNEST**2 * along)


@cache
def typeset(text: str, font: str) -> Mark | None:
    """Print on a line as high as the typeface's 8; None if the typeface lacks the text."""
    face = _face(font)
    left, top, right, bottom = map(int, face.getbbox(text))
    if right <= left or bottom <= top or bytes(face.getmask(text)) == bytes(face.getmask("\U0010fffd")):
        return None
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), text, 255, face)
    _, line_top, _, line_bottom = face.getbbox("8")
    height, ink = line_bottom - line_top, np.asarray(image)
    if not ink.any():
        return None
    return pictured_mark(text, paper.trim(ink), (top - line_top) / height, (bottom - top) / height)


@cache
def _face(font: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, _TYPE_SIZE)
