"""Lines of writing in a picture: how they slope, and which patches belong to each."""

import numpy as np

from inkdigit.arrays import Array, Box
from inkdigit.lattice.layout import Layout
from inkdigit.lattice.lines import find_lines
from inkdigit.picture.patches import Patch
from inkdigit.pieces import enclose

_SLOPES = sorted(np.linspace(-0.2, 0.2, 41).tolist(), key=abs)


def find_slope(boxes: Array, height: float) -> float:
    """The slope along which the middles of digits (rows of left, top, right, bottom) best line up."""
    digits = boxes[boxes[:, 3] - boxes[:, 1] > 0.6 * height]
    if len(digits) < 5:
        return 0.0
    xs, ys = (digits[:, :2] + digits[:, 2:]).T * (4 / height)
    levels = ys - np.array(_SLOPES)[:, None] * xs
    sharpness = []
    for level in (levels - levels.min()).astype(np.intp):
        profile = np.convolve(np.bincount(level), [1, 2, 3, 2, 1])
        sharpness.append(float(profile @ profile))
    # Of the slopes that do about equally well, the gentlest: writing wanders by itself.
    return float(_SLOPES[int(np.argmax(np.array(sharpness) > 0.97 * max(sharpness)))])


def find_rows(patches: list[Patch], boxes: list[Box], *, flat_symbols: bool) -> list[list[int]]:
    """The patches of each line, from the top. `boxes` are theirs, on the page turned level."""
    lines = find_lines(boxes, flat_symbols=flat_symbols)
    # Beside a large heading, ordinary writing is small enough to have been passed over as specks.
    rest = sorted(set(range(len(boxes))).difference(*lines))
    for line in find_lines([boxes[piece] for piece in rest], flat_symbols=flat_symbols):
        small = [patches[rest[piece]] for piece in line]
        if any(min(patch.height, 2 * patch.width) > 12 and patch.ink.mean() < 0.45 for patch in small):
            lines.append([rest[piece] for piece in line])
    lines.sort(key=lambda line: sum([boxes[piece][1] + boxes[piece][3] for piece in line]) / len(line))
    return lines if flat_symbols or len(lines) < 2 else _gather_strays(lines, patches, boxes)


def _gather_strays(lines: list[list[int]], patches: list[Patch], boxes: list[Box]) -> list[list[int]]:
    """A comma, a bar or a fragment can seem a line of its own: give it to the line that it hangs on."""
    spans = [enclose([boxes[piece] for piece in line]) for line in lines]
    heights = [Layout(line, boxes).height for line in lines]
    for index, (line, (left, top, right, bottom)) in enumerate(zip(lines, spans, strict=True)):
        is_bar = _is_bar([patches[piece] for piece in line], right - left, bottom - top)
        for other in (index - 1, index + 1):
            if (
                0 <= other < len(lines)
                and lines[other]
                and (is_bar or heights[index] < 0.55 * heights[other])
            ):
                span, height = spans[other], heights[other]
                gap = max(span[0] - right, left - span[2], span[1] - bottom, top - span[3])
                if gap < (0.6 * min(max(right - left, height), 2 * height) if is_bar else 0.15 * height):
                    lines[other] += line
                    line.clear()
        if all(patches[piece].width > 3 * patches[piece].height for piece in line):
            line.clear()
    return [line for line in lines if line]


def _is_bar(line: list[Patch], width: float, height: float) -> bool:
    """Whether a line is no more than one stroke across, level or not, whole or broken."""
    length = sum([float(patch.ink.sum()) / max(patch.pen, 1) for patch in line])
    is_flat = all(patch.width > 3 * patch.height for patch in line)
    return is_flat or (
        width > 2 * height and length < 1.6 * width and max(patch.width for patch in line) > 2 * height
    )
