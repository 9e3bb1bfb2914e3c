"""The rows and columns of a page's tables: from their rules, or from how the writing lines up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inkdigit.line.chains import Link, chain
from inkdigit.nn.arrays import Box, enclose
from inkdigit.picture.curves import Curve
from inkdigit.picture.rules import Rules

# In heights of the writing.
_REACH, _NARROWEST, _TABLES_APART = 0.55, 0.6, 4.5


class Entry(NamedTuple):
    """A number or a word."""

    box: Box
    line: int
    is_word: bool


class Place(NamedTuple):
    """A cell."""

    box: Box
    entries: list[int]
    is_doubtful: bool = False


Grid = list[list[Place]]


def find_grids(entries: Sequence[Entry], rules: Rules, height: float) -> list[Grid]:
    """Tables that hold a number, from the top."""
    grids, loose = [], set(range(len(entries)))
    for frame in _frames(rules, height):
        grid = _ruled(frame, entries, loose, height)
        held = {index for row in grid for place in row for index in place.entries}
        if len(grid) * len(grid[0]) > 1 and not all(entries[index].is_word for index in held):
            grids.append(grid)
            loose -= held
    grids += filter(None, (_unruled(block, entries) for block in _blocks(entries, loose, height)))
    return sorted(grids, key=lambda grid: (grid[0][0].box.top, grid[0][0].box.left))


def _frames(rules: Rules, height: float) -> Iterator[Rules]:
    """The sets of rules that are joined by crossings."""
    reach = _REACH * height

    def cross(across: Curve, down: Curve) -> bool:
        y = across(down(across.level))
        return bool(
            down.start - reach < y < down.end + reach and across.start - reach < down(y) < across.end + reach
        )

    frames: list[tuple[set[Curve], list[Curve]]] = []
    for down in rules.down:
        crossed = {across for across in rules.across if cross(across, down)}
        joined = [frame for frame in frames if frame[0] & crossed]
        frames = [frame for frame in frames if not frame[0] & crossed]
        frames.append(
            (
                crossed.union(*(frame[0] for frame in joined)),
                [down, *(one for frame in joined for one in frame[1])],
            )
        )
    for crossed, downs in frames:
        # The edge of the paper or of the desk may meet a few of a table's rules, but not most of them.
        across = sorted(crossed)
        for _ in range(2):
            across = [one for one in across if 2 * sum(cross(one, down) for down in downs) >= len(downs)]
            downs = [one for one in downs if 2 * sum(cross(level, one) for level in across) >= len(across)]
        if len(across) >= 2 and len(downs) >= 2:
            yield Rules(across, downs)


def _ruled(frame: Rules, entries: Sequence[Entry], loose: set[int], height: float) -> Grid:
    area = Box(
        *(
            float(np.median([getattr(rule, end) for rule in rules]))
            for end in ("start", "end")
            for rules in frame
        )
    )
    across, down = (
        _borders(frame.across, area.top, area.bottom, area.x, height),
        _borders(frame.down, area.left, area.right, area.y, height),
    )
    if len(across) < 2 or len(down) < 2:
        return [[]]
    held: dict[tuple[int, int], list[int]] = {}
    for index in sorted(loose):
        box = entries[index].box
        held.setdefault(
            (sum(rule(box.x) < box.y for rule in across) - 1, sum(rule(box.y) < box.x for rule in down) - 1),
            [],
        ).append(index)
    corners = [
        [(float(x := upright(level(upright.level))), float(level(x))) for upright in down] for level in across
    ]
    grid: Grid = []
    for row, (upper, lower) in enumerate(pairwise(corners)):
        boxes = [
            enclose(
                Box(*point, *point) for point in (*upper[column : column + 2], *lower[column : column + 2])
            )
            for column in range(len(down) - 1)
        ]
        cells = [held.get((row, column), []) for column in range(len(boxes))]
        lines = sorted(
            {entries[index].line for cell in cells for index in cell if not entries[index].is_word}
        )
        # Where most cells hold several lines, the rules between those rows were never drawn.
        if 2 * sum(
            len({entries[index].line for index in cell if not entries[index].is_word}) > 1 for cell in cells
        ) > len(cells):
            for line in lines:
                band = enclose(
                    entries[index].box for cell in cells for index in cell if entries[index].line == line
                )
                grid.append(
                    [
                        Place(
                            box._replace(top=band.top, bottom=band.bottom),
                            [index for index in cell if entries[index].line == line],
                        )
                        for box, cell in zip(boxes, cells, strict=True)
                    ]
                )
        else:
            grid.append([Place(box, cell) for box, cell in zip(boxes, cells, strict=True)])
    return _doubted(_trimmed(grid, across, down, frame), entries)


def _borders(rules: list[Curve], first: float, last: float, middle: float, height: float) -> list[Curve]:
    """The long rules in order, a double rule once; and an outer border where the crossing rules run on."""
    longest = max(rule.end - rule.start for rule in rules)
    borders: list[Curve] = []
    for rule in sorted(rules, key=lambda rule: rule.start - rule.end):
        at = (rule.start + rule.end) / 2
        if rule.end - rule.start > 0.3 * longest and all(
            abs(other(at) - rule.level) > _NARROWEST * height for other in borders
        ):
            borders.append(rule)
    borders.sort(key=lambda rule: rule(middle))
    head, tail = (
        borders[end]._replace(level=borders[end].level + edge - borders[end](middle))
        for end, edge in ((0, first), (-1, last))
    )
    return (
        [head] * bool(borders[0].level - head.level > height)
        + borders
        + [tail] * bool(tail.level - borders[-1].level > height)
    )


def _trimmed(grid: Grid, across: list[Curve], down: list[Curve], frame: Rules) -> Grid:
    """Without an outer row or column that has no rule of its own and holds nothing."""
    for borders, drawn in ((across, frame.across), (down, frame.down)):
        for end in (0, -1):
            if len(grid) > 1 and borders[end] not in drawn and not any(place.entries for place in grid[end]):
                grid = grid[1:] if end == 0 else grid[:-1]
        grid = [list(column) for column in zip(*grid, strict=True)]
    return grid


def _blocks(entries: Sequence[Entry], loose: set[int], height: float) -> list[list[list[int]]]:
    """The loose entries line by line, in blocks that wide gaps part."""
    lines: dict[int, list[int]] = {}
    for index in sorted(loose):
        lines.setdefault(entries[index].line, []).append(index)
    rows = [line for _, line in sorted(lines.items())]
    levels = [enclose(entries[index].box for index in row).y for row in rows]
    steps = sorted(after - before for before, after in pairwise(levels))
    blocks: list[list[list[int]]] = []
    for place, row in enumerate(rows):
        if not place or levels[place] - levels[place - 1] > max(
            _TABLES_APART * height, 2.6 * steps[len(steps) // 2]
        ):
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _unruled(rows: list[list[int]], entries: Sequence[Entry]) -> Grid | None:
    """Columns are chains of entries, as lines are. Of the lines of words alone, only a heading is kept."""
    has_number = [not all(entries[index].is_word for index in row) for row in rows]
    if sum(has_number) < 2:
        return None
    first = has_number.index(True)
    rows = [
        row for place, row in enumerate(rows) if has_number[place] or (place == first - 1 and len(row) > 1)
    ]
    members = [index for row in rows for index in row]
    boxes = [entries[index].box for index in members]
    columns = [
        [members[link] for link in column]
        for column in chain(
            [Link(box.top, box.bottom, box.x, box.x, box.width + box.height) for box in boxes]
        )
    ]
    if len(columns) < 2 or sum(len(column) > 1 for column in columns) < 2:
        return None
    spans = [enclose(entries[index].box for index in column) for column in columns]
    grid = []
    for row in rows:
        band = enclose(entries[index].box for index in row)
        cells = [[index for index in row if index in column] for column in map(set, columns)]
        grid.append(
            [
                Place(
                    enclose(entries[index].box for index in cell)
                    if cell
                    else span._replace(top=band.top, bottom=band.bottom),
                    cell,
                    bool(cell) and len(column) < min(2, len(rows) / 2),
                )
                for cell, span, column in zip(cells, spans, columns, strict=True)
            ]
        )
    return _doubted(grid, entries)


def _doubted(grid: Grid, entries: Sequence[Entry]) -> Grid:
    """Doubt a cell whose number sticks far out of it, since a border may be wrong there."""

    def sticks_out(place: Place) -> bool:
        boxes = [entries[index].box for index in place.entries if not entries[index].is_word]
        return any(
            max(
                place.box.left - box.left,
                box.right - place.box.right,
                place.box.top - box.top,
                box.bottom - place.box.bottom,
            )
            > 0.45 * box.height
            for box in boxes
        )

    return [
        [place._replace(is_doubtful=place.is_doubtful or sticks_out(place)) for place in row] for row in grid
    ]
