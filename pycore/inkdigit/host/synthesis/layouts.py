"""Where writing and rules lie on a level page: as notes, a paragraph or a table."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkdigit.host.synthesis import hand
from inkdigit.host.synthesis.marks import Mark
from inkdigit.host.synthesis.sampling import pick, weighted
from inkdigit.nn.arrays import Array, Box


class Item(NamedTuple):
    """A number or a word, centred on the origin and one unit high."""

    marks: list[Mark]
    width: float
    is_word: bool


class Placed(NamedTuple):
    item: Item
    x: float
    y: float
    height: float


class Layout(NamedTuple):
    items: list[Placed]
    across: list[Array]
    down: list[Array]
    """The paths of a table's rules."""


Supply = Callable[[str], Item]
"""Gives an item of a kind: "digit", "short", "number" or "word"."""


def notes(supply: Supply, area: Box, height: float, rng: Generator) -> Layout:
    """Lines of numbers and words, sparse or crowded."""
    words, kind = pick([0, 0, 0, 0.25, 0.6, 0.97], rng), pick(["number", "number", "short", "digit"], rng)
    pitch, space = weighted(rng, {rng.uniform(1.05, 1.6): 3, rng.uniform(1.6, 4): 3}), rng.lognormal(0.3, 0.7)
    items, y = [], area.top + rng.uniform(0.3, pitch) * height
    while y < area.bottom:
        x = area.left + rng.uniform(0, 2) * height
        while x < area.right:
            item = supply("word" if rng.random() < words else kind)
            size = height * rng.lognormal(0, 0.1 if pitch < 1.6 else 0.2)
            items.append(Placed(item, x + item.width * size / 2, y + rng.normal(0, 0.06) * height, size))
            x += (
                item.width + (rng.uniform(0.35, 0.8) if words > 0.5 else 0.8 + space * rng.uniform(0.5, 1.5))
            ) * size
        y += pitch * height * rng.uniform(0.95, 1.15)
    return Layout(items, [], [])


def lone(supply: Supply, area: Box, height: float, rng: Generator) -> Layout:
    item = supply(pick(["digit", "short", "number", "number", "number", "word"], rng))
    x, y = area.x + rng.normal(0, 0.15) * area.width, area.y + rng.normal(0, 0.15) * area.height
    return Layout([Placed(item, x, y, height)], [], [])


def table(supply: Supply, area: Box, height: float, rng: Generator) -> Layout:
    """A grid with blanks, and perhaps headings and names. Its rules may be drawn by hand, or left out."""
    kind, blanks = pick(["digit", "short", "short", "number"], rng), pick([0, 0.1, 0.3, 0.6], rng)
    pitch = height * weighted(rng, {rng.uniform(1.15, 1.6): 1, rng.uniform(1.5, 2.6): 2})
    ys = np.arange(area.top, area.bottom + pitch / 2, pitch)
    usual = (
        pitch * rng.uniform(0.6, 1.15)
        if kind == "digit"
        else height * 1.5 * (3.3 if kind == "short" else 5) ** rng.random()
    )
    widths = usual * rng.lognormal(0, 0.2 * (kind != "digit"), int(area.width / usual) + 1)
    is_tight = rng.random() < 0.35
    xs = area.left + np.concatenate([[0], widths.cumsum()])
    has_headings, has_names = rng.random(2) < (0.35, 0.25 * (kind != "digit"))
    items = []
    for row, top in enumerate(ys[:-1]):
        for column, (left, width) in enumerate(zip(xs, widths, strict=False)):
            is_word = (has_headings and row == 0) or (has_names and column == 0)
            choices = [supply("word" if is_word else kind) for _ in range(5)]
            fitting = [one for one in choices if one.width * height < 1.1 * width] or [supply("digit")]
            item = max(fitting, key=lambda one: one.width) if is_tight else fitting[0]
            size = min(height * rng.lognormal(0, 0.12), 0.97 * width / item.width, 0.97 * pitch)
            if rng.random() >= blanks:
                x = left + width / 2 + (width - item.width * size) * rng.triangular(-0.52, 0, 0.5)
                items.append(
                    Placed(item, x, top + pitch / 2 + (pitch - size) * rng.triangular(-0.45, 0, 0.65), size)
                )
    wobble = height * rng.uniform(0.02, 0.1) if rng.random() < 0.3 else 0
    across = [_rule((xs[0], y), (xs[-1], y), wobble, rng) for y in ys]
    down = [_rule((x, ys[0]), (x, ys[-1]), wobble, rng) for x in xs]
    ruled = weighted(rng, {"both": 7.5, "across": 0.8, "down": 0.8, "neither": 0.5})
    return Layout(items, across * (ruled in ("both", "across")), down * (ruled in ("both", "down")))


def _rule(start: tuple[float, float], end: tuple[float, float], wobble: float, rng: Generator) -> Array:
    return hand.curve(np.linspace(start, end, 5) + rng.normal(0, wobble, (5, 2)))
