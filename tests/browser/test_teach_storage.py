"""Taught sets survive two tabs, a tab closed in mid-write, and storage that is full or denied."""

import json
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from browser.teaching import button, import_set, stored_labels, with_store
from teaching.writing import taught_set

ADD = """const [name, labels] = argument;
  const header = { format: "inkdigit-taught-set", version: 1, name, base: null, method: "knn" };
  const put = labels.map((label) => ({ id: store.newId(), label, strokes: [[[0, 0], [9, 9]]] }));
  const add = () =>
    store.editSet(name, (set) => ({ ...header, examples: [...(set?.examples ?? []), ...put] }));"""
DATABASE_1 = """(name) => new Promise((resolve) => {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("sets", { keyPath: "name" }).put(
      { format: "inkdigit-taught-set", version: 1, name: "Old", base: null, revision: "r" });
    request.result.createObjectStore("descriptions", { keyPath: ["set", "id"] });
    request.result.createObjectStore("examples", { keyPath: ["set", "id"] }).put(
      { set: "Old", id: "0", label: "✓", strokes: [[[0, 5], [3, 9], [9, 0]]] });
  };
  request.onsuccess = () => resolve(request.result.close());
})"""


@pytest.fixture
def tabs(new_context, site_url):
    """Opens tabs of one profile in which the store works but Python is never fetched."""
    context = new_context(service_workers="block")
    context.route("**/assets/**", lambda route: route.abort())

    def open_tab(path=""):
        tab = context.new_page()
        tab.goto(site_url + path)
        return tab

    return open_tab


def add(tab, name, labels):
    with_store(tab, ADD + "await add()", [name, list(labels)])


def test_two_tabs_keep_and_show_each_others_examples(tabs):
    first, second = tabs("#/teach"), tabs()
    add(first, "Both", "a")
    add(second, "Both", "b")
    add(first, "Both", "c")
    add(second, "Both", "d")
    expect(first.locator(".tile")).to_have_count(4)

    many = ADD + "for (const each of put.splice(0)) { put[0] = each; await add(); }"
    with_store(first, f"globalThis.done = (async () => {{ {many} }})()", ["Both", ["e"] * 20])
    with_store(second, many, ["Both", ["f"] * 20])
    first.evaluate("done")
    for tab in (first, second):
        assert sorted(stored_labels(tab)["Both"]) == [*"abcd", *"e" * 20, *"f" * 20]


def test_a_tab_closed_in_mid_write_leaves_the_set_as_it_was(tabs):
    doomed, other = tabs(), tabs()
    add(doomed, "Set", "a")
    stall_midway = """const { put: write } = IDBObjectStore.prototype;
      let count = 0;
      await new Promise((resolve) => {
        IDBObjectStore.prototype.put = function (record) {
          const spin = () => { this.get("").onsuccess = spin };
          if (++count === 500) { spin(); resolve(); }
          return write.call(this, record);
        };
        add();
      });"""
    with_store(doomed, ADD + stall_midway, ["Set", ["b"] * 1000])
    doomed.close()
    assert stored_labels(other) == {"Set": ["a"]}


def test_records_of_database_version_1_still_open(tabs, site_url):
    tab = tabs()
    tab.evaluate(
        DATABASE_1,
        f"inkdigit:{urlparse(site_url).path}:taught",
    )
    assert stored_labels(tab) == {"Old": ["✓"]}
    tab.evaluate(
        "([key, value]) => localStorage.setItem(key, value)",
        [f"inkdigit:{urlparse(site_url).path}:model.digits", '{"model": "taught:Old"}'],
    )
    tab.reload()
    tab.get_by_role("radio", name="Math").check()
    expect(tab.locator("#pad .model-in-use")).to_have_text("Reading with Old")


def test_a_change_that_does_not_fit_is_kept_and_written_once_there_is_room(tabs, site_url):
    tab, other = tabs("#/teach"), tabs()
    origin = "{0.scheme}://{0.netloc}".format(urlparse(site_url))
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    add(tab, "Set", "ab")
    expect(tab.locator(".view-teach .notice.doubt")).to_contain_text("Storage is full")
    assert (stored_labels(tab), stored_labels(other)) == ({"Set": ["a", "b"]}, {})

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    add(tab, "Set", "c")
    expect(tab.locator(".view-teach .notice.doubt")).to_be_hidden()
    assert stored_labels(other) == {"Set": ["a", "b", "c"]}


def test_with_storage_denied_teaching_works_and_export_is_offered(new_context, site_url):
    page = new_context(service_workers="block").new_page()
    page.add_init_script(
        """indexedDB.open = () => { throw new DOMException("denied", "SecurityError") };
        navigator.storage.persist = async () => { globalThis.askedToPersist = true; return false };"""
    )
    page.goto(site_url + "#/teach")
    expect(page.locator(".view-teach .notice.doubt")).to_contain_text("denies storage")
    taught = taught_set("✓✗", each=2)
    import_set(page, taught)
    expect(page.locator(".score")).to_contain_text("4 of 4")
    assert page.evaluate("askedToPersist")
    with page.expect_download() as download:
        button(page.locator(".toast.error"), "Export").click()
    assert json.loads(download.value.path().read_bytes())["examples"] == taught["examples"]
