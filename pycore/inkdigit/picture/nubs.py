"""Pinch off what may be a point, a comma or a minus sign that has run into a digit."""

import math
from typing import NamedTuple

import numpy as np

from inkdigit.picture.filters import Floats, Ints
from inkdigit.picture.patches import Patch

SMALLEST_DIGIT = 20  # pixels: below that, the end of any stroke looks pinched
# In widths of the pen: the breadth of ink at which a nub has met its digit, and the reach of a fat point.
BODY, BULB = 1.7, 1.5
# In heights of the line: the least and the most that each kind of mark sticks out.
SHORTEST_SEPARATOR, LONGEST_SEPARATOR = 0.06, 0.33
SHORTEST_SIGN, LONGEST_SIGN = 0.2, 0.9
# A digit less sure than this, or one that hangs this many heights below its neighbours, may have a nub.
NO_NUB, HANGING = 0.993, 0.1

# Log odds that a nub is a separator: a logistic regression on simulated photos of training writers.
# The prior is then lowered. `GAIN` weighs how much better a digit is without the nub; see `_shape_odds`.
PRIOR, GAIN, STICKS_OUT, HANGS, DIP, FLATNESS, MEETS_BODY = -3.7, 0.29, 14.8, 16.9, 7.4, -2.8, 1.0
FAT = 1.4  # not fitted: simulated points are no fatter than the pen, as real ones often are
SIGN_PRIOR, SIGN_GAIN = -4.0, 0.7


class Nub(NamedTuple):
    mark: Patch
    rest: Patch
    odds: float
    """The log odds that it is a mark, going by its shape."""
    gain_weight: float

    def chance(self, whole: float, rest: float) -> float:
        """The same as a probability, given how likely the patch is to be one digit with and without it."""
        return 1 / (1 + math.exp(-self.odds - self.gain_weight * (_log_odds(rest) - _log_odds(whole))))


class _Neck(NamedTuple):
    mark: Patch
    rest: Patch
    dip: float
    meets_body: bool
    radii: Ints


def find_nubs(
    patch: Patch, chance: float, before: Patch | None, after: Patch | None, height: float
) -> list[Nub]:
    """`chance` is that of being one digit. Separators face a close neighbour, and signs face none."""
    if patch.height < max(0.7 * height, SMALLEST_DIGIT):  # it may itself be a long comma
        return []
    beside = {
        side: other
        for side, other in ((-1, before), (1, after))
        if other and max(other.left - patch.box[2], patch.left - other.box[2]) < 0.7 * height
    }
    nubs = [_sign_nub(patch, height)] if chance < NO_NUB and -1 not in beside else []
    if beside:
        foot = sum([other.box[3] for other in beside.values()]) / len(beside)
        is_suspect = chance < NO_NUB or patch.box[3] - foot > HANGING * height
        sides = [side for side in beside if is_suspect or _has_toe(patch, side, height)]
        nubs += [_separator_nub(patch, side, height, foot) for side in sides]
    return [nub for nub in nubs if nub]


def _has_toe(patch: Patch, side: int, height: float) -> bool:
    """Whether just the foot reaches furthest to the left (-1) or right (1): a quick test for a nub."""
    outermost = patch.ink[:, ::-side][:, : math.ceil(SHORTEST_SEPARATOR * height)]
    return bool(outermost[: int(0.7 * patch.height)].max(initial=0) < 0.5)


def _separator_nub(patch: Patch, side: int, height: float, foot: float) -> Nub | None:
    """What sticks out at the foot, to the left (-1) or right (1). `foot` is that of the digits beside it."""
    ys, xs = np.nonzero(patch.ink > 0.5 * patch.ink.max())
    tip = (ys + 0.8 * side * xs).argmax()
    if ys[tip] < 0.75 * patch.height:
        return None
    neck = _find_neck(patch, ys, xs, tip, 0.5 * patch.pen, LONGEST_SEPARATOR * height)
    if neck is None:
        return None
    mark = neck.mark
    if mark.box[3] - neck.rest.box[3] > 0.5 * patch.pen and neck.dip < 0.5:
        # The head of a comma is lost in the digit. Give it back, or what hangs below would pass for a point.
        is_over_tip = abs(np.arange(patch.width) - xs[tip]) < 1.5 * patch.pen
        mark = patch.part(is_over_tip & (neck.radii < LONGEST_SEPARATOR * height))
    return Nub(mark, neck.rest, _shape_odds(neck, side, height, foot), GAIN)


def _sign_nub(patch: Patch, height: float) -> Nub | None:
    """A level stroke that sticks out to the left, half way up."""
    ys, xs = np.nonzero(patch.ink > 0.5 * patch.ink.max())
    tip = xs.argmin()
    if abs(ys[tip] / patch.height - 0.5) > 0.25:
        return None
    neck = _find_neck(patch, ys, xs, tip, SHORTEST_SIGN * height, LONGEST_SIGN * height)
    if not (neck and neck.meets_body and neck.mark.width > 1.3 * neck.mark.height):
        return None
    return Nub(neck.mark, neck.rest, SIGN_PRIOR, SIGN_GAIN)


def _find_neck(
    patch: Patch, ys: Ints, xs: Ints, tip: np.intp, nearest: float, furthest: float
) -> _Neck | None:
    """Part the ink on the circle around its tip that crosses least of it, before it broadens into a digit."""
    is_at_tip = np.hypot(ys - ys[tip], xs - xs[tip]) < 0.9 * patch.pen
    rows = np.arange(patch.height) - ys[is_at_tip].mean()
    columns = np.arange(patch.width) - xs[is_at_tip].mean()
    radii = np.rint(np.sqrt(rows[:, None] ** 2 + columns**2)).astype(np.intp)
    first = max(round(nearest), 1)
    breadths: Floats = np.bincount(radii.ravel(), patch.ink.ravel())[first : round(furthest) + 1] / patch.pen
    # A point that is fatter than the pen starts broad.
    bulb = int((breadths[: math.ceil(BULB * patch.pen)] <= BODY).argmax()) if len(breadths) else 0
    first, breadths = first + bulb, breadths[bulb:]
    (body,) = (breadths[1:] > BODY).nonzero()
    stalk = breadths[: body[0] + 1] if len(body) else breadths
    if not len(stalk):
        return None
    radius = first + int((stalk - 0.03 * np.arange(len(stalk))).argmin())  # of equals, the furthest
    inside, outside = radii < radius, radii > radius
    darkest = patch.ink[inside].max(initial=0)
    if not (darkest and patch.ink[outside].any()):
        return None
    dip = max(1 - patch.ink[radii == radius].max(initial=0) / darkest, 0)
    return _Neck(patch.part(inside), patch.part(outside), dip, bool(len(body)), radii)


def _shape_odds(neck: _Neck, side: int, height: float, foot: float) -> float:
    mark, rest = neck.mark, neck.rest
    beyond = mark.box[2] - rest.box[2] if side > 0 else rest.left - mark.left
    return float(
        PRIOR
        + STICKS_OUT * np.clip(beyond / height, -0.2, 0.15)
        + HANGS * np.clip((mark.box[3] - foot) / height, 0, 0.25)
        + DIP * neck.dip  # the ink pales where two marks merely touch
        + FLATNESS * np.clip(math.log(mark.width / mark.height), 0, 1)  # as the foot of a 2 is flat
        + MEETS_BODY * neck.meets_body
        + FAT * _is_fat_point(mark)
    )


def _is_fat_point(mark: Patch) -> bool:
    is_round = max(mark.width, mark.height) < 1.3 * min(mark.width, mark.height)
    return is_round and mark.ink.mean() > 0.62 and mark.length > 1.7 * mark.pen


def _log_odds(chance: float) -> float:
    return math.log(max(chance, 1e-6) / max(1 - chance, 1e-6))
