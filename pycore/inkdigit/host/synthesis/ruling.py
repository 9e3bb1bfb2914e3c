"""The printed lines that a strip may hold beside its writing: ruled or squared paper, cells and combs."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import camera
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.line.classes import HEIGHT
from inkdigit.nn.arrays import Array, Box


def ruling(box: Box, width: int, rng: Generator) -> Array:
    """The ink of ruled or squared paper, or of the borders of a cell, around writing in `box`."""
    kind = weighted(rng, {"cell": 5, "ruled": 3, "squared": 1.8})
    if kind == "cell":
        rows = [box.top - rng.uniform(-1.5, 8), box.bottom + rng.uniform(-3, 7)]
        columns = [box.left - rng.uniform(0, 14), box.right + rng.uniform(-0.5, 14)]
        rows, columns = ([side for side in sides if rng.random() < 0.75] for sides in (rows, columns))
        darkness = rng.uniform(0.3, 1) * (rng.uniform(1, 1.8) if rng.random() < 0.3 else 1)
        return darkness * _lines(rows, columns, width, rng.uniform(0.5, 2.8), rng)
    pitch = rng.uniform(0.5, 1.7) * box.height + 4
    rows = list(np.arange(box.bottom + rng.normal(0, pick([3, 3, 12], rng)) + pitch, -4, -pitch))
    columns = list(np.arange(rng.uniform(0, pitch), width, pitch)) if kind == "squared" else []
    darkness = rng.uniform(0.15, 0.56 if columns and rng.random() < 0.75 else 0.9)
    return darkness * _lines(rows, columns, width, rng.uniform(0.5, 1.5), rng)


def comb(boxes: list[Box], width: int, rng: Generator) -> Array:
    """A form's row of boxes, with a wall between each two symbols."""
    top, bottom = min(box.top for box in boxes), max(box.bottom for box in boxes)
    top, bottom = top - rng.uniform(0.5, 8), bottom + rng.uniform(0, 6)
    walls = [(one.right + other.left) / 2 + rng.normal(0, 0.8) for one, other in pairwise(boxes)]
    walls += [boxes[0].left - rng.uniform(1.5, 9), boxes[-1].right + rng.uniform(1.5, 9)]
    is_open = rng.random() < 0.25  # the walls are only ticks on the bottom line
    reach = bottom - rng.uniform(4, 12) if is_open else top
    paths = [np.array([[x, reach], [x, bottom]]) for x in walls]
    ends = [pick([side, edge], rng) for side, edge in ((min(walls), 0), (max(walls), width))]
    paths += [np.array([[x, y] for x in ends]) for y in ([bottom] if is_open else [top, bottom])]
    return rng.uniform(0.3, 1.3) * _traced(paths, width, rng.uniform(0.5, 2))


def _lines(rows: list[float], columns: list[float], width: int, pen: float, rng: Generator) -> Array:
    rise, lean = rng.normal(0, 0.025) * width / 2, rng.normal(0, 1.2)
    across = _traced([np.array([[0, y - rise], [width, y + rise]]) for y in rows], width, pen)
    down = _traced([np.array([[x + lean, -2], [x - lean, HEIGHT + 2]]) for x in columns], width, pen)
    if rng.random() < 0.14:  # dotted or dashed
        dash, start = pick([1, 2, 3, 4, 6], rng), rng.integers(12)
        across *= (np.arange(width) + start) // dash % 2
        down *= (np.arange(HEIGHT)[:, None] + start) // dash % 2
    return np.maximum(across, down)


def _traced(paths: list[Array], width: int, pen: float) -> Array:
    sheet = camera.canvas(HEIGHT, width)
    camera.trace(sheet, paths, pen, 1)
    return camera.developed(sheet)
