"""What goes wrong between a host and a browser: each fault is named, and nothing drawn is lost."""

import threading
import time

import pytest
from playwright.sync_api import expect

from browser.driving import SEVEN, draw, wait_for_state, wait_for_value, with_client

READ_OR_FAIL = """return client.read(...argument).then(
  (reading) => reading.text, ({ code, message }) => ({ code, message }))"""


def cut_off(handler):
    whole = handler.content()
    handler.answer(whole[: len(whole) // 2], length=len(whole))


def truncated(handler):
    handler.answer(handler.content()[:-100], kind=handler.guess_type(handler.path))


def corrupt(handler):
    damaged = bytearray(handler.content())
    damaged[len(damaged) // 2] ^= 1
    handler.answer(damaged)


def missing(handler):
    handler.send_error(404)


def web_page(handler):
    handler.answer(b"<!doctype html><title>Our home page</title>", kind="text/html")


@pytest.fixture
def host(site, serve):
    return serve(site)


def test_each_failed_download_is_named_and_a_retry_reads_the_drawing(page, host):
    faults = [
        ("/assets/interpreter-*", cut_off, "cut off"),
        ("/assets/interpreter-*", corrupt, "damaged"),
        ("/assets/library-start-*", corrupt, "damaged"),
        ("/assets/core-start-*", truncated, "cut off"),
        ("/assets/core-start-*", missing, "404"),
        ("/assets/core-start-*", web_page, "a web page"),
        ("/assets/pyodide-glue-*", truncated, "missing or damaged"),
        ("/assets/pyodide-glue-*", web_page, "missing or damaged"),
        ("/assets/worker-*", missing, "did not start"),
    ]
    host.faults = {"/assets/*": missing}
    page.goto(host.url)
    draw(page, SEVEN)
    retry = page.get_by_role("button", name="Try again").first
    for pattern, fault, cause in faults:
        expect(retry).to_be_visible()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        host.faults = {pattern: fault}
        retry.click()
        state = wait_for_state(page, "state.phase !== 'loading'")
        assert (state["phase"], state["code"]) == ("failed", "download"), pattern
        assert cause in state["error"]
    host.faults = {}
    retry.click()
    wait_for_value(page, "7")


@pytest.mark.parametrize(
    "pattern", ["/assets/interpreter-*", "/assets/core-start-*", "/assets/pyodide-glue-*"]
)
def test_a_bad_answer_in_the_browsers_cache_does_not_outlive_its_cause(page, host, pattern):
    host.faults = {pattern: web_page}
    page.goto(host.url)
    wait_for_state(page, "state.phase === 'failed'")
    host.faults = {}
    assert with_client(page, READ_OR_FAIL, [SEVEN]) == "7"


def test_a_download_is_tried_again_while_the_interpreter_starts(page, host):
    """Pyodide's loader is given a stand-in for `fetch`, which this second try must not meet."""

    def fail_late(handler):
        host.faults = {}
        time.sleep(3)
        missing(handler)

    host.faults = {"/assets/core-start-*": fail_late}
    page.goto(host.url)
    assert wait_for_state(page, "/ready|failed/.test(state.phase)")["phase"] == "ready"


@pytest.mark.parametrize("name", ["interpreter", "pyodide-glue"])
def test_a_stalled_download_is_named_after_one_wait(page, host, name):
    def impatient(handler):
        handler.answer(handler.content().replace(b"SECONDS = 20;", b"SECONDS = 3;"), kind="text/javascript")

    over = threading.Event()
    host.faults = {"/assets/worker-*": impatient, f"/assets/{name}-*": lambda _: over.wait()}
    page.goto(host.url)
    try:
        assert "stalled" in wait_for_state(page, "state.phase === 'failed'")["error"]
        assert len([path for path in host.requests if f"/{name}-" in path]) == 1
    finally:
        over.set()


def test_a_failed_lazy_download_spoils_only_its_own_call(page, host):
    host.faults = {"/assets/roman-*": corrupt, "/*/image.js": missing}
    page.goto(host.url)
    roman = [[[[0, 0], [35, 100], [70, 0]]], {"alphabet": "roman"}]
    assert with_client(page, READ_OR_FAIL, roman)["code"] == "download"
    assert with_client(page, READ_OR_FAIL, [SEVEN]) == "7"
    blank = "return client.read(new ImageData(9, 9)).then(({ status }) => status, ({ code }) => code)"
    assert with_client(page, blank) == "download"
    host.faults = {}
    assert with_client(page, READ_OR_FAIL, roman) == "V"
    assert with_client(page, blank) == "empty"


def test_a_page_whose_own_code_is_missing_says_so(page, host):
    host.faults = {"/*/element/ink-digit.js": web_page}
    page.goto(host.url)
    expect(page.locator("#unsupported")).to_contain_text("could not be downloaded")


def test_a_policy_that_forbids_webassembly_is_named(page, host):
    host.headers = {"Content-Security-Policy": "default-src 'self'"}
    page.goto(host.url)
    state = wait_for_state(page, "state.phase === 'failed'")
    assert state["code"] == "blocked"
    assert "wasm-unsafe-eval" in state["error"]


def test_a_browser_too_old_gets_a_plain_message(page, host):
    page.add_init_script("delete globalThis.DecompressionStream")
    page.goto(host.url)
    expect(page.locator("#unsupported")).to_contain_text("too old")
    assert with_client(page, READ_OR_FAIL, [SEVEN])["code"] == "unsupported"


@pytest.mark.parametrize(("locale", "word"), [("en-GB", "cannot run from a file"), ("zh-CN", "无法")])
def test_opened_from_a_file_the_page_says_what_to_do(new_context, site, locale, word):
    page = new_context(locale=locale).new_page()
    page.goto((site / "index.html").as_uri())
    expect(page.locator("#unsupported")).to_be_visible()
    expect(page.locator("#unsupported")).to_contain_text(word)
    expect(page.locator("#unsupported")).to_contain_text("python -m http.server")


def test_with_storage_denied_all_but_offline_works(page, host):
    deny = """{
      const deny = () => { throw new DOMException("Access is denied.", "SecurityError"); };
      for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
        Object.defineProperty(globalThis, name, { get: deny });
      }
      navigator.locks.request = async () => deny();
      if (navigator.serviceWorker) navigator.serviceWorker.register = async () => deny();
    }"""
    host.faults = {
        "/assets/worker-*": lambda handler: handler.answer(
            deny.encode() + handler.content(), kind="text/javascript"
        )
    }
    errors = []
    page.on("pageerror", errors.append)
    page.add_init_script(deny)
    page.goto(host.url)
    draw(page, SEVEN)
    wait_for_value(page, "7")
    assert wait_for_state(page, "state.offline !== 'saving'")["offline"] == "unavailable"
    assert errors == []
