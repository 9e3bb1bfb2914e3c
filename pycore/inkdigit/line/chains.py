"""Chain pieces of writing into lines, for strokes and for a picture's regions alike."""

from collections.abc import Sequence
from typing import NamedTuple


class Link(NamedTuple):
    left: float
    right: float
    entry: float
    """The level of its middle at its left end."""
    exit: float
    height: float


_LEAST_OVERLAP = 0.25  # of the lower of two pieces
_MEMORY = 4  # how many of a line's last pieces say where it now is


def chain(links: Sequence[Link]) -> list[list[int]]:
    """The links of each line from left to right, and the lines from the top. They may slope and curve."""
    lines: list[list[int]] = []
    for index in sorted(range(len(links)), key=lambda index: links[index].left + links[index].right):
        link = links[index]
        fits = [_fit(links, line, link) for line in lines]
        if fits and max(fits) > _LEAST_OVERLAP:
            lines[fits.index(max(fits))].append(index)
        else:
            lines.append([index])
    return sorted(lines, key=lambda line: sum(links[index].entry for index in line[:2]) / len(line[:2]))


def _fit(links: Sequence[Link], line: list[int], link: Link) -> float:
    """How far a link overlaps, up and down, the tallest of a line's last pieces that are near it."""
    best, last = -1.0, links[line[-1]]
    if abs(last.exit - link.entry) > 2 * (last.height + link.height):
        return best
    for index in line[-_MEMORY:]:
        other = links[index]
        if other.right >= last.left - 1.5 * other.height:
            overlap = min(other.exit + other.height / 2, link.entry + link.height / 2) - max(
                other.exit - other.height / 2, link.entry - link.height / 2
            )
            lower, taller = sorted((other.height, link.height))
            best = max(best, overlap / lower * (0.8 + 0.2 * lower / taller))
    return best
