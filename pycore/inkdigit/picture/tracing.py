"""Trace the long, thin, nearly level lines of a map of darkness.

The search is among cells, one row high and a few columns wide. Upright lines are the level lines of the
transposed map.
"""

from typing import NamedTuple

import numpy as np

from inkdigit.picture.blobs import Blobs, gather, link
from inkdigit.picture.filters import FULL, Grey, Ints, Mask, close, dilate, extend, fold, quantile
from inkdigit.picture.lines import FAINTEST, Line, rows_around

STEEPEST = 0.27  # 15 degrees
CELLS_ACROSS = 250
KNOT_CELLS = 10  # a path may bend once in so many cells
MOST_BEND = 0.03  # of slope, between two stretches of one line


class Track(NamedTuple):
    """Cells that lie on one line, and its row in every column of the picture."""

    columns: Ints
    ys: Ints
    path: Ints


def find_lines(darkness: Grey, pen: int, shortest: int) -> list[Line]:
    """Every line at least `shortest` pixels long. It may bend a little, as paper does."""
    width = darkness.shape[1]
    cell, reach = max(4, width // CELLS_ACROSS), max(4, min(2 * pen, 12))
    crest = _crests(darkness, cell, reach)
    tracks = _tracks(crest, cell, width, 0.6 * shortest / cell)

    lines = []
    taken = np.zeros(crest.shape, bool)
    for columns, ys, path in _bridged(tracks, cell) + tracks:
        if taken[ys, columns].mean() > 0.5:
            continue
        xs = _extent(darkness, path, int(columns.min()) * cell, (int(columns.max()) + 1) * cell)
        if len(xs) >= shortest:
            line = Line(darkness, xs, path[xs], reach + 2)
            if line.is_unbroken and line.strength > FAINTEST and line.thickness <= 2 * reach:
                lines.append(line)
                taken[rows_around(line.ys[::cell], 2, len(taken)), xs[::cell] // cell] = True
    return lines


def _crests(darkness: Grey, cell: int, reach: int) -> Mask:
    """The cells that are the darkest of their rows, and well darker than `reach` rows above and below."""
    cells = fold(darkness, np.add, 1, cell, np.int16)
    padded = extend(cells, reach, 0)
    padded[:reach] = padded[-reach:] = 0
    rise = cells - np.maximum(padded[: -2 * reach], padded[2 * reach :])
    return np.asarray(
        (rise > int(FAINTEST * FULL * cell)) & (rise > cells // 3) & (cells >= dilate(cells, 2, 0))
    )


def _tracks(crest: Mask, cell: int, width: int, fewest_cells: float) -> list[Track]:
    """A track for each chain of crests that is long and smooth enough, longest first."""
    chains = Blobs(close(dilate(crest, 1, 0), 0, 1))
    seeds = np.flatnonzero(chains.width >= fewest_cells)
    tracks = []
    for seed in seeds[np.argsort(-chains.width[seeds], kind="stable")]:
        ys, columns = chains.ys[chains.pixels(seed)], chains.xs[chains.pixels(seed)]
        on_crest = crest[ys, columns]
        ys, columns = ys[on_crest], columns[on_crest]
        if 4 <= len(ys) <= 6 * chains.width[seed]:
            track = _fit(columns, ys, cell, width) if chains.width[seed] > 5 * KNOT_CELLS else None
            if track := track or _fit(*_straightest(columns, ys, cell), cell, width):
                tracks.append(track)
    return tracks


def _bridged(tracks: list[Track], cell: int) -> list[Track]:
    """Dense writing hides a rule's crest. Join the tracks on either side that head for each other."""
    if len(tracks) < 2:
        return []
    firsts, lasts = np.array([(track.columns.min(), track.columns.max()) for track in tracks]).T
    middles = (firsts + lasts) // 2 * cell
    levels = np.array([track.path[middles] for track in tracks])
    misses = levels - levels.diagonal()  # each track's, at the middle of each other one
    # On one curve, two tracks miss each other to the same side; on two lines, to opposite sides.
    are_one = (lasts[:, None] < firsts) & (abs(misses - misses.T) <= 6)
    are_one &= abs(misses) <= 2 + MOST_BEND * abs(middles - middles[:, None])
    joined = []
    for group in gather(link(len(tracks), *are_one.nonzero()), tracks):
        if len(group) == 1:
            continue
        columns, ys, _ = map(np.concatenate, zip(*group, strict=True))
        joined.append(_fit(columns, ys, cell, len(tracks[0].path)))
    return [track for track in joined if track]


def _straightest(columns: Ints, ys: Ints, cell: int) -> tuple[Ints, Ints]:
    """The points on the one straight line that has most: digits that touch a rule lead its chain astray."""
    rise = min(int(STEEPEST * cell * np.ptp(columns)), 60)
    slopes = np.linspace(-STEEPEST, STEEPEST, 2 * rise + 3)[:, None]
    levels = np.rint(ys - slopes * cell * (columns - columns.mean())).astype(np.intp)
    levels -= levels.min() - 1
    size = int(levels.max()) + 2
    votes = np.bincount((levels + size * np.arange(len(slopes))[:, None]).ravel())
    slope, level = divmod(int(np.convolve(votes, [1, 2, 1], "same").argmax()), size)
    near = abs(levels[slope] - level) <= 1
    return columns[near], ys[near]


def _fit(columns: Ints, ys: Ints, cell: int, width: int) -> Track | None:
    """A path through the medians of stretches of the cells, then straight on. None if steep or rough."""
    order = np.argsort(columns, kind="stable")
    count = max(2, int(columns.max() - columns.min()) // KNOT_CELLS)
    size = len(order) // count
    if size < 2:
        return None
    stretches = order[(np.arange(count) * (len(order) - size) // (count - 1))[:, None] + np.arange(size)]
    knot_x = (quantile(columns[stretches], 0.5) + 0.5) * cell
    knot_y = quantile(ys[stretches], 0.5).astype(float)
    slope = (knot_y[-1] - knot_y[0]) / max(knot_x[-1] - knot_x[0], 1)
    if abs(slope) > STEEPEST:
        return None
    level = knot_y - slope * knot_x
    if count > 4:  # a digit that lies on the line pulls one knot aside
        level[1:-1] = quantile(np.stack([level[:-2], level[1:-1], level[2:]], 1), 0.5)
    everywhere = np.arange(width)
    path = np.rint(np.interp(everywhere, knot_x, level) + slope * everywhere).astype(np.intp)
    is_smooth = (abs(path[np.minimum(columns * cell + cell // 2, width - 1)] - ys) <= 2).mean() > 0.65
    return Track(columns, ys, path) if is_smooth else None


def _extent(darkness: Grey, path: Ints, start: int, stop: int) -> Ints:
    """The columns of the longest dark stretch of `path` that overlaps start..stop."""
    along = darkness[rows_around(path, 1, len(darkness)), np.arange(len(path))].max(0)
    along[(path < -1) | (path > len(darkness))] = 0
    dark = along > 0.45 * quantile(along[start:stop], 0.5)
    bridged = close(dark[None], 0, max(2, len(path) // CELLS_ACROSS))[0]
    gaps = np.flatnonzero(np.concatenate([[True], ~bridged, [True]]))
    overlap = np.minimum(gaps[1:] - 1, stop) - np.maximum(gaps[:-1], start)
    best = overlap.argmax()
    return np.arange(gaps[best], gaps[best + 1] - 1)
