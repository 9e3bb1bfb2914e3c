"""Put a picture's numbers and words into the cells of its tables."""

from typing import NamedTuple

from inkdigit.grammar.numbers import make_cell, public_box
from inkdigit.nn.arrays import Array, Box, enclose
from inkdigit.nn.layers import sigmoid
from inkdigit.picture import maps
from inkdigit.picture.grids import Entry, Place, find_grids
from inkdigit.picture.page import Page, View, bounds
from inkdigit.pipeline.orientation import Layout
from inkdigit.reading import Cell, Number, Table


class Line(NamedTuple):
    numbers: list[Number]
    words: list[Number]


def make_tables(page: Page, layout: Layout, lines: list[Line], height: float) -> list[Table]:
    """`height` is that of the writing, in the pixels of the layout's view."""
    view, numbers = layout.detection.view, [number for line in lines for number in line.numbers]
    entries = [
        Entry(_in_view(page, view, one), row, False) for row, line in enumerate(lines) for one in line.numbers
    ]
    entries += [
        Entry(_in_view(page, view, one), row, True) for row, line in enumerate(lines) for one in line.words
    ]

    def in_source(box: Box) -> list[float]:
        return public_box(page.in_source(view.corners(box)))

    def cell(place: Place) -> Cell:
        held = [index for index in place.entries if index < len(numbers)]
        trust = (
            0.5
            if place.is_doubtful
            else 1
            if place.entries
            else 1 - _faint_writing(layout.detection.maps, place.box)
        )
        return make_cell(
            numbers, held, in_source(place.box), has_words=held != place.entries, trust=trust * layout.trust
        )

    return [
        Table(
            box=in_source(enclose(place.box for row in grid for place in row)),
            rows=[list(map(cell, row)) for row in grid],
        )
        for grid in find_grids(entries, layout.rules, height)
    ]


def _in_view(page: Page, view: View, number: Number) -> Box:
    """From the middles of its symbols' sides, since on a turned page its own box is much too large."""
    sides = ((0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5))
    boxes = [symbol["box"] for symbol in number["symbols"]]
    points = [
        page.on_page(x + width * across, y + height * down)
        for x, y, width, height in boxes
        for across, down in sides
    ]
    return bounds([(point - view.origin) / view.unit for point in points])


def _faint_writing(found: Array, cell: Box) -> float:
    """The probability of writing in the middle of a cell in which none was read."""
    rows, columns = (
        slice(*(max(int((middle + side * size / 4) / maps.STRIDE) + (side > 0), 0) for side in (-1, 1)))
        for middle, size in ((cell.y, cell.height), (cell.x, cell.width))
    )
    return float(sigmoid(found[rows, columns, maps.CORE]).max(initial=0))
