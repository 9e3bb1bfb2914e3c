"""Driving the Teach view and the store behind it."""

import json

from playwright.sync_api import expect

STORE = "import(new URL('store.js', document.querySelector('link[href$=\"/client.js\"]').href))"


def with_store(page, body, argument=None):
    """Run the body of an async function that has `store`, the page's own store.js, and `argument`."""
    return page.evaluate(f"async (argument) => {{ const store = await {STORE}; {body} }}", argument)


def stored_labels(page):
    """Each set's labels, in the order taught."""
    body = """const sets = await Promise.all((await store.listSets()).map(store.findSet));
      return Object.fromEntries(sets.map((set) => [set.name, set.examples.map(({ label }) => label)]))"""
    return with_store(page, body)


def open_view(page, name):
    page.evaluate("(name) => { location.hash = `#/${name}` }", name)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def undo(page, index=-1):
    button(page.locator("#toasts"), "Undo").nth(index).click()


def rename(page, name):
    button(page, "Settings").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".set-heading h2")).to_have_text(name)


def delete_set(page):
    button(page, "Delete this set").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator("#toasts")).to_contain_text("Deleted")


def import_set(page, content, wait=True):
    text = content if isinstance(content, str) else json.dumps(content)
    file = {"name": "set.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator(".view-teach input[type=file]").set_input_files(file)
    if wait:
        expect(page.locator(".set-heading h2")).to_have_text(content["name"])
