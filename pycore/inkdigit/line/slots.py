"""From the line network's frames to slots: the places where a symbol may be, each with its chances."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from inkdigit.line.classes import BOX_UNIT, CLASSES, FRAME, HEIGHT, SPANS
from inkdigit.nn.arrays import Array, Box

NOTHING = ""
"""The label of a slot that holds no symbol."""

_FAINT = 0.002  # a smaller probability is left out
_LABELS = (NOTHING, *CLASSES[1:])
_NEIGHBOURS = 5  # frames
# Symbols of different kinds can share a place, as a point does that lies under the bar of a 7.
_FULL, _POINT, _POWER, _SPAN = range(4)
_KINDS = np.array(
    [
        _SPAN if label in SPANS else {".": _POINT, ",": _POINT, "^": _POWER}.get(label, _FULL)
        for label in CLASSES[1:]
    ]
)


class Slot(NamedTuple):
    chances: dict[str, float]
    box: Box
    """In a frame in which the line runs level."""
    source_box: Box
    """In the input's own coordinates."""
    bar: float = 0.0
    """If this is a stacked fraction, the level of its bar."""
    stacked: bool = False
    """Whether this is the "/" for such a bar."""

    @property
    def label(self) -> str:
        """The likeliest, which may be `NOTHING`."""
        return max(self.chances, key=self.chances.__getitem__)

    @property
    def presence(self) -> float:
        return 1 - self.chances.get(NOTHING, 0)


def find_slots(chances: Array, boxes: Array) -> list[Slot]:
    """The slots of a strip, in its pixels. The arrays are (views, frames, classes) and (views, frames, 5).

    Frames that box the same place answer for one symbol, so their chances add up. Views are averaged.
    """
    frames = (chances[..., 0].mean(axis=0) < 1 - _FAINT).nonzero()[0]
    if not len(frames):
        return []
    seen, xs = chances[:, frames, 1:], (frames + 0.5) * FRAME
    masses = seen.sum(axis=2, keepdims=True)
    places = (boxes[:, frames] * masses).sum(axis=0) / masses.sum(axis=0) * BOX_UNIT + HEIGHT / 2
    places[:, :2] += xs[:, None] - HEIGHT / 2
    mass, kinds = masses.mean(axis=0), _KINDS[seen.sum(axis=0).argmax(axis=1)].tolist()
    groups = _suppress(xs.tolist(), places.tolist(), mass[:, 0].tolist(), kinds)
    order, starts = [frame for group in groups for frame in group], [0, *accumulate(map(len, groups[:-1]))]

    # A span is answered at every frame that it covers, and those answers are not separate chances.
    seen, weights = seen[:, order], mass[order] ** 2
    shares = np.where(
        _KINDS == _SPAN, np.maximum.reduceat(seen, starts, axis=1), np.add.reduceat(seen, starts, axis=1)
    )
    shares = (shares / np.maximum(shares.sum(axis=2, keepdims=True), 1)).mean(axis=0)
    means = np.add.reduceat(places[order] * weights, starts) / np.add.reduceat(weights, starts)
    slots = []
    for group, row, (left, right, top, bottom, bar) in zip(
        groups, shares.tolist(), means.tolist(), strict=True
    ):
        if kinds[group[0]] == _SPAN:  # from its middle, the network cannot see a long span's ends
            firm = np.sort(np.array(group)[mass[group, 0] >= mass[group].max() / 2])
            left, right = (
                min(left, float(places[firm[:3], 0].mean())),
                max(right, float(places[firm[-3:], 1].mean())),
            )
        box = Box(left, top, max(right, left), max(bottom, top))
        named = zip(_LABELS, (1 - sum(row), *row), strict=True)
        slots.append(Slot({label: chance for label, chance in named if chance > _FAINT / 4}, box, box, bar))
    return slots


def _suppress(
    xs: list[float], places: list[list[float]], mass: list[float], kinds: list[int]
) -> list[list[int]]:
    """Non-maximum suppression: a frame joins a stronger one that boxes the same symbol, or leads a group."""
    leaders: dict[int, int] = {}
    groups: dict[int, list[int]] = {}
    for frame in sorted(range(len(xs)), key=mass.__getitem__, reverse=True):
        left, right, *_ = places[frame]
        leader, least = frame, 1.0
        for other in range(frame - _NEIGHBOURS, frame + _NEIGHBOURS + 1):
            if (rival := leaders.get(other)) is None:
                continue
            start, end, *_ = places[rival]
            if kinds[frame] == kinds[rival] == _SPAN:
                distance = abs(xs[frame] - xs[other]) / (2.5 * FRAME)
            elif _SPAN in (kinds[frame], kinds[rival]):
                is_within = (
                    kinds[rival] == _SPAN and abs(xs[frame] - xs[other]) <= FRAME and mass[frame] < 0.5
                )
                distance = (
                    0.9
                    if is_within
                    else abs(2 * xs[frame] - start - end) / max(end - start + 2, 1) + (kinds[rival] != _FULL)
                )
            else:
                distance = abs(left + right - start - end) / 2 / max(0.35 * (end - start), 2.2) + (
                    kinds[frame] != kinds[rival]
                )
            if distance < least and not (kinds[frame] == _FULL and _is_distinct(frame, rival, xs, mass)):
                leader, least = rival, distance
        leaders[frame] = leader
        groups.setdefault(leader, []).append(frame)
    joined: list[list[int]] = []
    for leader in sorted(groups):  # a long span has several peaks
        last = joined[-1] if joined else []
        if (
            last
            and kinds[leader] == kinds[last[0]] == _SPAN
            and xs[min(groups[leader])] - xs[max(last)] <= FRAME
        ):
            last += groups[leader]
        else:
            joined.append(groups[leader])
    return joined


def _is_distinct(frame: int, rival: int, xs: list[float], mass: list[float]) -> bool:
    """A strong answer after a blank is another symbol, wherever its box is."""
    first, last = sorted((frame, rival))
    has_blank = xs[last] - xs[first] > (last - first) * FRAME or min(mass[first : last + 1]) < 0.2
    return mass[frame] > 0.4 and has_blank
