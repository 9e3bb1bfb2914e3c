"""Pictures and corrections come back, in each browser engine."""

from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys

from browser.checking import choose, expect_rows, press
from browser.test_engines import driver, reload, wait_for  # noqa: F401
from picture.pictures import encoded, written
from sheets.documents import mixed_tiff, pdf_of

STORED = """async () => {
  const [{ name }] = (await indexedDB.databases()).filter(({ name }) => name.endsWith(":work"));
  const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await settled(indexedDB.open(name));
  const records = await settled(database.transaction("work").objectStore("work").getAll());
  database.close();
  return records.filter(({ kind }) => kind.startsWith("picture")).map(({ kind }) => kind.split(" ")[0]);
}"""


def wait_until_stored(page, kinds):
    for _ in range(200):
        if page.evaluate(STORED) == kinds:
            return
        page.wait_for_timeout(50)
    assert page.evaluate(STORED) == kinds


def test_work_outlasts_reload_and_back_until_it_is_removed(open_page):
    page = open_page("#/picture")
    view = page.locator(".view-picture")
    choose(view, {"scan.png": encoded(written("407"))})
    view.locator("td").click()
    page.keyboard.type("401\n")
    everything = ["picture-bytes", "picture-file", "picture-page", "picture-result"]
    wait_until_stored(page, everything)
    page.reload()
    expect_rows(view, ["401"])
    page.get_by_role("link", name="Form example").click()
    page.go_back()
    expect_rows(view, ["401"])
    press(view, "Undo")
    expect_rows(view, ["407"])
    press(view, "Redo")

    press(view, "Remove all")
    wait_until_stored(page, [])
    page.locator("#toasts").get_by_role("button", name="Undo").click()
    wait_until_stored(page, everything)
    page.reload()
    expect_rows(view, ["401"])
    expect(view.locator(".stage canvas")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my work").click()
    expect(view.locator("article")).to_be_hidden()
    wait_until_stored(page, [])


def test_a_full_store_is_reported_and_the_work_goes_on(open_page):
    page = open_page("#/picture")
    page.evaluate(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }; 0"
    )
    view = page.locator(".view-picture")
    choose(view, {"scan.png": encoded(written("407"))})
    expect_rows(view, ["407"])
    expect(view.get_by_role("alert")).to_contain_text("no room")


def test_a_stack_is_read_offline_and_comes_back(driver, site, serve, tmp_path):  # noqa: F811
    host = serve(site)
    driver.get(f"{host.url}#/picture")
    wait_for(driver, "$('#offline .good')")
    host.stop()
    reload(driver)
    files = {"a.pdf": pdf_of("407", "52", mode="1"), "b.tif": mixed_tiff()[0]}
    picker = wait_for(driver, "$('.view-picture input[multiple]')")
    driver.execute_script("arguments[0].hidden = false", picker)
    for (name, content), pages in zip(files.items(), (2, 7), strict=True):
        (tmp_path / name).write_bytes(content)
        picker.send_keys(str(tmp_path / name))
        wait_for(driver, f"$('.tally').textContent === '{pages} of {pages} pages read'")
        (tmp_path / name).unlink()

    wait_for(driver, "$('.chips button')").click()
    wait_for(driver, "$('.transcript td')?.textContent === '407' && $('.transcript td')").click()
    ActionChains(driver).send_keys("401", Keys.ENTER).perform()
    wait_for(driver, "$('.transcript td').textContent === '401'")
    reload(driver)
    wait_for(driver, "$('.transcript td')?.textContent === '401' && $('.stage:not(.waiting) .overlay > *')")
    wait_for(driver, "$('.tally').textContent === '7 of 7 pages read'")
