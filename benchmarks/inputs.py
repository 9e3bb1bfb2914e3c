"""What is timed: real pen digits, and lines, photos and taught sets made of them."""

import io
import json
import textwrap
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from inkdigit.glyph import normalise as glyph
from inkdigit.host.data import datasets
from inkdigit.host.evaluation.photos import photograph
from inkdigit.nn.arrays import Array, Strokes
from inkdigit.nn.paths import bundled

A4 = (1654, 2339)  # at 200 dots an inch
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

    def _sum(self, first: int) -> Strokes:
        """Six numbers of two real digits, with ruled plus signs between them."""
        strokes, left = [], 0.0
        plus = [np.linspace((0, 50), (56, 50), 8), np.linspace((28, 22), (28, 78), 8)]
        for term in range(6):
            number = self.writing(2, first=first + 2 * term)
            for part in (plus, number) if term else (number,):
                strokes += [stroke + np.array([left, 0]) for stroke in part]
                left += max(float(stroke[:, 0].max()) for stroke in part) + 30
        return strokes

    def sum(self) -> Path:
        return self._json("sum.json", {"strokes": self._sum(0)})

    def sums(self) -> Path:
        return self._json("sums.json", [self._sum(1000 + 12 * line) for line in range(40)])

    def inkml(self, count: int) -> Path:
        traces = (",".join(f"{x:.2f} {y:.2f}" for x, y in stroke) for stroke in self.writing(count))
        path = self.folder / f"ink-{count}.inkml"
        path.write_text(f"<ink>{''.join(f'<trace>{trace}</trace>' for trace in traces)}</ink>")
        return path

    def words(self) -> Path:
        """A full page in 12 point."""
        page = Image.new("L", A4, "white")
        lines = textwrap.wrap(" ".join(bundled("LICENSE").read_text().split() * 6), 84)[:46]
        ImageDraw.Draw(page).multiline_text((150, 160), "\n".join(lines), font_size=33, spacing=12)
        page.save(path := self.folder / "words.png")
        return path

    def table(self) -> Path:
        self._ruled(20, 10).save(path := self.folder / "table.jpg", quality=90)
        return path

    def stack(self, count: int) -> Path:
        """A scanner's PDF of tables of 50 cells, no two alike."""
        path = self.folder / f"stack-{count}.pdf"
        if not path.exists():
            first, *rest = (self._ruled(10, 5, first=20 * page) for page in range(count))
            first.save(path, save_all=True, append_images=rest, resolution=200)
        return path

    def _ruled(self, rows: int, columns: int, first: int = 0) -> Image.Image:
        """A page with a grid, and two digits in each cell."""
        page, cell, corner = Image.new("L", A4, "white"), np.array([140, 96]), np.array([127, 200])
        pen = ImageDraw.Draw(page)
        for index in range(rows * columns):
            origin = corner + cell * divmod(index, columns)[::-1]
            pen.rectangle([*origin, *(origin + cell + 1)], outline=80, width=2)
            for stroke in self.writing(2, first=first + 2 * index):
                pen.line((origin + (16, 25) + 0.46 * stroke).ravel().tolist(), 30, 3, "curve")
        return page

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
