"""Reading in Chromium: through `reader.read`, and through the app's own page."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page

from inkdigit.host.site.build import build_site
from inkdigit.host.site.cache import read_tree
from inkdigit.nn.paths import bundled
from inputs import EXAMPLE_COUNTS, SYMBOL_COUNTS
from stage import Stage, timed
from table import at_least, at_most, heading, mb, ms, row

# Only an isolated page's clock is finer than a tenth of a millisecond.
FINE_CLOCK = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
LOADS = 10  # Whether a load has a long task depends on how the cores happen to be shared.
WATCH_MAIN_THREAD = """globalThis.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask", buffered: true });"""


def beside_peers(stage: Stage) -> None:
    files = stage.inputs.single_digits(), stage.inputs.long_lines(), stage.inputs.sums()
    stage.inputs.mnist()
    batch_worker = {"runtime/batch.js": (stage.folder / "browser" / "batch.js").read_bytes()}
    build_site(stage.folder / "batch", web=read_tree(bundled("web")) | batch_worker)
    stage.headers |= FINE_CLOCK
    with stage.browser() as page:
        page.goto(stage.url)
        one = timed(page, "oneDigit", *(file.name for file in files))
        batch = timed(page, "batches", stage.runs)
    stage.headers.clear()

    heading("One digit in Chromium", "Median", "Time", "Ratio")
    row("TF.js CNN, bare `predict` on its CPU back end", ms(one["tfjs"]), "")
    row("ONNX Runtime Web, zoo model, bare `run`", ms(batch["ort"]["each"]), "")
    row("`reader.read` of a drawn digit", ms(one["cnn"]), at_most(one["cnn"] / one["tfjs"], 0.5, " × TF.js"))
    row("The same for no ink: the trip to Python and back", ms(one["empty"]), "")
    for kind, name in (("line", "on a 20-digit line"), ("sum", "in a sum")):
        row(f"A new stroke {name}", ms(one[kind]), at_most(one[kind] / one["tfjs"], 3, " × TF.js"))
    for model, time in one["others"].items():
        row(f"`reader.read` with `{model}`", ms(time), "")

    heading("A batch in Chromium", "MNIST test images", "Digits a second", "Errors of 10,000", "Ratio")
    ort, mlp = batch["ort"], batch["mlp"]
    row("ONNX Runtime Web, zoo model", f"{1000 / ort['each']:,.0f}", str(ort["errors"]), "")
    row(
        "`mlp`",
        f"{1000 / mlp['each']:,.0f}",
        str(mlp["errors"]),
        at_least(ort["each"] / mlp["each"], 2, " ×"),
    )


def _heading(title: str) -> None:
    columns = ("`reader.read`", "On the page", "Peak memory of the tab", "Tasks over 50 ms")
    heading(f"{title} by size, in Chromium", "Input", *columns)


def ink_by_size(stage: Stage) -> None:
    _heading("Ink")
    inputs, runs = stage.inputs, stage.runs
    earlier: list[float] = []
    for _ in range(LOADS - 1):
        with app(stage) as page:
            earlier += _long_tasks(page)
    with app(stage) as page:
        row(f"Loading the app, {LOADS} times", "", "", *_costs(page, earlier))
        _draw(page)
        row("Drawing with the mouse", "", "", *_costs(page))
        timed(page, "readInk", inputs.ink(1).name, 200)  # The browser optimises code that it has seen run.
        for count in SYMBOL_COUNTS:
            times = [timed(page, way, inputs.ink(count).name, runs) for way in ("readInk", "showInk")]
            row(f"Ink, symbols: {count:,}", *map(ms, times), *_costs(page))
        _draw(page)
        page.keyboard.press("Control+z")
        row("Drawing and undoing on top of those", "", "", *_costs(page))
        for name, file, options in (
            ("Ink, symbols: 20, with `length`", inputs.ink(20), {"length": 20}),
            ("Ink, symbols: 20, with `allow`", inputs.ink(20), {"allow": "0123456789"}),
            ("A sum of 17 symbols", inputs.sum(), {"alphabet": "math"}),
        ):
            row(name, ms(timed(page, "readInk", file.name, runs, options)), "", *_costs(page))
        for name, time in timed(page, "methods", inputs.ink(1).name, runs).items():
            row(name, "", ms(time), *_costs(page))


def pictures_by_size(stage: Stage) -> None:
    _heading("Pictures")
    with app(stage, "#/picture") as page:
        _costs(page)
        for name, path in stage.inputs.pictures.items():
            time, symbols = timed(page, "readPicture", path.name, stage.runs)
            shown = median(timed(page, "showPicture", path.name) for _ in range(stage.runs))
            figure = at_most(time / 1000, 1.5, " s") if name == "12 megapixels" else ms(time)
            row(f"Picture, {name} (symbols found: {symbols})", figure, ms(shown), *_costs(page))


def taught_sets_by_size(stage: Stage) -> None:
    _heading("Taught sets")
    with app(stage) as page:
        _costs(page)
        for count in EXAMPLE_COUNTS:
            files = stage.inputs.taught_set(count).name, stage.inputs.single_digits().name
            loading, reading, showing = timed(page, "taught", *files)
            row(f"{count:,} taught examples: loading", ms(loading), "", *_costs(page))
            row(f"{count:,} taught examples: a digit", ms(reading), ms(showing), *_costs(page))
    with app(stage, "#/teach") as page:
        count, picker = EXAMPLE_COUNTS[-1], page.locator(".view-teach input[type=file]")
        picker.wait_for(state="attached")
        _costs(page)
        start = perf_counter()
        picker.set_input_files(stage.inputs.taught_set(count))
        page.locator(".score .figure").first.wait_for()
        taken = 1000 * (perf_counter() - start)
        row(f"{count:,} taught examples: importing and scoring", "", ms(taken), *_costs(page))


@contextmanager
def app(stage: Stage, view: str = "") -> Iterator[Page]:
    with stage.browser() as page:
        page.add_init_script(WATCH_MAIN_THREAD)
        page.goto(f"{stage.url}site/{view}")
        timed(page, "ready")
        yield page


def _draw(page: Page) -> None:
    box = page.locator("#pad").bounding_box()
    assert box
    for digit in range(6):
        x, y = box["x"] + 60 + 80 * digit, box["y"] + 60
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 55, y, steps=10)
        page.mouse.move(x + 20, y + 100, steps=20)
        page.mouse.up()


def _long_tasks(page: Page) -> list[float]:
    """The durations of those since last asked."""
    return list(page.evaluate("new Promise((done) => setTimeout(() => done(longTasks.splice(0)), 100))"))


def _costs(page: Page, earlier: Sequence[float] = ()) -> tuple[str, str]:
    """The peak memory so far, and the long tasks since last asked."""
    tasks = [*earlier, *_long_tasks(page)]
    return mb(peak_memory(page)), f"**{len(tasks)}, up to {ms(max(tasks))}**" if tasks else "none"


def peak_memory(page: Page) -> float:
    """The bytes that the tab's process has held at most; known only on Linux."""
    assert page.context.browser
    session = page.context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{process['id']}/status") for process in processes if process["type"] == "renderer"]
    statuses = "".join(file.read_text() for file in files if file.exists())
    peaks = [int(kilobytes) * 1024 for kilobytes in re.findall(r"VmHWM:\s*(\d+)", statuses)]
    return max(peaks, default=float("nan"))
