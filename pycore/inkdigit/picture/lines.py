"""Trace long, thin, nearly level lines, and rub them out from under the writing.

Upright lines are the level lines of the transposed picture.
"""

import numpy as np

from inkdigit.picture.blobs import Blobs
from inkdigit.picture.filters import FULL, Floats, Grey, Ints, Mask, close, dilate, extend, fold, quantile

FAINTEST = 0.035  # as a share of the paper's light
STEEPEST = 0.27  # 15 degrees
# The search is in cells one row high, about this many to a row; a path has a knot every few cells.
CELLS_ACROSS, KNOT_CELLS = 250, 10
PROFILE_SAMPLES = 200


class Line:
    """A path with one row in `ys` for each column in `xs`.

    `profile` is its typical darkness from `reach` rows above to as many below, and `strength` the peak.
    """

    def __init__(self, darkness: Grey, xs: Ints, ys: Ints, reach: int) -> None:
        self.xs, self.ys, self.length = xs, ys, len(xs)
        self.slope = int(ys[-1] - ys[0]) / len(xs)
        skip = 1 + len(xs) // PROFILE_SAMPLES
        band = darkness[_rows(ys[::skip], reach, len(darkness)), xs[::skip]]
        profile, core = quantile(band, 0.55) / np.float32(FULL), slice(reach - 1, reach + 2)
        self.strength = float(profile[core].max())
        self.is_unbroken = bool(quantile(band[core].max(0), 0.15) / FULL > 0.4 * self.strength)
        body = (profile > max(0.2 * self.strength, FAINTEST / 2)).tolist()
        above, below = ([*side, False].index(False) for side in (body[reach::-1], body[reach:]))
        self.thickness = int((profile[reach - above + 1 : reach + below] > self.strength / 2).sum())
        self.reach = min(max(above, below, 1), reach)
        self.profile = profile[reach - self.reach : reach + self.reach + 1, None]

    def band(self, height: int) -> tuple[Ints, Ints]:
        """Index of the pixels that the line covers."""
        return _rows(self.ys, self.reach, height), self.xs

    def rub_out(self, darkness: Grey) -> None:
        """Subtract the line, but for the pixels of strokes that meet or cross it."""
        rows = _rows(self.ys, self.reach + 1, len(darkness))
        band = darkness[rows, self.xs]
        inner = band[1:-1]
        share = self._share(inner)
        rest = ((inner - FULL * share) / (1 - share).clip(0.7, 1)).clip(0, FULL).astype(np.uint8)

        is_in_picture = rows[[0, -1]] != rows[[1, -2]]
        meets = (band[[0, -1]] > round(FULL * max(0.6 * self.strength, 0.15))) & is_in_picture
        from_above, from_below = dilate(meets, 0, self.reach // 2)
        spared = np.zeros(rest.shape, bool)
        spared[: self.reach], spared[-self.reach :] = meets
        spared |= from_above & from_below
        darkness[rows[1:-1], self.xs] = np.where(spared, inner, rest)

    def _share(self, band: Grey) -> Floats:
        """The darkness to take from each pixel: generously where the line is bare, less under ink."""
        # However the line falls between rows, a column of it holds the same darkness; more is ink.
        mass = band.sum(0, dtype=np.int16)
        usual = _running_quantile(mass, 0.35)
        is_heavy = mass > usual + np.maximum(0.5 * usual, 0.25 * FULL)
        is_heavy[1:] &= is_heavy[:-1]
        share = np.where(dilate(is_heavy[None], 0, 1), 0.4 * self.profile, 1.2 * dilate(self.profile, 1, 0))
        share *= (usual / max(float(quantile(usual[::8], 0.5)), FAINTEST * FULL)).clip(1, 2)
        return np.asarray(share)


def _running_quantile(values: Ints, share: float, span: int = 160) -> Floats:
    span = min(span, len(values))
    starts = np.linspace(0, len(values) - span, 2 * len(values) // span, dtype=np.intp)
    levels = quantile(values[starts[:, None] + np.arange(span)], share)
    return np.interp(np.arange(len(values)), starts + span / 2, levels).astype(np.float32)


def _rows(ys: Ints, reach: int, height: int) -> Ints:
    """The rows within `reach` of each of `ys`, kept inside the picture: (2 * reach + 1, len(ys))."""
    return np.minimum(np.maximum(ys + np.arange(-reach, reach + 1)[:, None], 0), height - 1)


def find_lines(darkness: Grey, pen: int, shortest: int) -> list[Line]:
    """Every line at least `shortest` pixels long, longest first. It may bend a little, as paper does."""
    cell, reach = max(4, darkness.shape[1] // CELLS_ACROSS), max(4, min(2 * pen, 12))
    crest = _crests(darkness, cell, reach)
    chains = Blobs(close(dilate(crest, 1, 0), 0, 1))

    lines = []
    taken = np.zeros(crest.shape, bool)
    seeds = np.flatnonzero(chains.width * cell >= 0.6 * shortest)
    for seed in seeds[np.argsort(-chains.width[seeds], kind="stable")]:
        ys, columns = chains.ys[chains.pixels(seed)], chains.xs[chains.pixels(seed)]
        on_crest = crest[ys, columns]
        ys, columns = ys[on_crest], columns[on_crest]
        if not 4 <= len(ys) <= 6 * chains.width[seed] or taken[ys, columns].mean() > 0.5:
            continue
        path = _path(columns, ys, cell, darkness.shape[1]) if chains.width[seed] > 5 * KNOT_CELLS else None
        if path is None:
            columns, ys = _straightest(columns, ys, cell)
            path = _path(columns, ys, cell, darkness.shape[1])
        if path is None:
            continue
        xs = _extent(darkness, path, int(columns.min()) * cell, (int(columns.max()) + 1) * cell)
        if len(xs) >= shortest:
            line = Line(darkness, xs, path[xs], reach + 2)
            if line.is_unbroken and line.strength > FAINTEST and line.thickness <= 2 * reach:
                lines.append(line)
                taken[_rows(line.ys[::cell], 2, len(taken)), xs[::cell] // cell] = True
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


def _path(columns: Ints, ys: Ints, cell: int, width: int) -> Ints | None:
    """A row for every column of the picture: through the medians of stretches, then straight on."""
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
    return path if is_smooth else None


def _extent(darkness: Grey, path: Ints, start: int, stop: int) -> Ints:
    """The columns of the longest dark stretch of `path` that overlaps start..stop."""
    along = darkness[_rows(path, 1, len(darkness)), np.arange(len(path))].max(0)
    along[(path < -1) | (path > len(darkness))] = 0
    dark = along > 0.45 * quantile(along[start:stop], 0.5)
    bridged = close(dark[None], 0, max(2, len(path) // CELLS_ACROSS))[0]
    gaps = np.flatnonzero(np.concatenate([[True], ~bridged, [True]]))
    overlap = np.minimum(gaps[1:] - 1, stop) - np.maximum(gaps[:-1], start)
    best = overlap.argmax()
    return np.arange(gaps[best], gaps[best + 1] - 1)
