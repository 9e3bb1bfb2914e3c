"""The core flows in Firefox and WebKit, through Selenium. All the other browser tests run in Chromium."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlparse

import pytest
from selenium import webdriver
from selenium.common import NoSuchFrameException, WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from browser.driving import FOUR, PATIENCE_SECONDS, SEVEN
from browser.teaching import STORE
from browser.test_keeping import ORDER, serve_order
from browser.test_teach_storage import ADD, DATABASE_1
from picture.pictures import written

TICK, CROSS = [[[0, 55], [14, 78], [28, 100], [60, 50], [90, 0]]], [[[0, 0], [80, 100]], [[80, 0], [0, 100]]]


def firefox(program, _stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(program, stack):
    driver = program("WebKitWebDriver")
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    xvfb = stack.enter_context(subprocess.Popen(screen, stdout=subprocess.PIPE, text=True))
    stack.callback(xvfb.terminate)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    variables = {**os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=variables))


@pytest.fixture(params=[firefox, webkit])
def driver(request, program):
    with ExitStack() as stack:
        driver = stack.enter_context(request.param(program, stack))
        driver.set_window_size(1200, 1000)
        yield driver


def wait_for(driver, expression):
    def evaluate(_):
        return driver.execute_script(f"const $ = (s) => document.querySelector(s); return {expression}")

    leaving = [NoSuchFrameException]  # WebKit's answer to a script that a navigation cuts short.
    wait = WebDriverWait(driver, PATIENCE_SECONDS, poll_frequency=0.2, ignored_exceptions=leaving)
    return wait.until(evaluate, expression)


def reload(driver):
    """Firefox's driver would force the reload, which goes past the service worker."""
    driver.execute_script("document.body.id = 'old'; setTimeout(() => location.reload())")
    WebDriverWait(driver, PATIENCE_SECONDS, ignored_exceptions=[WebDriverException]).until(
        lambda _: driver.execute_script("return document.readyState === 'complete' && !document.body.id")
    )


def click(driver, text):
    buttons = "[...document.querySelectorAll('button, a')]"
    wait_for(
        driver, f"{buttons}.find((b) => b.innerText.includes({text!r}) && b.offsetWidth && !b.disabled)"
    ).click()


def draw(driver, strokes, selector):
    pad = wait_for(driver, f"$({selector!r})")
    driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", pad)
    actions = ActionBuilder(driver, duration=0)
    for first, *rest in strokes:
        actions.pointer_action.move_to(pad, first[0] - 40, first[1] - 60).pointer_down()
        for x, y in rest:
            actions.pointer_action.move_to(pad, x - 40, y - 60)
        actions.pointer_action.pointer_up()
    actions.perform()


def test_draw_picture_teach_and_reload_with_the_server_stopped(driver, site, serve, tmp_path):
    host = serve(site)
    driver.get(host.url)
    draw(driver, SEVEN, "#pad")
    wait_for(driver, "$('#pad').value === '7'")
    wait_for(driver, "$('#offline .good')")
    host.stop()

    reload(driver)
    wait_for(driver, "$('#pad').value === '7'")
    driver.execute_script("document.getElementById('pad').clear()")
    draw(driver, FOUR, "#pad")
    wait_for(driver, "$('#pad').value === '4'")

    click(driver, "Picture")
    written("407").save(tmp_path / "scan.png")
    picker = wait_for(driver, "$('.view-picture input[multiple]')")
    driver.execute_script("arguments[0].hidden = false", picker)
    picker.send_keys(str(tmp_path / "scan.png"))
    assert wait_for(driver, "$('.transcript')?.textContent").strip() == "407"

    click(driver, "Teach")
    click(driver, "Ticks and crosses")
    for count, (symbol, strokes) in enumerate([("✓", TICK), ("✗", CROSS)], 1):
        wait_for(driver, f"$('.key[data-key={symbol}]')").click()
        draw(driver, strokes, "#lesson-pad")
        click(driver, "Add example")
        wait_for(driver, f"document.querySelectorAll('.tile').length === {count}")
    click(driver, "Use this set")
    wait_for(driver, "$('#pad .model-in-use:not([hidden])')")

    reload(driver)
    wait_for(driver, "$('#pad .model-in-use:not([hidden])')")
    driver.execute_script("document.getElementById('pad').clear()")
    draw(driver, CROSS, "#pad")
    wait_for(driver, "$('#pad').reading?.text === '✗'")


def run(driver, body, argument=None):
    """As `teaching.with_store`."""
    script = f"""const [argument, done] = arguments;
      (async () => {{ const store = await {STORE}; {body} }})().then(done, (error) => done(`${{error}}`))"""
    return driver.execute_async_script(script, argument)


def test_work_and_sets_outlast_reload_back_and_a_second_tab(driver, site, serve):
    host = serve_order(serve, site)
    driver.get(host.url)
    run(driver, f"await ({DATABASE_1})(argument)", f"inkdigit:{urlparse(host.url).path}:taught")
    draw(driver, SEVEN, "#pad")
    wait_for(driver, "$('#pad').value === '7'")
    driver.execute_script(
        "const pad = document.getElementById('pad'); pad.correct(pad.reading.numbers[0].symbols[0], '1')"
    )
    reload(driver)
    wait_for(driver, "$('#pad').value === '1'")

    first = driver.current_window_handle
    run(driver, ADD + "await add()", ["Old", ["a"]])
    driver.switch_to.new_window("tab")
    driver.get(host.url)
    assert run(driver, ADD + "await add()", ["Old", ["b"]]) is None
    driver.close()
    driver.switch_to.window(first)
    labels = "return (await store.getSet('Old')).examples.map(({ label }) => label)"
    assert run(driver, ADD + "await add();" + labels, ["Old", ["c"]]) == ["✓", "a", "b", "c"]

    driver.get(host.url + ORDER)
    draw(driver, SEVEN, "#pad")
    wait_for(driver, "$('#pad').value === '7'")
    click(driver, "Away")
    wait_for(driver, "!$('#pad')")
    driver.back()
    wait_for(driver, "$('#pad')?.value === '7' && $('#pad').strokes.length === 1")
