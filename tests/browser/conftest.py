import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.driving import PATIENCE_SECONDS, wait_until_ready, with_client
from browser.hosts import Host

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """Chromium from $INKDIGIT_CHROMIUM or the path; failing those, Playwright's own."""
    executable = os.environ.get("INKDIGIT_CHROMIUM") or shutil.which("chromium")
    flags = ["--enable-blink-features=ForceEagerMeasureMemory"]
    return {**browser_type_launch_args, "channel": "chromium", "executable_path": executable, "args": flags}


@pytest.fixture
def page(page):
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    return page


@pytest.fixture(scope="session")
def serve():
    """Serve a folder under a sub-path, with the strict policy unless other headers are given."""
    hosts = []

    def start(folder, headers=None):
        hosts.append(Host(folder, headers))
        return hosts[-1]

    yield start
    for host in hosts:
        host.stop()


@pytest.fixture(scope="session")
def site_url(site, serve):
    return serve(site).url


@pytest.fixture(scope="module")
def open_page(browser, site_url):
    """Open a page of the site in a profile of its own. The service worker is off unless asked for."""
    contexts = []

    def start(path="", **context_options):
        contexts.append(browser.new_context(**{"service_workers": "block", **context_options}))
        contexts[-1].set_default_timeout(PATIENCE_SECONDS * 1000)
        page = contexts[-1].new_page()
        page.goto(site_url + path)
        return page

    yield start
    for context in contexts:
        context.close()


@pytest.fixture(scope="module")
def app_page(open_page):
    """The app with Python running, shared by a module's tests."""
    page = open_page()
    wait_until_ready(page)
    return page


@pytest.fixture(scope="session")
def call_bridge():
    def call(page, name, params=None):
        return with_client(page, "return client.call(...argument)", [name, params or {}])

    return call


@pytest.fixture(scope="session")
def axe_violations():
    def check(page):
        page.evaluate(f"globalThis.axe || (() => {{ {AXE.read_text(encoding='utf-8')}\n }})(), null")
        return page.evaluate(
            """async () => (await axe.run()).violations.map(({ id, nodes }) => (
              { id, nodes: nodes.map((node) => `${node.target}: ${node.failureSummary}`) }))"""
        )

    return check


@pytest.fixture(scope="session")
def program():
    """Find a program, or skip the test that needs it. CI installs them all, and fails instead."""

    def find(name):
        if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
            return path
        give_up = pytest.fail if os.environ.get("INKDIGIT_REQUIRE_PROGRAMS") else pytest.skip
        return give_up(f"needs {name}, which .ci/run installs")

    return find
