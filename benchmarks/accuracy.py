"""Whole texts right on real writing, beside PP-OCRv6 on the same samples."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

import inkdigit
from inkdigit.host.data import pens, photographs
from inkdigit.host.data.datasets import PenSample
from inkdigit.host.data.photographs import Photograph
from inkdigit.host.evaluation.drawn import everyday, plain_numbers
from inkdigit.host.evaluation.report import loose, thin
from inkdigit.nn.arrays import Strokes
from peer import Peer
from stage import Stage
from table import heading, row

DIGITS = "0123456789"
CHARACTERS = {"digits": DIGITS + ".,-+", "math": DIGITS + ".,-+×÷/=<>()%:$€£¥^"}
_HEIGHT, _MARGIN, _PEN = 96, 16, 6


def lines(stage: Stage) -> None:
    data, split, peer = stage.inputs.data, stage.split, Peer()
    sets: list[tuple[str, Sequence[Photograph | PenSample], str]] = [
        ("Logbook cells", photographs.logbook(data, split), "digits"),
        ("Cheque amounts, digits only", photographs.cheques(data, split), "digits"),
        (
            "Sudoku cells with a digit",
            [one for one in photographs.sudoku_cells(data, split) if one.text],
            "digits",
        ),
        ("Drawn numbers", plain_numbers(data, split), "digits"),
        ("Drawn dates, times, prices and phone numbers", everyday(data, split), "math"),
        ("Drawn sums", pens.crohme(data, "sums", split), "math"),
    ]
    heading(f"Single lines, {split} split", "Whole text right", "Samples", "inkdigit", "PP-OCRv6 small")
    for name, samples, alphabet in sets:
        # These labels have only digits, so neither reader is held to anything else.
        characters = DIGITS if name.startswith(("Cheque", "Sudoku")) else CHARACTERS[alphabet]
        right = []
        for source, truth, *_ in thin(samples, stage.limit):
            ours = inkdigit.read(source, alphabet=alphabet).text
            ours = "".join(filter(str.isdigit, ours)) if characters == DIGITS else ours
            theirs = peer.read_line(source if isinstance(source, Image.Image) else _drawn(source), characters)
            right.append([loose(text) == loose(truth) for text in (ours, theirs)])
        row(name, str(len(right)), *(f"{share:.1%}" for share in np.mean(right, axis=0)))


def whole_photos(stage: Stage) -> None:
    peer = Peer()
    heading("Whole photos, all validation", "Lines found and right", "Lines", "inkdigit", "PP-OCRv6 small")
    kinds = {"Numbers": ("digits", "plain", "paint", "mixed", "table"), "Sums": ("math", "maths")}
    for name, (alphabet, *chosen) in kinds.items():
        counts = np.zeros(3, int)
        for image, text in thin(photographs.photos(stage.inputs.data, *chosen), stage.limit):
            truth = text.splitlines()
            readings = inkdigit.read(image, alphabet=alphabet).text.splitlines(), peer.read_page(image)
            counts += [len(truth), *(_shared(truth, found) for found in readings)]
        row(name, str(counts[0]), *(f"{count / counts[0]:.1%}" for count in counts[1:]))


def _shared(truth: list[str], found: list[str]) -> int:
    """A reader of words may well write × as x, so that passes."""
    one, other = (Counter(loose(line).lower().replace("x", "×") for line in each) for each in (truth, found))
    return (one & other).total()


def _drawn(strokes: Strokes) -> Image.Image:
    """The peer reads only pictures."""
    points = np.concatenate(strokes)
    size = np.ptp(points, axis=0)
    scale = _HEIGHT / max(size[1], size[0] / 30, 1e-9)
    picture = Image.new("L", (int(size[0] * scale) + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN), "white")
    pen = ImageDraw.Draw(picture)
    for stroke in strokes:
        path = [(x, y) for x, y in (stroke - points.min(axis=0)) * scale + _MARGIN]
        pen.line(path, "black", _PEN, "curve")
        for end in (path[0], path[-1]):
            pen.circle(end, _PEN / 2, "black")
    return picture
