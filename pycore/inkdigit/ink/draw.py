"""Draw a line of strokes as a strip, so that pen width, colour and pixel ratio cannot change a reading."""

from typing import NamedTuple

import numpy as np

from inkdigit.ink.lines import usual_height
from inkdigit.line.classes import COLUMN, HEIGHT
from inkdigit.nn.arrays import Array, Box, Strokes, boxes_of, enclose

FILLED, _MARGIN = 27, 4  # pixels
_STEP = 0.6  # pixels between dabs of the pen
_DOT = 4.0  # the least ink of a stroke, as a length
_RING = 0.6 * np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j])
_MOST_DABS = 200  # for each column, which bounds the work that a dense scribble makes
_STEM, _LEAST_GAP = 0.33, 0.2  # of the height
_FLAT = 4  # a stroke so many times wider than high is a dash, whose height says nothing of its size


class Spread(NamedTuple):
    """Room that is made at some places along a line, so that two stems do not run together in its strip."""

    cuts: Array
    shifts: Array
    """How far what lies before the first cut, and after each, is moved."""

    def apply(self, stroke: Array) -> Array:
        moved = stroke.copy()
        moved[:, 0] += self.shifts[self.cuts.searchsorted(stroke[:, 0])]
        return moved

    def undo(self, x: float) -> float:
        return x - float(self.shifts[(self.cuts + (self.shifts[1:] + self.shifts[:-1]) / 2).searchsorted(x)])


def spread(boxes: list[Box]) -> Spread:
    height = usual_height(boxes)
    cuts, shifts, last = [], [0.0], None
    for box in sorted(box for box in boxes if box.height > height / 2):
        if (
            last
            and 0 <= box.left - last.right < _LEAST_GAP * height
            and max(box.width, last.width) < _STEM * height
        ):
            cuts.append((box.left + last.right) / 2)
            shifts.append(shifts[-1] + _LEAST_GAP * height - (box.left - last.right))
        last = box if last is None or box.right > last.right else last
    return Spread(np.array(cuts), np.array(shifts))


def fit(boxes: list[Box], filled: float = FILLED) -> tuple[float, Array, int]:
    """The scale and offset that centre strokes with these boxes in a strip, and the strip's width."""
    whole = enclose(boxes)
    dashes = [1.2 * box.width if box.width > _FLAT * box.height else 0 for box in boxes]
    scale = filled / (max(whole.height, min(dashes), whole.width / 100 / len(boxes)) or 1)
    width = COLUMN * round((whole.width * scale + 2 * _MARGIN) / COLUMN + 0.5)
    return scale, np.array([width / 2 - whole.x * scale, HEIGHT / 2 - whole.y * scale]), width


def draw(strokes: Strokes, width: int) -> Array:
    """The strip of strokes that are in its pixels."""
    points = np.concatenate(strokes, dtype=np.float64).view(np.complex128)[:, 0]
    travelled = np.zeros(len(points))
    np.abs(points[1:] - points[:-1]).cumsum(out=travelled[1:])
    sizes = np.array([len(stroke) for stroke in strokes])
    ends = sizes.cumsum()
    starts = travelled[ends - sizes]
    lengths = travelled[ends - 1] - starts
    counts = np.maximum((lengths / max(_STEP, lengths.sum() / (_MOST_DABS * width))).astype(np.intp) + 1, 4)
    steps = lengths / counts
    origins, step, ink = np.array(
        [starts - (counts.cumsum() - counts) * steps, steps, np.maximum(lengths, _DOT) / counts]
    ).repeat(counts, axis=1)
    marks = origins + step * np.arange(len(step))
    tails, heads = np.interp([marks, marks + step], travelled, points)
    vectors, places = heads - tails, (tails + heads) / 2 - (0.5 + 0.5j)

    if lengths.min() < _DOT:  # a tap is drawn as a tiny ring, so that it is as plain as a pen would leave it
        places += (1 - lengths / _DOT).clip(0).repeat(counts) * _RING[np.arange(len(places)) % 4]

    # Each dab is shared among the four pixels around it.
    x, y = places.real.clip(0, width - 1.001), places.imag.clip(0, HEIGHT - 1.001)
    column, row = x.astype(np.intp), y.astype(np.intp)
    across, down = x - column, y - row
    shares = (np.array([1 - down, down])[:, None] * np.array([1 - across, across])).reshape(4, -1)
    pixels = (row * width + column + np.array([[0], [1], [width], [width + 1]])).ravel()
    strip = np.empty((HEIGHT * width, 3), np.float32)
    for channel, amounts in enumerate((1.4 * ink, vectors.real, vectors.imag)):
        strip[:, channel] = np.bincount(pixels, (shares * amounts).ravel(), len(strip))
    return np.minimum(np.maximum(strip, -1, out=strip), 1, out=strip).reshape(HEIGHT, width, 3)


class Framing:
    """Where some strokes lie in their strip."""

    def __init__(self, strokes: Strokes) -> None:
        boxes = boxes_of(strokes)
        self._room = spread(boxes)
        if len(self._room.cuts):
            strokes = list(map(self._room.apply, strokes))
            boxes = boxes_of(strokes)
        self._scale, self._offset, self._width = fit(boxes)
        self._strokes = [stroke * self._scale + self._offset for stroke in strokes]

    def draw(self, zoom: float = 1, slant: float = 0) -> Array:
        """The options vary the strip for test-time augmentation. It is full, so it is never enlarged."""
        if zoom == 1 and not slant:
            return draw(self._strokes, self._width)
        matrix, middle = np.array([[1, 0], [slant, min(zoom, 1)]]), np.array([0, HEIGHT / 2])
        return draw([(stroke - middle) @ matrix + middle for stroke in self._strokes], self._width)

    def undo(self, box: Box) -> Box:
        """A box of the strip, in the strokes' coordinates."""
        left, top, right, bottom = (
            (side - shift) / self._scale for side, shift in zip(box, self._offset.tolist() * 2, strict=True)
        )
        return Box(self._room.undo(left), top, self._room.undo(right), bottom)
