"""The first screen with the real reader: loading, reading, languages and accessibility."""

import gzip
import json
import re
import threading

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.driving import PATIENCE_SECONDS, wait_for_value, wait_until_ready
from browser.handwriting import PHONE, Hand
from browser.hosts import SUB_PATH
from inkdigit.host.site.server import SiteHandler

BYTES_BEFORE_DRAWING = 60_000


@pytest.fixture(scope="module")
def ready_page(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    wait_until_ready(page)
    return page


@pytest.fixture
def desk(ready_page):
    ready_page.evaluate("pad.state = ''")
    ready_page.get_by_role("radio", name="Digits").check()
    return ready_page


def headline(page):
    return page.get_by_role("status").locator(".figure")


@pytest.mark.parametrize(
    ("text", "tool"), [("7", "mouse"), ("407", "mouse"), ("-3.5", "pen"), ("12 86\n90", "mouse")]
)
def test_reads_what_is_written(desk, text, tool):
    Hand(desk).write(text, 90, tool)
    wait_for_value(desk, text)
    assert headline(desk).text_content() == text
    expect(desk.locator("[part=label]")).to_have_text(list("".join(text.split())))
    expect(desk.locator(".readout-detail")).to_contain_text(re.compile(r"\d% sure"))


def test_copies_by_button_and_by_keyboard(desk):
    Hand(desk).write("06")
    wait_for_value(desk, "06")
    for copy in [desk.get_by_role("button", name="Copy").click, lambda: desk.keyboard.press("Control+c")]:
        desk.evaluate("navigator.clipboard.writeText('')")
        copy()
        assert desk.evaluate("navigator.clipboard.readText()") == "06"


def test_the_roman_switch_reads_the_same_ink_again_and_gives_the_value(desk):
    Hand(desk).write("XIV")
    desk.get_by_role("radio", name="Roman").check()
    expect(headline(desk)).to_have_text("XIV = 14")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_scribble_asks_for_another_try_and_no_state_has_axe_violations(desk, axe_violations, scheme):
    desk.emulate_media(color_scheme=scheme)
    assert axe_violations(desk) == []
    Hand(desk).write("3")
    wait_for_value(desk, "3")
    assert axe_violations(desk) == []
    desk.keyboard.press("Delete")
    Hand(desk).write("~")
    expect(desk.locator(".readout-detail")).to_contain_text("write it again")
    expect(headline(desk)).to_have_text(re.compile(r"^\?+$"))
    assert axe_violations(desk) == []


def test_the_drawing_survives_a_change_of_view_and_of_language(desk):
    Hand(desk).write("2")
    desk.get_by_role("link", name="Picture").click()
    expect(desk.locator("#pad")).to_be_hidden()
    desk.get_by_role("button", name="中文").click()
    desk.get_by_role("link", name="手写").click()
    expect(desk.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(desk.get_by_role("button", name="撤销")).to_be_visible()
    expect(desk.locator(".readout-detail")).to_contain_text("把握")
    expect(headline(desk)).to_have_text("2")
    desk.get_by_role("button", name="English").click()


@pytest.mark.parametrize("folder", ["element", "app", "app/teach", "app/methods"])
def test_everything_is_said_in_both_languages(ready_page, folder):
    keys = """async (folder) => {
      const { strings } = await import(`/source/${folder}/strings.js`);
      return [strings.en, strings.zh].map((table) => Object.keys(table).sort());
    }"""
    english, chinese = ready_page.evaluate(keys, folder)
    assert english == chinese


def test_a_first_visit_on_a_phone_from_a_failed_load_to_reading_offline(new_context, serve, site):
    host = serve(site)
    interpreter = max(site.rglob("*.*"), key=lambda path: path.stat().st_size).name
    host.faults[f"*/{interpreter}"] = lambda handler: handler.send_error(404)
    context = new_context(**PHONE, locale="zh-CN")
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    page = context.new_page()
    page.goto(host.url)
    expect(page.locator(".readout")).to_contain_text("下载失败")
    expect(page.locator(".readout")).not_to_contain_text(re.compile("[a-z]"))
    expect(page.get_by_role("progressbar")).to_have_count(0)

    arrived = threading.Event()
    host.faults[f"*/{interpreter}"] = lambda handler: (
        arrived.wait(PATIENCE_SECONDS),
        SiteHandler.do_GET(handler),
    )
    page.get_by_role("button", name="重试").tap()
    Hand(page).write("35", tool="touch")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile("^[1-8][0-9]$"))
    arrived.set()
    wait_for_value(page, "35")

    expect(page.get_by_text("可离线使用")).to_be_visible()
    assert context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    host.stop()
    page.reload()
    wait_for_value(page, "35")
    page.get_by_role("button", name="清空").tap()
    Hand(page).write("8", tool="touch")
    wait_for_value(page, "8")
    expect(page.get_by_text("可离线使用")).to_be_visible()


def test_one_can_draw_after_few_bytes(page, serve, site):
    host = serve(site)
    page.add_init_script(
        "globalThis.Worker = class { postMessage() {} addEventListener() {} terminate() {} }"
    )
    page.goto(host.url)
    Hand(page).write("1")
    assert len(page.evaluate("pad.strokes")) == 1
    paths = {request.removeprefix(SUB_PATH) or "index.html" for request in host.requests}
    assert sum(len(gzip.compress((site / path).read_bytes())) for path in paths) <= BYTES_BEFORE_DRAWING


def test_the_manifest_has_what_installing_needs(site):
    manifest = json.loads((site / "manifest.webmanifest").read_text(encoding="utf-8"))
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "./")
    bitmaps = {icon["sizes"]: site / icon["src"] for icon in manifest["icons"] if icon["type"] == "image/png"}
    for side in (192, 512):
        with Image.open(bitmaps[f"{side}x{side}"]) as bitmap:
            assert bitmap.size == (side, side)


def test_opened_as_a_file_the_page_says_what_to_do(page, site):
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("http.server")
    expect(page.locator("#pad")).to_be_hidden()


def test_an_old_browser_gets_a_plain_message(page, site_url):
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(site_url)
    expect(page.get_by_role("alert")).to_contain_text("too old")
    expect(page.locator("#pad")).to_be_hidden()
