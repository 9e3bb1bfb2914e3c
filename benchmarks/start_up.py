"""Bytes and time before the first answer."""

import gzip
import json
import tempfile
from itertools import takewhile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from inkdigit.host.site.downloads import NUMPY, download
from stage import Stage, timed
from table import at_most, heading, mb, ms, row

# Draws as soon as the pad exists, and notes when the reading is there.
FIRST_READING = """
globalThis.firstReading = new Promise((resolve) => customElements.whenDefined("ink-digit").then(() => {
  const pad = document.getElementById("pad");
  pad.addEventListener("change", () => pad.reading?.text && resolve(performance.now()));
  pad.strokes = %s;
}));"""
STOCK, FIRST, RETURN = "Stock Pyodide, to `import numpy`", "inkdigit, first visit", "inkdigit, return visit"
TARGETS = {FIRST: 0.33, RETURN: 0.25}


class Start(NamedTuple):
    time: float
    files: set[Path]


def measure(stage: Stage) -> None:
    digit = [stroke.tolist() for stroke in stage.inputs.digits[0]]
    rounds = [_start_each(stage, digit) for _ in range(stage.runs)]  # A busy spell slows all alike.
    times = {name: median(starts[name].time for starts in rounds) for name in rounds[0]}

    columns = ("Time", "Gzipped", "Uncompressed host", "Share of stock's time")
    heading("Start-up", "To the first answer", *columns)
    for name, (_, files) in rounds[0].items():
        share = times[name] / times[STOCK]
        judged = at_most(share, TARGETS[name]) if name in TARGETS else f"{share:.2f}"
        row(name, ms(times[name]), mb(_gzipped(files)), mb(_raw(files)), judged)

    files = rounds[0][FIRST].files
    heading("Bytes", "Measure", "Figure")
    row("Before the first reading, gzipped", at_most(_gzipped(files) / 1e6, 6.3, " MB"))
    row("The same from a host that compresses nothing", at_most(_raw(files) / 1e6, 8, " MB"))
    row("Before one can draw, gzipped", at_most(_gzipped(_files_before_drawing(stage)) / 1e3, 60, " kB"))


def _start_each(stage: Stage, digit: object) -> dict[str, Start]:
    profile = tempfile.mkdtemp(dir=stage.folder)
    return {
        FIRST: _visit(stage, profile, digit),
        RETURN: _visit(stage, profile, digit),
        "inkdigit, `load()` and one `read`": _from_blank_page(stage, "startReader", digit),
        STOCK: _from_blank_page(stage, "startStock", download(NUMPY).name),
        "ONNX Runtime Web, zoo model": _from_blank_page(stage, "startOrt"),
        "TF.js, demo CNN": _from_blank_page(stage, "startTfjs"),
    }


def _visit(stage: Stage, profile: str, digit: object) -> Start:
    with stage.browser(profile, saving=True) as page:
        page.add_init_script(FIRST_READING % json.dumps(digit))
        stage.served.clear()
        page.goto(stage.url + "site/")
        time = page.evaluate("firstReading")
        # The service worker is asked for once the reader is ready; what follows it is for offline use.
        files = set(takewhile(lambda path: path.name != "sw.js", stage.served))
        page.locator("#offline .good").wait_for()
    return Start(time, files)


def _from_blank_page(stage: Stage, function: str, *arguments: object) -> Start:
    with stage.browser() as page:
        page.goto(stage.url)
        stage.served.clear()
        time = timed(page, function, *arguments)
        return Start(time, {path for path in stage.served if path.name != "timings.js"})


def _files_before_drawing(stage: Stage) -> set[Path]:
    """The page, its styles and every module that it imports statically."""
    with stage.browser() as page:
        page.goto(stage.url + "site/")
        tags = "script[src], link[rel=stylesheet], link[rel=modulepreload]"
        urls = page.locator(tags).evaluate_all("(tags) => tags.map((tag) => tag.src ?? tag.href)")
    blocking = [url.removeprefix(stage.url) for url in urls]
    return {stage.folder / path for path in ["site/index.html", *blocking]}


def _raw(files: set[Path]) -> int:
    return sum(path.stat().st_size for path in files)


def _gzipped(files: set[Path]) -> int:
    return sum(min(path.stat().st_size, len(gzip.compress(path.read_bytes(), 6))) for path in files)
