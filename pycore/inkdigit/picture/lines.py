"""A line of the paper's, such as a rule, and how to rub it out from under the writing."""

import numpy as np

from inkdigit.picture.filters import FULL, Floats, Grey, Ints, dilate, quantile

FAINTEST = 0.035  # as a share of the paper's light
PROFILE_SAMPLES = 200


class Line:
    """A path with one row in `ys` for each column in `xs`.

    `profile` is its typical darkness from `reach` rows above to as many below, and `strength` the peak.
    """

    def __init__(self, darkness: Grey, xs: Ints, ys: Ints, reach: int) -> None:
        self.xs, self.ys, self.length = xs, ys, len(xs)
        self.slope = int(ys[-1] - ys[0]) / len(xs)
        skip = 1 + len(xs) // PROFILE_SAMPLES
        band = darkness[rows_around(ys[::skip], reach, len(darkness)), xs[::skip]]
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
        return rows_around(self.ys, self.reach, height), self.xs

    def inset(self, height: int) -> float:
        """How far its middle lies from the nearer edge of the picture, as a share of that one's height."""
        middle = int(self.ys[self.length // 2])
        return min(middle, height - 1 - middle) / height

    def rub_out(self, darkness: Grey) -> None:
        """Subtract the line, but for the pixels of strokes that meet or cross it."""
        rows = rows_around(self.ys, self.reach + 1, len(darkness))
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
    return np.asarray(np.interp(np.arange(len(values)), starts + span / 2, levels), np.float32)


def rows_around(ys: Ints, reach: int, height: int) -> Ints:
    """The rows within `reach` of each of `ys`, kept inside the picture: (2 * reach + 1, len(ys))."""
    return np.asarray((ys + np.arange(-reach, reach + 1)[:, None]).clip(0, height - 1))


def rub_out(darkness: Grey, level: list[Line], upright: list[Line]) -> None:
    for line in level:
        line.rub_out(darkness)
    for line in upright:
        line.rub_out(darkness.T)
    # Each line spared the places where others cross it, taking them for strokes.
    if level and upright:
        covered = np.zeros(darkness.shape, np.uint8)
        for line in level:
            covered[line.band(len(darkness))] = max(FULL * line.strength, 1)
        for line in upright:
            band = line.band(len(darkness.T))
            both, values = covered.T[band], darkness.T[band]
            darkness.T[band] = np.where((both > 0) & (values < both + FULL * line.strength), 0, values)
