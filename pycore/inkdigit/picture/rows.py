"""Lines of writing in a picture: how they slope, and which patches belong to each."""

import numpy as np

from inkdigit.lattice.layout import Layout
from inkdigit.lattice.lines import find_lines
from inkdigit.nn.arrays import Box
from inkdigit.picture.patches import Patch
from inkdigit.pieces import enclose

_SLOPES = sorted(np.linspace(-0.2, 0.2, 41).tolist(), key=abs)
# In heights of the writing: the least and the most that a digit measures, and the least for two on end.
SHORTEST, TALLEST, TWO_LINES = 0.6, 1.4, 1.6


def part_rows(patches: list[Patch], height: float) -> list[Patch]:
    """Cut across each patch that reaches from one line of writing into the next."""
    digits = [patch for patch in patches if SHORTEST * height < patch.height < TALLEST * height]
    middles = np.array([patch.top + patch.height / 2 for patch in digits])

    def spans_lines(patch: Patch) -> bool:
        levels = (middles - patch.top) / height
        return bool(
            (abs(levels - 0.5) < 0.3).any() and ((levels > 1.25) & (levels < patch.height / height)).any()
        )

    parted = []
    for patch in patches:
        while patch.height > TWO_LINES * height and spans_lines(patch):
            first, last = int(0.85 * height), int(min(1.2 * height, patch.height - SHORTEST * height))
            thinnest = first + int(patch.ink[first : last + 1].sum(1).argmin())
            is_above = np.arange(patch.height)[:, None] < thinnest
            parted.append(patch.part(is_above))
            patch = patch.part(~is_above)
        parted.append(patch)
    return parted


def find_slope(patches: list[Patch], height: float) -> float:
    """The slope along which the middles of the digits best line up."""
    digits = np.array([patch.box for patch in patches if patch.height > SHORTEST * height])
    if len(digits) < 5:
        return 0.0
    xs, ys = (digits[:, :2] + digits[:, 2:]).T * (4 / height)  # middles, in eighths of the height
    levels = ys - np.array(_SLOPES)[:, None] * xs
    profiles = [np.convolve(np.bincount(row), [1, 2, 3, 2, 1]) for row in (levels - levels.min()).astype(int)]
    sharpness = np.array([profile @ profile for profile in profiles])
    # Of the slopes that do about equally well, the gentlest: writing wanders by itself.
    return float(_SLOPES[int(np.argmax(sharpness > 0.97 * sharpness.max()))])


def find_rows(patches: list[Patch], slope: float, *, flat_symbols: bool) -> list[list[Patch]]:
    """The patches of each line, from the top."""
    boxes = [patch.path_box(slope) for patch in patches]
    lines = find_lines(boxes, flat_symbols=flat_symbols)
    # Beside a large heading, ordinary writing is small enough to have been passed over as specks.
    rest = sorted(set(range(len(boxes))).difference(*lines))
    for line in find_lines([boxes[piece] for piece in rest], flat_symbols=flat_symbols):
        if any(_could_be_digit(patches[rest[piece]]) for piece in line):
            lines.append([rest[piece] for piece in line])
    lines.sort(key=lambda line: sum([boxes[piece][1] + boxes[piece][3] for piece in line]) / len(line))
    if len(lines) > 1 and not flat_symbols:
        lines = _gather_strays(lines, patches, boxes)
    return [[patches[piece] for piece in line] for line in lines]


def _could_be_digit(patch: Patch) -> bool:
    return bool(min(patch.height, 2 * patch.width) > 12 and patch.ink.mean() < 0.45)


def _gather_strays(lines: list[list[int]], patches: list[Patch], boxes: list[Box]) -> list[list[int]]:
    """A comma, a bar or a fragment can seem a line of its own: give it to the line that it hangs on."""
    spans = [enclose([boxes[piece] for piece in line]) for line in lines]
    heights = [Layout(line, boxes).height for line in lines]
    for index, (line, (left, top, right, bottom)) in enumerate(zip(lines, spans, strict=True)):
        members, width = [patches[piece] for piece in line], right - left
        is_dashes = all(
            patch.width > 3 * patch.height and patch.length < 1.8 * patch.width for patch in members
        )
        is_bar = is_dashes or _is_one_stroke_across(members, width, bottom - top)
        for other in (index - 1, index + 1):
            if (
                0 <= other < len(lines)
                and lines[other]
                and (is_bar or heights[index] < 0.55 * heights[other])
            ):
                span, height = spans[other], heights[other]
                gap = max(span[0] - right, left - span[2], span[1] - bottom, top - span[3])
                if gap < (0.6 * min(max(width, height), 2 * height) if is_bar else 0.15 * height):
                    lines[other] += line
                    line.clear()
        if is_dashes:
            line.clear()
    return [line for line in lines if line]


def _is_one_stroke_across(line: list[Patch], width: float, height: float) -> bool:
    """Whether a line is no more than a bar, level or not, whole or broken."""
    return (
        max([patch.width for patch in line]) > 2 * height
        and sum([patch.length for patch in line]) < 1.6 * width
    )
