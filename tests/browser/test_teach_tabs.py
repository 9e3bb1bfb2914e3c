"""Every edit and undo applies to a set as it is stored now, whatever this or another tab has done since."""

import pytest
from playwright.sync_api import expect

from browser.driving import FOUR, SEVEN, wait_for_value, wait_until_ready
from browser.teaching import (
    button,
    delete_set,
    import_set,
    open_view,
    rename,
    stored_labels,
    undo,
    with_store,
)
from teaching.writing import taught_set


@pytest.fixture(scope="module")
def two_tabs(app_page):
    other = app_page.context.new_page()
    other.goto(app_page.url)
    wait_until_ready(other)
    return app_page, other


@pytest.fixture
def tabs(two_tabs):
    """Both on the Teach view, with nothing taught."""
    with_store(two_tabs[0], "for (const { id } of await store.listSets()) await store.editSet(id, () => {})")
    for tab in two_tabs:
        tab.evaluate("toasts.replaceChildren(), pad.clear()")
        open_view(tab, "teach")
        expect(tab.locator(".starters")).to_be_visible()
    return two_tabs


def chip(page):
    return page.locator(".view:not([hidden]) .model-in-use")


def learn(page, strokes, read, meant):
    open_view(page, "")
    page.evaluate("(strokes) => { pad.state = ''; pad.strokes = strokes }", strokes)
    wait_for_value(page, read)
    page.evaluate("(text) => pad.correct(pad.reading.numbers[0].symbols[0], text)", meant)
    button(page, "Learn this").click()
    expect(page.locator("#toasts")).to_contain_text(f"Added this “{meant}”")


def test_the_set_in_use_stays_in_use_through_a_new_name_and_an_undone_deletion(tabs):
    first, second = tabs
    import_set(first, taught_set("✓✗", each=2))
    button(second, "Use this set").click()
    rename(first, "Marks")
    for view in ("methods", "teach", ""):
        open_view(second, view)
        expect(chip(second)).to_have_text("Reading with Marks")
    delete_set(first)
    expect(chip(second)).to_be_hidden()
    undo(first)
    expect(chip(second)).to_have_text("Reading with Marks")


def test_undo_after_a_new_name_makes_no_second_set(tabs):
    page, _ = tabs
    import_set(page, taught_set("✓✗", each=1))
    button(page, "Delete “✓” and its examples").click()
    rename(page, "Marks")
    undo(page)
    expect(page.locator(".tile")).to_have_count(2)
    assert stored_labels(page) == {"Marks": ["✓", "✗"]}


def test_relabelling_offers_the_sets_symbols_and_brings_no_deleted_set_back(tabs):
    first, second = tabs
    import_set(first, taught_set("✓✗", each=1))
    first.locator(".tile").first.click()
    button(first, "Relabel").click()
    delete_set(second)
    button(first.get_by_role("dialog"), "✗").click()
    expect(first.get_by_role("alert")).to_contain_text("has been deleted")
    first.go_back()
    expect(first.get_by_role("dialog")).to_have_count(0)
    assert stored_labels(first) == {}


def test_two_tabs_each_add_a_symbol(tabs):
    import_set(tabs[0], taught_set("✓", each=1))
    for tab, label in zip(tabs, "ab", strict=True):
        button(tab, "Add a symbol").click()
        tab.get_by_label("Read it as").fill(label)
    for tab in tabs:
        tab.keyboard.press("Enter")
    expect(tabs[0].locator(".key")).to_have_count(3)


def test_deleting_takes_what_another_tab_has_added_and_undo_gives_it_back(tabs):
    first, second = tabs
    import_set(first, taught_set("✓", each=1))
    button(first, "Delete this set").click()
    import_set(second, taught_set("✗", each=1))
    expect(second.locator(".tile")).to_have_count(2)
    button(first.get_by_role("dialog"), "Delete").click()
    expect(second.locator(".starters")).to_be_visible()
    import_set(second, taught_set("+", each=1))
    undo(first)
    expect(first.locator(".set-tab")).to_have_count(2)
    assert stored_labels(first) == {"Test": ["+"], "Test (2)": ["✓", "✗"]}


def test_undoing_the_first_of_two_lessons_leaves_the_set_in_use(tabs):
    page, _ = tabs
    learn(page, FOUR, "4", "9")
    learn(page, SEVEN, "7", "1")
    undo(page, 0)
    expect(page.locator("#toasts")).not_to_contain_text("“9”")
    open_view(page, "teach")
    expect(page.locator(".tile")).to_have_count(1)
    expect(chip(page)).to_have_text("Reading with My handwriting")
    undo(page)
    expect(page.locator(".starters")).to_be_visible()
    expect(chip(page)).to_be_hidden()


def test_an_import_cannot_make_a_set_unreadable(tabs):
    page, _ = tabs
    roman = taught_set("") | {"base": "roman", "examples": [{"label": "V", "strokes": SEVEN}]}
    import_set(page, roman)
    import_set(page, taught_set("✓", each=1), wait=False)
    expect(page.locator(".toast.error")).to_contain_text("can hold only I V X")
    assert stored_labels(page) == {"Test": ["V"]}


def test_taught_symbols_are_on_the_keypad_and_can_be_typed(tabs):
    page, _ = tabs
    import_set(page, taught_set("✓✗", each=2))
    pad = page.locator("#trial-pad")
    pad.get_by_role("textbox").fill("✓✗")
    wait_for_value(page, "✓✗", "#trial-pad")
    pad.evaluate("(pad, strokes) => { pad.strokes = strokes }", taught_set("✓")["examples"][0]["strokes"])
    pad.get_by_role("button", name="✓: change").press("Enter")
    button(page.get_by_role("dialog"), "✗").click()
    wait_for_value(page, "✗", "#trial-pad")


def test_the_seven_days_are_named_beside_the_ways_out(tabs):
    page, _ = tabs
    import_set(page, taught_set("✓", each=1))
    expect(page.locator(".keeping")).to_contain_text("Safari deletes them after seven days")
    with page.expect_download():
        button(page, "Export a copy").click()
    button(page, "Install").click()
    expect(page.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    button(page, "OK").click()


def test_the_warning_that_storage_is_full_goes_with_the_next_good_save(tabs):
    page, _ = tabs
    page.evaluate(
        """() => {
          const { put } = IDBObjectStore.prototype;
          IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
          globalThis.makeRoom = () => { IDBObjectStore.prototype.put = put };
        }"""
    )
    import_set(page, taught_set("✓", each=1))
    expect(page.locator(".toast.error")).to_contain_text("Storage is full")
    page.evaluate("makeRoom()")
    rename(page, "Marks")
    expect(page.get_by_text("Storage is full")).to_have_count(0)
