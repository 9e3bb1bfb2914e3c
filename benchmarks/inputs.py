"""What is timed: real pen digits, and lines, photos and taught sets made of them."""

import io
import json
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from inkdigit.glyph import normalise as glyph
from inkdigit.host.data import datasets
from inkdigit.host.evaluation.photos import photograph
from inkdigit.nn.arrays import Array, Strokes

SYMBOL_COUNTS = (1, 20, 100, 1000)
EXAMPLE_COUNTS = (10, 100, 1000, 10_000)
PHOTO_SIZES = {"1 megapixel": (864, 1152), "12 megapixels": (3000, 4000), "50 megapixels": (6120, 8160)}


class Inputs:
    """Writes each input into `folder` as the file that a user would have, when it is first asked for."""

    def __init__(self, data: Path, folder: Path) -> None:
        self.data, self.folder = data, folder
        folder.mkdir()
        self.samples = datasets.pendigits(data, "test")
        self.digits = [_fitted(sample.strokes) for sample in self.samples]

    def writing(self, count: int, per_line: int = 20, first: int = 0) -> Strokes:
        """Digits 100 units high, in lines."""
        strokes, left = [], 0.0
        for index, digit in enumerate(self.digits[first : first + count]):
            left = left if index % per_line else 0.0
            strokes += [stroke + np.array([left, index // per_line * 160]) for stroke in digit]
            left += max(float(stroke[:, 0].max()) for stroke in digit) + 25
        return strokes

    def ink(self, count: int) -> Path:
        return self._json(f"ink-{count}.json", {"strokes": self.writing(count)})

    def ink_folder(self, count: int) -> Path:
        """A folder of files with one digit each."""
        (self.folder / "many").mkdir(exist_ok=True)
        for index, digit in enumerate(self.digits[:count]):
            self._json(f"many/{index}.json", {"strokes": digit})
        return self.folder / "many"

    def single_digits(self) -> Path:
        return self._json("digits.json", self.digits)

    def long_lines(self) -> Path:
        return self._json("lines.json", [self.writing(20, first=20 * line) for line in range(40)])

    def taught_set(self, count: int) -> Path:
        """Each size has its ink in another place, or it would be remembered from the size before."""
        chosen = datasets.pendigits(self.data, "train") + self.samples
        examples = [
            {"id": str(index), "label": sample.label, "strokes": [each + count for each in sample.strokes]}
            for index, sample in enumerate(chosen[:count])
        ]
        header = {"format": "inkdigit-taught-set", "version": 1, "name": "Hand", "base": "digits"}
        return self._json(f"taught-{count}.json", {**header, "method": "knn", "examples": examples})

    @cached_property
    def pictures(self) -> dict[str, Path]:
        """One small digit, then the same ruled page of 100 digits at each size."""
        files = {"28×28": self.folder / "digit.png"}
        ink = glyph.from_strokes(self.digits[0])[:, :, 0]
        Image.fromarray((255 - 255 * ink).astype(np.uint8)).save(files["28×28"])
        on_paper = [stroke / 20 + (30, 26.5) for stroke in self.writing(100, per_line=10)]
        photo = Image.open(io.BytesIO(photograph(on_paper, np.random.default_rng(0), size=(3000, 4000))))
        for name, size in PHOTO_SIZES.items():
            files[name] = self.folder / f"photo-{size[0]}.jpg"
            photo.resize(size).save(files[name], quality=90)
        return files

    def mnist(self) -> None:
        """The test images as they are, for the peers; as glyphs, for us; and their labels."""
        images, digits = datasets.mnist(self.data, "test")
        images.astype("<f4").tofile(self.folder / "mnist.bin")
        np.array([glyph.from_pixels(image) for image in images]).tofile(self.folder / "glyphs.bin")
        self._json("labels.json", digits)

    def _json(self, name: str, content: object) -> Path:
        if not (self.folder / name).exists():
            (self.folder / name).write_text(
                json.dumps(content, default=lambda array: array.round(2).tolist())
            )
        return self.folder / name


def _fitted(strokes: Strokes) -> Strokes:
    points: Array = np.concatenate(strokes)
    return [(stroke - points.min(axis=0)) * (100 / np.ptp(points[:, 1])) for stroke in strokes]
