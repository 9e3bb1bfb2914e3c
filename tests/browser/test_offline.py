"""The service worker: offline use, updates under an open tab, and neighbours on one origin."""

import shutil

import pytest

from browser.driving import FOUR, SEVEN, draw, wait_for_state, wait_for_value, wait_until_ready, with_client
from inkdigit.host.site.build import build_site
from inkdigit.host.site.cache import read_tree
from inkdigit.nn.paths import bundled

VERSION = "document.querySelector('meta[name=inkdigit-version]').content"
LOADED_VERSIONS = """[...new Set(performance.getEntriesByType("resource")
  .flatMap(({ name }) => name.match(/v-[0-9a-f]{12}/) ?? []))]"""
MARKER = f"return (await import(new URL({VERSION} + '/app/lazy.js', client.siteUrl))).marker"


def deploy(folder, marker):
    lazy_module = f"export const marker = {marker!r};".encode()
    build_site(folder, web=read_tree(bundled("web")) | {"app/lazy.js": lazy_module})


def wait_until_saved(page):
    assert wait_for_state(page, "/ready|failed/.test(state.offline)")["offline"] == "ready"


@pytest.fixture
def folder(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


def test_after_one_visit_everything_works_with_the_server_stopped(page, site, serve):
    host = serve(site)
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    page.goto(host.url)
    wait_until_saved(page)
    assert "offline" in page.locator("#offline").inner_text().lower()
    session = page.context.new_cdp_session(page)
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    session.send("Network.clearBrowserCache")
    host.stop()

    page.reload()
    draw(page, SEVEN)
    wait_for_value(page, "7")
    wait_until_saved(page)
    read_with_every_model = """const texts = {};
    for (const { name, alphabet } of await client.listModels()) {
      if (alphabet === "digits") texts[name] = (await client.read(argument, { model: name })).text;
    }
    return texts;"""
    assert with_client(page, read_with_every_model, FOUR) == dict.fromkeys(
        ["cnn", "fusion", "knn", "mlp"], "4"
    )
    for view in ("picture", "teach", "methods"):
        page.goto(f"{host.url}#/{view}")
        page.locator(f".view-{view} h1").wait_for()
    assert [url for url in requested if not url.removeprefix("blob:").startswith(host.url[:22])] == []


def test_a_new_version_under_an_open_tab_mixes_nothing_and_loses_nothing(page, folder, serve):
    deploy(folder, "old")
    host = serve(folder, {"Cache-Control": "max-age=600"})
    page.goto(host.url)
    wait_until_saved(page)
    draw(page, SEVEN)
    old = page.evaluate(VERSION)

    deploy(folder, "new")
    assert not (folder / old).exists()
    host.requests.clear()
    page.evaluate(
        "navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})"
    )
    wait_for_state(page, "state.updateReady")
    assert not [path for path in host.requests if "/assets/" in path]
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    other_tab = page.context.new_page()
    other_tab.goto(host.url)
    wait_until_saved(other_tab)
    assert with_client(other_tab, MARKER) == "new"
    assert with_client(page, MARKER) == "old"
    assert page.evaluate(LOADED_VERSIONS) == [old]
    other_tab.close()

    with page.expect_navigation():
        page.locator("#offline button").click()
    wait_for_value(page, "7")
    wait_until_saved(page)
    new = page.evaluate(VERSION)
    assert page.evaluate(LOADED_VERSIONS) == [new] != [old]
    assert page.evaluate("caches.keys()") == [f"inkdigit /some/where/ {new}"]


def test_without_a_service_worker_an_outdated_tab_is_told_to_reload(new_context, folder, serve):
    page = new_context(service_workers="block").new_page()
    page.goto(serve(folder).url)
    wait_until_ready(page)
    deploy(folder, "new")
    assert (
        with_client(page, "return client.read(new ImageData(9, 9)).catch(({ code }) => code)") == "outdated"
    )
    assert with_client(page, "return (await client.read(argument)).text", SEVEN) == "7"


def test_a_damaged_file_is_never_called_ready_and_a_neighbours_cache_is_left_alone(page, site, serve):
    host = serve(site)
    host.faults = {
        "/assets/core-lazy-*": lambda handler: handler.answer(b"<!doctype html>", kind="text/html")
    }
    page.goto(host.url)
    page.evaluate("caches.open('inkdigit /some/ v-000000000000').then(() => {})")
    assert wait_for_state(page, "/ready|failed/.test(state.offline)")["offline"] == "failed"
    host.faults = {}
    page.reload()
    wait_until_saved(page)
    assert len(page.evaluate("caches.keys()")) == 2


def test_a_page_whose_host_drops_the_html_opens_offline(page, site, serve):
    host = serve(site)
    page.goto(host.url)
    wait_until_saved(page)
    host.stop()
    page.goto(host.url + "examples/game")
    assert page.locator("ink-digit").count() > 0


@pytest.mark.parametrize("answers_all", [False, True])
def test_the_next_project_on_the_port_is_seen_and_an_outage_is_not_one(page, site, serve, answers_all):
    def theirs(handler):
        if handler.path == "/" or answers_all:
            return handler.answer(b"<!doctype html><title>Theirs</title>", kind="text/html")
        handler.send_error(404)

    host = serve(site)
    page.goto(host.url)
    wait_until_saved(page)
    host.faults = {"/version.json": lambda handler: handler.send_error(503)}
    page.reload()
    assert page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)")
    host.faults = {"*": theirs}
    page.reload()
    # On a busy machine the first load may not wait for the check.
    page.evaluate("async () => { while ((await caches.keys()).length); }")
    page.reload()
    assert page.title() == "Theirs"
    assert not page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)")


def test_a_reload_cures_an_embedded_pad_whose_script_was_cached(new_context, folder, serve):
    (folder / "theirs.html").write_text('<!doctype html><script type="module" src="theirs.js"></script>')
    (folder / "theirs.js").write_text('import { load } from "./inkdigit.js"; globalThis.load = load;')
    read = "load().then((reader) => reader.read(new ImageData(9, 9))).then((r) => r.status, (e) => e.code)"
    page = new_context().new_page()
    page.goto(serve(folder, {"Cache-Control": "max-age=86400"}).url + "theirs.html")
    deploy(folder, "new")
    assert page.evaluate(read) == "outdated"
    page.reload()
    assert page.evaluate(read) == "empty"
