"""Samples for the detector: pieces of photographed pages, and small pictures of one cell."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import skimage.data
from numpy.random import Generator

from inkdigit.host.synthesis import camera, hand, layouts, lines, texts
from inkdigit.host.synthesis.cells import Cell, logbook_cells, roman_cells
from inkdigit.host.synthesis.layouts import Item, Layout, Placed
from inkdigit.host.synthesis.marks import extent, pictured_mark, turning
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.host.synthesis.stock import Stock
from inkdigit.host.synthesis.writer import Writer
from inkdigit.nn.arrays import Array, Box
from inkdigit.picture import maps

SIDE = 256
LEVELS = 24
"""A sample's arrays are int8, in this many steps to one."""
UNKNOWN = -1
"""In a map of log odds: either answer will do."""

_BACKGROUNDS = ("astronaut", "brick", "camera", "chelsea", "coffee", "grass", "gravel", "moon", "rocket")
_TALLEST, _UNSEEN = 85, 125  # taller writing need not be found, and then must not be: a coarser look finds it
_SMALLEST = 3.5
_ITEMS = 16_000


class Page(NamedTuple):
    image: Array
    maps: Array


class PageSynthesiser:
    def __init__(self, folder: Path, fonts: Path | None, seed: int) -> None:
        stock, rng = Stock(folder, fonts), np.random.default_rng(seed)
        self._logbook, self._roman = logbook_cells(folder), roman_cells(folder, 160)
        self._items: dict[tuple[bool, str], list[Item]] = {}
        for _ in range(_ITEMS):
            source = weighted(rng, {"pen": 6, "scan": 1.5, "print": 2.5})
            kind = weighted(rng, {"digit": 2, "short": 2, "number": 4, "word": 2})
            self._items.setdefault((source == "print", kind), []).append(
                _written(kind, Writer(stock, rng, source))
            )
        self._items[False, "short"] += [_lifted(cell) for cell in self._logbook[::3]]
        photos = [getattr(skimage.data, name)() for name in _BACKGROUNDS]
        self._backgrounds = [
            photo.reshape(*photo.shape[:2], -1).mean(axis=2, dtype=np.float32) for photo in photos
        ]

    def __call__(self, rng: Generator) -> Page:
        image = np.zeros((SIDE, SIDE, 1), np.float32)
        truth = np.zeros((SIDE // maps.STRIDE, SIDE // maps.STRIDE, maps.COUNT), np.float32)
        height, width = weighted(
            rng, {(SIDE, SIDE): 7.2, (SIDE // 2, SIDE // 2): 1.5, (SIDE // 4, SIDE // 2): 1.3}
        )
        for top in range(0, SIDE, height):
            for left in range(0, SIDE, width):
                grey, wanted = self._page(rng) if height == SIDE else self._small(height, width, rng)
                seen = maps.detector_input(grey)
                image[top : top + len(seen), left : left + seen.shape[1]] = seen
                truth[top // maps.STRIDE :, left // maps.STRIDE :][: len(wanted), : wanted.shape[1]] = wanted
        if rng.random() < 0.15:  # in negative
            image, truth[..., maps.LIGHT] = -image, 1 - truth[..., maps.LIGHT]
        return Page(*(np.rint(array * LEVELS).clip(-127, 127).astype(np.int8) for array in (image, truth)))

    def _supply(self, rng: Generator) -> layouts.Supply:
        printed = {"word": pick([0, 0.9, 1], rng), "": pick([0, 0, 0, 0, 0.4, 1], rng)}
        return lambda kind: pick(self._items[rng.random() < printed.get(kind, printed[""]), kind], rng)

    def _page(self, rng: Generator) -> tuple[Array, Array]:
        if rng.random() < 0.1:
            return _scaled(pick(self._roman, rng), SIDE, SIDE, rng, 2 ** rng.uniform(4.3, 8))
        octaves = weighted(
            rng,
            {
                rng.normal(0, 0.35): 5,
                rng.uniform(-1.6, 0): 2,
                rng.uniform(0, 2.1): 2.3,
                rng.uniform(-2.3, -1.6): 0.5,
                rng.uniform(2.7, 4.3): 0.5,
            },
        )
        height = maps.USUAL_HEIGHT * 2**octaves
        way = weighted(rng, {layouts.notes: 4.5, layouts.table: 4.5 * (height < 50), layouts.lone: 2})
        reach = np.minimum(rng.uniform(0.15, 0.9, 4) * SIDE, 11 * height)
        area = Box(-reach[0], -reach[1], reach[2], reach[3])
        if way is layouts.table and rng.random() < 0.15:  # a single row of boxes
            area = area._replace(top=-0.7 * height, bottom=0.7 * height)
        layout = way(self._supply(rng), area, height, rng)
        if rng.random() < 0.05:
            layout = layout._replace(items=[])
        angle = weighted(
            rng,
            {
                rng.normal(0, 0.04): 6,
                rng.normal(0, 0.25): 1.5,
                rng.uniform(-np.pi, np.pi): 1,
                pick([-1, 1, 2], rng) * np.pi / 2 + rng.normal(0, 0.08): 1.5,
            },
        )
        grey, truth = _photographed(layout, (SIDE, SIDE), height, angle, rng)
        if rng.random() < 0.35:
            grey, truth = self._on_a_desk(grey, truth, area, angle, rng)
        if rng.random() < 0.3:
            rows, columns = maps.STRIDE * rng.integers(24, SIDE // maps.STRIDE + 1, 2)
            grey, truth = grey[:rows, :columns], truth[: rows // maps.STRIDE, : columns // maps.STRIDE]
        return camera.spoil(grey, rng, min(height / 16, 2)), truth

    def _small(self, most_height: int, most_width: int, rng: Generator) -> tuple[Array, Array]:
        """A picture that is cropped to one cell."""
        if rng.random() < 0.3:
            return self._thumbnail(most_height, most_width, rng)
        if rng.random() < 0.45:
            return _scaled(
                pick(self._logbook if rng.random() < 0.6 else self._roman, rng), most_height, most_width, rng
            )
        item = self._supply(rng)(pick(["digit", "digit", "short", "number"], rng))
        height = min(
            maps.USUAL_HEIGHT * rng.lognormal(0.2, 0.4), most_height * 0.9, most_width * 0.95 / item.width
        )
        spare = rng.uniform(0, pick([0.4, 1.5], rng), 2) + np.array((0, 0.3 * (item.width < 0.5)))
        size = np.minimum((np.array([1, item.width]) + spare) * height + 4, (most_height, most_width))
        rows, columns = (size // maps.STRIDE * maps.STRIDE).astype(int).clip(12).tolist()
        x, y = rng.uniform(-0.4, 0.4, 2) * (columns - item.width * height, rows - height)
        edges = [
            (side * (columns / 2 - rng.uniform(-1, 4)), side * (rows / 2 - rng.uniform(-1, 4)))
            for side in (-1, 1)
        ]
        across = [
            np.array([[-columns, level], [columns, level + rng.normal(0, 1.5)]])
            for _, level in edges
            if rng.random() < 0.5
        ]
        down = [
            np.array([[side, -rows], [side + rng.normal(0, 1.5), rows]])
            for side, _ in edges
            if rng.random() < 0.5
        ]
        if spare[0] < 0.3:  # or a rule would look just like a 1
            down = []
        layout = Layout([Placed(item, x, y, height)] * (rng.random() < 0.75), across, down)
        grey, truth = _photographed(layout, (rows, columns), height, rng.normal(0, 0.02), rng)
        return camera.spoil(grey, rng, height / 16), truth

    def _thumbnail(self, most_height: int, most_width: int, rng: Generator) -> tuple[Array, Array]:
        """A whole picture as the coarse levels of the pyramid see it. Its lines must not be taken for one."""
        rows, columns = (
            maps.STRIDE * int(rng.integers(7, side // maps.STRIDE + 1)) for side in (most_height, most_width)
        )
        height = 2 ** rng.uniform(0.3, np.log2(rows / 2.5))
        across, down = np.minimum(np.array([columns, rows]) * rng.uniform(0.25, 0.5, 2), 9 * height)
        way = pick([layouts.notes, layouts.notes, layouts.table], rng)
        layout = way(self._supply(rng), Box(-across, -down, across, down), height, rng)
        grey, truth = _photographed(layout, (rows, columns), height, rng.normal(0, 0.05), rng)
        return camera.spoil(grey, rng, 0.5), truth

    def _on_a_desk(
        self, grey: Array, truth: Array, area: Box, angle: float, rng: Generator
    ) -> tuple[Array, Array]:
        left, top, right, bottom = np.array(area) + np.array([-1, -1, 1, 1]) * rng.uniform(3, 70, 4)
        corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]]) + rng.normal(
            0, 4, (4, 2)
        )
        paper = np.zeros(grey.shape, np.uint8)
        cv2.fillConvexPoly(paper, (corners @ turning(angle) + SIDE / 2).astype(np.int32), (255,), cv2.LINE_AA)
        photo = np.rot90(pick(self._backgrounds, rng), int(rng.integers(4)))
        rows, columns = (int(side * rng.uniform(0.08, 1)) for side in photo.shape)
        part = photo[rng.integers(len(photo) - rows + 1) :, rng.integers(photo.shape[1] - columns + 1) :][
            :rows, :columns
        ]
        desk = cv2.resize(part, grey.shape[::-1]) * pick([0.05, 0.3, 0.6, 1], rng)
        desk = desk + rng.uniform(0, 255 - float(desk.max()))
        cover = paper * np.float32(1 / 255)
        return grey * cover + desk * (1 - cover), truth * (
            paper[2 :: maps.STRIDE, 2 :: maps.STRIDE, None] > 127
        )


def _written(kind: str, writer: Writer) -> Item:
    rng = writer.rng
    if kind in ("digit", "short"):
        marks = writer.line(texts.digits(rng, 1 if kind == "digit" else pick([2, 2, 3], rng)))
    else:
        numbers = {
            name: share for name, share in lines.KINDS.items() if name not in ("word", "doodle", "icon")
        }
        marks = lines.write(
            weighted(rng, {"word": 9, "doodle": 1} if kind == "word" else numbers | {"arithmetic": 14}),
            writer,
        )
    box = extent([mark for mark in marks if mark.label])
    scale = 1 / max(box.height, min(box.width / 2, 0.7))
    return Item(
        [mark.moved(scale, -box.x * scale, -box.y * scale) for mark in marks],
        max(box.width * scale, 0.05),
        kind == "word",
    )


def _lifted(cell: Cell) -> Item:
    """The writing of a real cell, without its paper."""
    left, top, right, bottom = map(int, cell.box)
    ink = np.median(cell.grey) - cell.grey[top:bottom, left:right]
    mark = pictured_mark("cell", (255 * (ink / max(ink.max(), 1)).clip(0, 1)).astype(np.uint8))
    return Item([mark.moved(1, -mark.box.x, -0.5)], mark.box.width, False)


def _scaled(
    cell: Cell, most_height: int, most_width: int, rng: Generator, height: float = maps.USUAL_HEIGHT
) -> tuple[Array, Array]:
    scales = height * rng.lognormal(0.1, 0.35) / cell.box.height * np.array([1, rng.lognormal(0, 0.12)])
    size = cell.grey.shape * scales * min(1, *((most_height, most_width) / (cell.grey.shape * scales)))
    rows, columns = (size // maps.STRIDE * maps.STRIDE).astype(int).clip(8).tolist()
    down, across = rows / len(cell.grey), columns / cell.grey.shape[1]
    truth = np.zeros((rows // maps.STRIDE, columns // maps.STRIDE, maps.COUNT), np.float32)
    truth[..., [maps.ACROSS, maps.DOWN]] = UNKNOWN
    _mark_core(
        truth,
        np.array([cell.box.x * across, cell.box.y * down]),
        cell.box.width * across,
        cell.box.height * down,
        0,
        False,
    )
    return cv2.resize(
        cell.grey, (columns, rows), interpolation=cv2.INTER_AREA if down < 1 else cv2.INTER_LINEAR
    ), truth


def _photographed(
    layout: Layout, shape: tuple[int, int], height: float, angle: float, rng: Generator
) -> tuple[Array, Array]:
    """The grey levels and the maps of a layout whose origin is at the middle of the picture."""
    truth = np.zeros((shape[0] // maps.STRIDE, shape[1] // maps.STRIDE, maps.COUNT), np.float32)
    turn, middle = turning(angle), np.array(shape[::-1]) / 2
    sheet, faint = camera.canvas(*shape), camera.canvas(*shape)
    pen, slope = float(np.clip(height * rng.lognormal(-2.75, 0.55), 0.3, height / 5)), rng.uniform(0, 0.04)
    for item, x, y, size in layout.items:
        centre, lean = np.array([x, y]) @ turn + middle, angle + rng.normal(0, slope)
        if (np.abs(centre - middle) < middle + size * (item.width + 1) / 2).all():
            matrix = turning(lean) * size
            marks = [
                mark._replace(strokes=[stroke @ matrix + centre for stroke in mark.strokes])
                for mark in item.marks
            ]
            camera.paint(sheet, marks, pen, rng, rng.uniform(0.55, 1))
            _mark_core(truth, centre, item.width * size, size, lean, item.is_word)
    ink = camera.developed(sheet)
    ink /= max(float(ink.max()), 0.4)
    if rng.random() < 0.5:
        ink *= (1 + camera.cloud(shape, rng.uniform(3, 30), rng) * rng.uniform(0.05, 0.25)).clip(0.25, 1.2)
    if rng.random() < 0.12:  # writing on the back of the page shows through
        ink = np.maximum(
            ink, cv2.blur(np.roll(ink[:, ::-1], rng.integers(8, 60), 0), (3, 3)) * rng.uniform(0.03, 0.13)
        )

    rule_pen, rule_level = float(np.clip(height * rng.lognormal(-2.9, 0.5), 0.4, 4)), rng.uniform(0.3, 1)
    for channel, paths in ((maps.ACROSS, layout.across), (maps.DOWN, layout.down)):
        turned, lined = [path @ turn + middle for path in paths], np.zeros(truth.shape[:2], np.uint8)
        for path in turned:
            camera.trace(faint, [path], rule_pen * pick([1, 1, 1, 1, 2.2], rng), rule_level)
        cv2.polylines(
            lined,
            [(path * 16 / maps.STRIDE - 8).astype(np.int32) for path in turned],
            False,
            (255,),
            1,
            cv2.LINE_AA,
            4,
        )
        is_level = abs(np.sin(angle)) < 0.35
        truth[..., channel] = np.minimum(lined / 170, 1) if is_level else UNKNOWN
    _stationery(faint, truth, layout, height, turn, rng)
    ink = np.maximum(ink, camera.developed(faint) * (rng.uniform(1, 2.5) if rng.random() < 0.2 else 1))
    if rng.random() < 0.12:
        ink = np.maximum(ink, camera.pattern(shape, rng) * rng.uniform(0.05, 0.35))
    if rng.random() < 0.07:  # a speckled scan
        specks = rng.random(shape) < rng.uniform(0.001, 0.04)
        ink = np.maximum(
            ink,
            cv2.blur(specks * rng.uniform(0.3, 2), pick([(1, 1), (2, 2), (3, 3)], rng)).astype(np.float32),
        )
    if rng.random() < 0.06:
        ink = camera.binarised(ink, rng)
    grey = rng.uniform(110, 255) * (1 - np.minimum(ink * np.clip(rng.lognormal(-0.8, 0.7), 0.12, 1), 1))
    if layout.items and rng.random() < 0.06:  # light writing on a dark panel
        item, x, y, size = pick(layout.items, rng)
        centre, reach = (
            np.array([x, y]) @ turn + middle,
            size * (np.array([item.width, 1]) / 2 + rng.uniform(0.3, 1.5, 2)),
        )
        (left, top), (right, bottom) = (
            np.maximum((centre + side * reach) // maps.STRIDE, 0).astype(int) for side in (-1, 1)
        )
        panel = grey[top * maps.STRIDE : bottom * maps.STRIDE, left * maps.STRIDE : right * maps.STRIDE]
        panel[:] = grey.max() - panel + rng.uniform(0, 50)
        truth[top:bottom, left:right, maps.LIGHT] = 1
    if rng.random() < 0.5:
        grey *= camera.shadow(shape, rng.uniform(60, 250), rng)
    if rng.random() < 0.3:
        grey *= 1 + camera.cloud(shape, rng.lognormal(1.3, 0.9) + 1, rng) * rng.uniform(0.003, 0.025)
    if rng.random() < 0.15:  # the grain of the paper, lit from the side
        grey *= 1 + camera.cloud(shape, rng.uniform(1, 3.5), rng) * rng.uniform(0.01, 0.045)
    return grey.astype(np.float32), truth


def _stationery(
    sheet: Array, truth: Array, layout: Layout, height: float, turn: Array, rng: Generator
) -> None:
    """What else paper has on it: lines or squares, creases, holes, specks and coloured panels."""
    middle = np.array(sheet.shape[::-1]) / 2 / camera.FINE
    kind = weighted(rng, {"": 6, "lined": 2, "squared": 1.2}) if not layout.across else ""
    if kind:
        pitch = max(
            height * rng.uniform(0.5, 1.5) if kind == "squared" else height * rng.uniform(0.7, 2.4), 4
        )
        paths = [
            np.array([[-SIDE, y], [SIDE, y]]) for y in np.arange(-SIDE + rng.uniform(0, pitch), SIDE, pitch)
        ]
        paths += [path[:, ::-1] for path in paths] if kind == "squared" else []
        camera.trace(
            sheet, [path @ turn + middle for path in paths], rng.uniform(0.4, 1.3), rng.uniform(0.1, 0.55)
        )
        truth[..., maps.ACROSS] = UNKNOWN if kind == "lined" else 0
    for _ in range(pick([0, 0, 1, 2, 5], rng)):
        place = rng.uniform(0, 2, 2) * middle
        clutter = weighted(rng, {"speck": 5, "crease": 1.5, "hole": 1.3, "panel": 0.7})
        if clutter == "speck":
            camera.trace(
                sheet,
                [place + rng.normal(0, height * 0.03, (2, 2))],
                rng.uniform(0.5, 2.5),
                rng.uniform(0.2, 1),
            )
        elif clutter == "crease":
            path = place + np.linspace(-1, 1, 4)[:, None] * rng.normal(0, 200, 2) + rng.normal(0, 5, (4, 2))
            camera.trace(sheet, [hand.curve(path)], rng.uniform(0.5, 3), rng.uniform(0.05, 0.3))
        elif not truth[..., maps.CORE].any() or rng.random() < 0.5:
            reach = np.array([rng.uniform(0, 60), rng.normal(0, 20)]) * (clutter == "panel")
            camera.trace(
                sheet,
                [np.array([place, place + reach])],
                rng.uniform(5, 34),
                rng.uniform(0.1, 0.5 if reach.any() else 1),
            )


def _mark_core(truth: Array, centre: Array, width: float, height: float, angle: float, is_word: bool) -> None:
    if not _SMALLEST < height < _UNSEEN:
        return
    reach = np.maximum([width / 2 - maps.TRIM * height, 0.2 * height], [max(0.15 * height, 2.6), 2.3])
    left, top = np.maximum((centre - reach.sum()) // maps.STRIDE, 0).astype(int)
    right, bottom = np.maximum((centre + reach.sum()) // maps.STRIDE + 1, 0).astype(int)
    window = truth[top:bottom, left:right]
    cells = np.indices(window.shape[:2])[::-1].transpose(1, 2, 0) + np.array((left + 0.5, top + 0.5))
    inside = (np.abs((cells * maps.STRIDE - centre) @ turning(-angle)) <= reach).all(axis=2)
    window[inside, : maps.ACROSS] = 1 if height < _TALLEST else UNKNOWN, is_word, 0
    window[inside, maps.LOG_HEIGHT] = np.log2(height / maps.USUAL_HEIGHT)
