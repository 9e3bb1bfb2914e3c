"""One server with the site, its peers and the inputs, and fresh browsers to visit it."""

import os
import re
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, Playwright, sync_playwright

from inkdigit.host.site.build import build_site
from inkdigit.host.site.cache import read_tree, write_tree
from inkdigit.host.site.downloads import NUMPY, PYODIDE, Pin, download, npm_files
from inkdigit.host.site.server import SiteHandler, SiteServer
from inputs import Inputs

ORT = Pin("onnxruntime-web@1.31.1", "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c")
TFJS = Pin("@tensorflow/tfjs@4.22.0", "56505c191e24116787477b3bb5bb1cc0cf1c2bdce8112b9c402a8a2d31cf2f00")
PEER_FILES = re.compile(r"dist/(ort\.wasm\.min\.mjs|ort-wasm-simd-threaded\.(mjs|wasm)|tf\.min\.js)$")


@dataclass
class Stage:
    folder: Path
    inputs: Inputs
    runs: int
    split: str
    limit: int
    url: str
    served: list[Path]
    headers: dict[str, str]
    playwright: Playwright

    @contextmanager
    def browser(self, profile: str | None = None, *, saving: bool = False) -> Iterator[Page]:
        """A new Chromium, in a new profile unless given one. `saving` lets the service worker run."""
        with self.playwright.chromium.launch_persistent_context(
            profile or tempfile.mkdtemp(dir=self.folder),
            channel="chromium",
            executable_path=os.environ.get("INKDIGIT_CHROMIUM") or shutil.which("chromium"),
            service_workers="allow" if saving else "block",
        ) as context:
            context.set_default_timeout(300_000)
            context.pages[0].wait_for_timeout(700)  # The browser's own start is not what is measured.
            yield context.pages[0]


def timed(page: Page, function: str, *arguments: object) -> Any:
    """Call a function of browser/timings.js."""
    script = "async ([name, args]) => (await import('/browser/timings.js'))[name](...args)"
    return page.evaluate(script, [function, list(arguments)])


@contextmanager
def open_stage(folder: Path, inputs: Inputs, runs: int, split: str, limit: int) -> Iterator[Stage]:
    build_site(folder / "site")
    peers = {
        name: file for pin in (ORT, TFJS) for name, file in npm_files(pin).items() if PEER_FILES.match(name)
    }
    write_tree(folder / "peers", peers | read_tree(inputs.data / "peers"))
    write_tree(folder / "stock", npm_files(PYODIDE) | {download(NUMPY).name: download(NUMPY).read_bytes()})
    write_tree(folder / "browser", read_tree(Path(__file__).parent / "browser"))
    (folder / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    served: list[Path] = []
    headers: dict[str, str] = {}

    class Handler(SiteHandler):
        def end_headers(self) -> None:
            for name, value in headers.items():
                self.send_header(name, value)
            super().end_headers()

        def copyfile(self, source: Any, outputfile: Any) -> None:
            served.append(Path(source.name))
            super().copyfile(source, outputfile)

    with SiteServer(folder, "127.0.0.1", 0, Handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        yield Stage(folder, inputs, runs, split, limit, url, served, headers, playwright)
        server.shutdown()
