"""What a first visit downloads, and how its progress is told."""

import gzip
import re
import threading

import pytest
from playwright.sync_api import expect

from browser.driving import SEVEN, draw, wait_for_value
from browser.hosts import SUB_PATH


def gzipped_size(paths):
    return sum(min(path.stat().st_size, len(gzip.compress(path.read_bytes(), 6))) for path in paths)


def test_few_and_small_files_come_before_the_first_reading(new_context, site, serve):
    host = serve(site)
    page = new_context(service_workers="block").new_page()
    page.goto(host.url)
    draw(page, SEVEN)
    wait_for_value(page, "7")
    files = {site / (path.removeprefix(SUB_PATH) or "index.html") for path in host.requests}
    assert len(files) <= 25
    assert gzipped_size(files) <= 6_300_000
    assert sum(path.stat().st_size for path in files) <= 8_000_000

    blocking = re.findall(r'"([^"]+\.(?:js|css))"', (site / "index.html").read_text(encoding="utf-8"))
    assert any(name.endswith("element/ink-digit.js") for name in blocking)
    assert gzipped_size(site / name for name in ["index.html", *blocking]) <= 60_000


def test_progress_only_rises_and_ends_at_one(page, site_url):
    page.goto(site_url + "licences.txt")
    fractions = page.evaluate(
        """async (url) => {
          const fractions = [];
          await (await import(url)).load({ onProgress: (fraction) => fractions.push(fraction) });
          return fractions;
        }""",
        site_url + "inkdigit.js",
    )
    assert fractions == sorted(fractions)
    assert [fractions[0], *fractions[-2:]] == pytest.approx([0, 0.9, 1])


def test_the_bar_shows_all_that_has_come_while_one_download_hangs(page, serve, site):
    def size(pattern):
        return sum(path.stat().st_size for path in site.glob(f"assets/{pattern}"))

    host = serve(site)
    over = threading.Event()
    host.faults["/assets/interpreter-*"] = lambda _: over.wait()
    page.goto(host.url)
    percent = 90 * size("*-start-*") // (size("*-start-*") + size("interpreter-*"))
    try:
        expect(page.get_by_role("progressbar")).to_have_attribute("value", str(percent))
    finally:
        over.set()
