"""Bytes and time before the first answer."""

import gzip
import json
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from inkdigit.site.downloads import NUMPY, download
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
PEERS = {STOCK: "startStock", "ONNX Runtime Web, zoo model": "startOrt", "TF.js, demo CNN": "startTfjs"}


def measure(stage: Stage) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    files: dict[str, set[Path]] = {}
    for _ in range(stage.runs):  # In turns, so that a busy spell slows all of them alike.
        profile = tempfile.mkdtemp(dir=stage.folder)
        for name in (FIRST, RETURN):
            with stage.browser(profile, saving=True) as page:
                stage.served.clear()
                times[name].append(_visit(stage, page))
                saving = [path.name for path in stage.served] + ["sw.js"]
                files[name] = set(stage.served[: saving.index("sw.js")])
                page.locator("#offline .good").wait_for()
        for name, function in PEERS.items():
            with stage.browser() as page:
                page.goto(stage.url)
                stage.served.clear()
                times[name].append(timed(page, function, download(NUMPY).name))
                files[name] = set(stage.served)

    heading(
        "Start-up", "To the first answer", "Time", "Gzipped", "Uncompressed host", "Share of stock's time"
    )
    for name, runs in times.items():
        share = median(runs) / median(times[STOCK])
        target = at_most(share, {FIRST: 0.33, RETURN: 0.25}[name]) if name not in PEERS else f"{share:.2f}"
        row(name, ms(median(runs)), mb(_gzipped(files[name])), mb(_raw(files[name])), target)

    heading("Bytes", "Measure", "Figure")
    row("Before the first reading, gzipped", at_most(_gzipped(files[FIRST]) / 1e6, 6.3, " MB"))
    row("The same from a host that compresses nothing", at_most(_raw(files[FIRST]) / 1e6, 8, " MB"))
    row("Before one can draw, gzipped", at_most(_gzipped(_files_before_drawing(stage)) / 1e3, 60, " kB"))


def _visit(stage: Stage, page: Page) -> float:
    page.add_init_script(FIRST_READING % json.dumps([stroke.tolist() for stroke in stage.inputs.digits[0]]))
    page.goto(stage.url + "site/")
    return float(page.evaluate("firstReading"))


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
