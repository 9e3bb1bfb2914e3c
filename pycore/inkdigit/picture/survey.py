"""Find how large a picture's writing is and which way it runs, by an image pyramid."""

import cmath
import math
from itertools import compress
from typing import NamedTuple

import numpy as np

from inkdigit.nn.arrays import Box
from inkdigit.picture import maps
from inkdigit.picture.detect import Detection, Region, detect
from inkdigit.picture.page import Page, bounds, corners_of, view_of

QUARTER = math.pi / 2

_FIRST_SIDE, _COARSER, _LEAST_SIDE = 576, 3, 28  # pixels
_BEST_HEIGHT, _PROSE_HEIGHT, _GOOD_HEIGHTS = 22, 11, (15, 34)
_SQUARE = math.radians(4)  # lines that slope by less are followed one by one
_WHOLE_PAGE, _MOST_PIXELS = 700_000, 6_000_000  # of a view; past the first, only the writing is looked at
_MUCH = 0.7
_TALLEST = 75  # pixels of a view
_TELLING = 0.6  # a skew in radians, times the length of writing that shows it, in heights
_MOST_NEIGHBOURS = 300
_SURROUNDINGS = 7  # heights of the writing, to take in the blank cells of its table


class Survey(NamedTuple):
    """Lengths are in the page's pixels."""

    height: float
    skew: float
    """The angle at which lines or columns run, clockwise from level, within 45 degrees."""
    level: float
    """From 1 if the lines run at that angle to -1 if they run across it; 0 for lone digits."""
    prose: float
    """The share of the writing that is words."""
    writing: list[complex]
    """The corners of its regions."""
    detections: list[Detection]


def survey(page: Page) -> Survey | None:
    """None for blank paper."""
    longer, shorter = max(page.height, page.width), min(page.height, page.width)
    # A long, low picture is a line of writing, and a tiny one is enlarged.
    step = min(max(math.sqrt(longer * shorter * 4 / 3) / _FIRST_SIDE, 1), shorter / _LEAST_SIDE)
    step = max(step, math.sqrt(longer * shorter / _WHOLE_PAGE), 0.25)
    detections = [detect(page, view_of(page.corners, step))]
    while shorter / (coarser := detections[-1].view.step * _COARSER) > _LEAST_SIDE * 0.8:
        detections.append(detect(page, view_of(page.corners, coarser)))
    while not any(region.score > 0.8 for one in detections for region in one.regions) and step > 1.3:
        step = max(step / 2, 1)  # a fine pen on a large sheet
        detections.append(detect(page, view_of(page.corners, step)))
    found = [
        (region, one.view.step, _evidence(region, one.view.step))
        for one in detections
        for region in one.regions
    ]
    if not found:
        return None

    def support(height: float) -> float:
        return sum(weight for region, step, weight in found if 0.6 < region.height * step / height < 1.6)

    # The smallest size that much of the writing has: the detector sees larger writing better than smaller.
    sizes = {
        size: support(size)
        for size in {2 ** (round(3 * math.log2(region.height * step)) / 3) for region, step, _ in found}
    }
    smallest = min(size for size, weight in sizes.items() if weight >= _MUCH * max(sizes.values()))
    mode = max((size for size in sizes if size < 1.7 * smallest), key=sizes.__getitem__)
    kept = [entry for entry in found if 0.5 < entry[0].height * entry[1] / mode < 2]
    total = sum(weight for *_, weight in kept)
    height = math.exp(sum(weight * math.log(region.height * step) for region, step, weight in kept) / total)
    skew, level = _direction([(region, step) for region, step, _ in kept if region.score > 0.8], height)
    prose = sum(region.length * step * region.word for region, step, _ in kept) / sum(
        region.length * step for region, step, _ in kept
    )
    writing = [
        complex(x, y) * step
        for region, step, _ in found
        if region.score > 0.8 or region.height * step < 4 * height
        for x in (region.xs.min(), region.xs.max())
        for y in (region.ys.min(), region.ys.max())
    ]
    return Survey(height, skew, level, prose, writing, detections)


def with_exact_skew(page: Page, found: Survey) -> Survey:
    """Short numbers understate a steep skew, so measure again what is left of it."""
    if abs(found.skew) < 3 * _SQUARE:
        return found
    detection = detect_level(page, found, found.skew)
    rest, level = _direction(
        [(one, detection.view.step) for one in detection.regions if one.score > 0.8], found.height
    )
    return found._replace(skew=found.skew + rest, level=level)


def detect_level(page: Page, found: Survey, angle: float) -> Detection:
    """Detect with the writing level and at the best size, unless the survey has done just that."""
    if abs(angle - (quarters := round(angle / QUARTER)) * QUARTER) < _SQUARE:
        angle = quarters % 4 * QUARTER
    fitting = [
        one for one in found.detections if _GOOD_HEIGHTS[0] < found.height / one.view.step < _GOOD_HEIGHTS[1]
    ]
    if fitting and not angle:
        return _with_tall_writing(fitting[0], found)
    step = found.height / (_PROSE_HEIGHT if found.prose > 0.85 else _BEST_HEIGHT)
    corners = (
        corners_of(writing_area(page, found)) if page.grey.size > _WHOLE_PAGE * step**2 else page.corners
    )
    view = view_of(corners, step, angle)
    step *= max(math.sqrt(view.height * view.width / _MOST_PIXELS), 1)
    return _with_tall_writing(detect(page, view_of(corners, step, angle)), found)


def _with_tall_writing(detection: Detection, found: Survey) -> Detection:
    """Add what only a coarser level could see, unless it is lines of smaller writing seen from afar."""
    regions, view = detection.regions, detection.view
    for level in found.detections:
        for region in level.regions:
            if (
                region.score > 0.9
                and region.word < 0.5
                and (height := region.height * level.view.step / view.step) > _TALLEST
            ):
                points = ((region.xs + 1j * region.ys) * level.view.step - view.origin) / view.unit
                tall = region._replace(xs=points.real, ys=points.imag, height=height)
                box = tall.box
                within = [
                    abs(one.box.x - box.x) < box.width / 2 and abs(one.box.y - box.y) < height / 2
                    for one in regions
                ]
                if (
                    sum(one.box.width * one.height for one in compress(regions, within) if one.score > 0.95)
                    < 0.15 * box.width * height
                ):
                    regions = [
                        *(one for one, is_within in zip(regions, within, strict=True) if not is_within),
                        tall,
                    ]
    return detection._replace(regions=regions)


def writing_area(page: Page, found: Survey) -> Box:
    box, margin = bounds(found.writing), _SURROUNDINGS * found.height
    return Box(
        max(box.left - margin, 0),
        max(box.top - margin, 0),
        min(box.right + margin, page.width),
        min(box.bottom + margin, page.height),
    )


def _direction(regions: list[tuple[Region, float]], height: float) -> tuple[float, float]:
    """From the long cores and, as lone digits have no axis, from where each region's nearest neighbour is."""
    lengths = np.array([max(region.length * step / height - 1.3, 0) for region, step in regions])
    axes = np.array([region.axis for region, _ in regions])
    grid = complex(lengths @ axes**2)  # four times an angle is the same for lines and columns
    finest = min((step for _, step in regions), default=1)
    centres = np.array([region.centre for region, step in regions if step == finest][:_MOST_NEIGHBOURS])
    if len(centres) >= 6:
        offsets = centres[:, None] - centres + np.eye(len(centres)) * 1e9
        nearest = offsets[np.arange(len(centres)), np.abs(offsets).argmin(axis=1)]
        grid += 0.5 * np.exp(4j * np.angle(nearest)).sum()
    skew = cmath.phase(grid) / 4
    if abs(skew) * abs(grid) < _TELLING:
        skew = 0
    return skew, float((lengths @ axes * cmath.rect(1, -2 * skew)).real / (lengths.sum() + 1))


def _evidence(region: Region, step: float) -> float:
    """The length of writing, counted most where the detector sees best. Words count less than numbers."""
    sharpness = math.exp(-0.3 * math.log2(region.height / maps.USUAL_HEIGHT) ** 2)
    return region.length * step * region.score**6 * sharpness * (1.1 - region.word)
