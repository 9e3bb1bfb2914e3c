"""Reload, Back and a new tab bring work back. test_engines.py does the same in Firefox and WebKit."""

import pytest
from playwright.sync_api import expect

from browser.driving import FOUR, PATIENCE_SECONDS, SEVEN, draw, wait_for_value

ORDER = "order.html"
_FILES = {
    ORDER: '<!doctype html><script type="module" src="inkdigit.js"></script><script src="uncached.js">'
    '</script><form><ink-digit id="pad" name="count" value="18"></ink-digit></form>'
    '<a href="away.html">Away</a>',
    # Such a page is not cached, so Back has to restore its form, as on a phone that is short of memory.
    "uncached.js": "onunload = () => {}",
}


def serve_order(serve, site):
    """The site, with a form whose pad has a default value."""
    host = serve(site)
    for (name, text), kind in zip(_FILES.items(), ["text/html", "text/javascript"], strict=True):
        host.faults[f"/{name}"] = lambda handler, text=text, kind=kind: handler.answer(
            text.encode(), kind=kind
        )
    host.faults["/away.html*"] = lambda handler: handler.answer(b"<!doctype html>Away", kind="text/html")
    return host


@pytest.fixture
def context(new_context):
    context = new_context(service_workers="block")
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    return context


def test_back_restores_ink_and_corrections_over_a_default_value(context, serve, site):
    page = context.new_page()
    page.goto(serve_order(serve, site).url + ORDER)
    draw(page, SEVEN)
    wait_for_value(page, "7")
    page.evaluate("pad.correct(pad.reading.numbers[0].symbols[0], '1')")
    page.get_by_role("link").click()
    page.go_back()
    wait_for_value(page, "1")
    assert page.evaluate("document.forms[0].reset(), pad.value") == "18"


def test_each_tab_keeps_its_own_drawing_until_the_work_is_cleared(context, site_url):
    context.route("**/assets/**", lambda route: route.abort())

    def strokes(tab):
        expect(tab.get_by_role("radio", name="Digits")).to_be_visible()
        return len(tab.evaluate("pad.strokes"))

    def open_tab():
        tab = context.new_page()
        tab.goto(site_url)
        return tab

    first = open_tab()
    draw(first, SEVEN)
    first.reload()
    second = open_tab()
    assert (strokes(first), strokes(second)) == (1, 1)
    draw(second, FOUR)
    second.reload()
    first.reload()
    assert (strokes(first), strokes(second)) == (1, 3)

    second.once("dialog", lambda dialog: dialog.accept())
    second.get_by_role("button", name="Clear my work").click()
    expect(second.locator("#toasts")).to_contain_text("gone from this device")
    second.reload()
    assert (strokes(second), strokes(open_tab())) == (0, 0)
