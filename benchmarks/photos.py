"""Whole pictures: a photo beside PP-OCRv6, a page of words, a table, and a stack of pages."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import inkdigit
from in_browser import app, peak_memory
from on_host import READ, median_time, process
from peer import Peer
from stage import Stage, timed
from table import at_most, heading, mb, ms, row

STACK = 100
PHOTO = "A photo of 100 digits"


def beside_peer(stage: Stage) -> None:
    photo, peer = stage.inputs.pictures["1 megapixel"], Peer()
    heading("A photo of 100 digits", "Where", "inkdigit", "PP-OCRv6 small", "Ratio")
    tensors = peer.export(photo, stage.folder / "peers")
    with stage.browser() as page:
        page.goto(stage.url)
        ours, theirs = timed(page, "photoBesidePeer", photo.name, tensors, stage.runs)
    row("Chromium; the peer's two bare networks", ms(ours), ms(theirs), at_most(ours / theirs, 0.33))

    ways: list[Callable[[], object]] = [partial(inkdigit.read, photo), partial(peer.read_page, photo)]
    rounds = [[median_time([way]) for way in ways] for _ in range(1 + stage.runs)]  # The first warms up.
    ours, theirs = map(median, zip(*rounds[1:], strict=True))
    row("CPython; RapidOCR's whole call", ms(ours), ms(theirs), at_most(ours / theirs, 0.25))

    with app(stage, "#/picture") as page:
        timed(page, "showPicture", stage.inputs.pictures["12 megapixels"].name)
        row("Peak memory of the tab at 12 megapixels", at_most(peak_memory(page) / 1e6, 450, " MB"), "", "")


def pages(stage: Stage) -> None:
    inputs = stage.inputs
    files = {
        PHOTO: (inputs.pictures["1 megapixel"], None),
        "An A4 page of printed words": (inputs.words(), 5),
        "A table of 200 cells": (inputs.table(), 2),
    }
    columns = ("Symbols found", "`reader.read`", "Against the photo", "`inkdigit.read`", "Against the photo")
    heading("Other pages", "Page", *columns)
    with stage.browser() as page:
        page.goto(stage.url)
        browser = {
            name: timed(page, "readPicture", path.name, stage.runs) for name, (path, _) in files.items()
        }
    host = {
        name: median_time([partial(inkdigit.read, path)] * stage.runs) for name, (path, _) in files.items()
    }
    for name, (_, target) in files.items():
        time, symbols = browser[name]
        ratios = time / browser[PHOTO][0], host[name] / host[PHOTO]
        there, here = (at_most(ratio, target) if target else "" for ratio in ratios)
        row(name, str(symbols), ms(time), there, ms(host[name]), here)


def stack_in_browser(stage: Stage) -> None:
    heading("A PDF in Chromium", "Pages", "`reader.readPages`", "Against one", "Peak memory of the tab")
    with stage.browser() as page:
        page.goto(stage.url)
        one = median(timed(page, "readPages", stage.inputs.stack(1).name) for _ in range(stage.runs))
        row("1", ms(one), "", mb(peak_memory(page)))
        many = timed(page, "readPages", stage.inputs.stack(STACK).name)
        row(str(STACK), ms(many), at_most(many / one, STACK), mb(peak_memory(page)))


def stack_on_host(stage: Stage) -> None:
    def read(path: Path) -> None:
        list(inkdigit.read_pages(path))

    columns = ("`read_pages`", "Against one", "`inkdigit read --xlsx`", "Its peak memory")
    heading("A PDF in CPython", "Pages", *columns)
    one = median_time([partial(read, stage.inputs.stack(1))] * stage.runs)
    many = median_time([partial(read, stage.inputs.stack(STACK))])
    for count, time, ratio in ((1, one, ""), (STACK, many, at_most(many / one, STACK))):
        taken, peak = process(*READ, stage.inputs.stack(count), "--xlsx", stage.folder / f"{count}.xlsx")
        row(str(count), ms(time), ratio, ms(taken), mb(peak))
