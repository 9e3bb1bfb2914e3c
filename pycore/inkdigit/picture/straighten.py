"""Join regions into lines and runs, each of which is read as one strip."""

import math
from typing import NamedTuple

import numpy as np

from inkdigit.line.chains import Link, chain
from inkdigit.line.classes import HEIGHT
from inkdigit.nn.arrays import Array, Box
from inkdigit.picture.curves import Curve, fit_curve
from inkdigit.picture.detect import Region

_FILLED = 23  # rows of a strip
_MARGIN, _PAST_A_RULE, _JOINED = 0.55, 0.15, 1.1  # in heights of the writing


class Run(NamedTuple):
    """Writing that is read as one strip, in the pixels of its view."""

    middle: Curve
    left: float
    right: float
    height: float
    score: float
    word: float
    is_light: bool
    after_rule: bool
    widening: float = 1

    @property
    def scale(self) -> float:
        """The view's pixels to one of the strip's."""
        return self.height / _FILLED

    @property
    def box(self) -> Box:
        y = float(self.middle((self.left + self.right) / 2))
        return Box(self.left, y - self.height / 2, self.right, y + self.height / 2)

    def place(self, x: Array, y: Array) -> Array:
        """Where points of the strip are in the view."""
        direction = complex(1, self.middle.slope) / math.hypot(1, self.middle.slope)
        along = self.left + x * (self.scale * direction.real / self.widening)
        points: Array = along + 1j * self.middle(along) + (y - HEIGHT / 2) * (1j * self.scale * direction)
        return points


def find_runs(regions: list[Region], rules: list[Curve]) -> list[list[Run]]:
    """The runs of each line, from the top. None reaches across one of the upright `rules`."""
    regions = [part for region in regions for part in _parted(region, rules)]
    boxes = [region.box for region in regions]
    curves = [fit_curve(region.xs, region.ys, region.height, region.weights) for region in regions]
    links = [
        Link(box.left, box.right, curve(box.left), curve(box.right), box.height)
        for box, curve in zip(boxes, curves, strict=True)
    ]
    lines = []
    for line in chain(links):
        groups, walls = [[line[0]]], [False]
        for index in line[1:]:
            last = groups[-1][-1]
            (low, high), gap = (
                sorted((boxes[last].height, boxes[index].height)),
                boxes[index].left - boxes[last].right,
            )
            wall = any(boxes[last].x < x < boxes[index].x for x in _crossings(rules, boxes[index]))
            words = regions[last].word, regions[index].word
            is_alike = (words[0] > 0.5) == (words[1] > 0.5) and min(words) < 0.9 and high < 1.7 * low
            if wall or gap > _JOINED * high or (not is_alike and gap > 0.2 * high):
                groups.append([])
                walls.append(wall)
            groups[-1].append(index)
        lines.append(
            _with_margins(
                [
                    _run([regions[index] for index in group], wall)
                    for group, wall in zip(groups, walls, strict=True)
                ],
                rules,
            )
        )
    return lines


def _crossings(rules: list[Curve], box: Box) -> list[float]:
    """Where upright rules cross the level of a box."""
    y = box.y
    return [rule(y) for rule in rules if rule.start < y < rule.end]


def _parted(region: Region, rules: list[Curve]) -> list[Region]:
    box, inset = region.box, region.height / 2
    walls = sorted(x for x in _crossings(rules, box) if box.left + inset < x < box.right - inset)
    if not walls:
        return [region]
    sides = np.searchsorted(walls, region.xs)
    return [region.part(sides == side) for side in sorted(set(sides.tolist()))]


def _run(regions: list[Region], after_rule: bool) -> Run:
    xs, ys, weights = map(
        np.concatenate, zip(*((one.xs, one.ys, one.weights) for one in regions), strict=True)
    )
    shares = np.array([region.length for region in regions])
    heights, words = np.array([(region.height, region.word) for region in regions]).T
    height = float(max(shares @ heights / shares.sum(), 0.85 * heights.max()))
    left, right = min(region.box.left for region in regions), max(region.box.right for region in regions)
    score, word = max(region.score for region in regions), float(shares @ words / shares.sum())
    return Run(
        fit_curve(xs, ys, height, weights),
        left,
        right,
        height,
        score,
        word,
        regions[int(shares.argmax())].is_light,
        after_rule,
    )


def _with_margins(runs: list[Run], rules: list[Curve]) -> list[Run]:
    """Wide enough for a sign that the detector missed, but short of the neighbours."""
    widened = []
    for index, run in enumerate(runs):
        middle, walls, past = (
            (run.left + run.right) / 2,
            _crossings(rules, run.box),
            _PAST_A_RULE * run.height,
        )
        lefts = [x - past for x in walls if x < min(middle, run.left + 2 * past)] + [
            other.right for other in runs[index - 1 : index]
        ]
        rights = [x + past for x in walls if x > max(middle, run.right - 2 * past)] + [
            other.left for other in runs[index + 1 : index + 2]
        ]
        left = min(max([run.left - _MARGIN * run.height, *lefts]), run.left - past / 2)
        right = max(min([run.right + _MARGIN * run.height, *rights]), run.right + past / 2)
        widened.append(run._replace(left=left, right=right))
    return widened
