"""The Picture view with Readings that a test writes out."""

import csv
import io
import json
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from picture.pictures import encoded, written

# Answers `picture.read` in the worker's place, while the test has Readings for it. All else goes to Python.
SCRIPTED_READER = """
globalThis.readings = [];
globalThis.asked = [];
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (message, ...rest) {
  if (message.name === "picture.read") asked.push(JSON.parse(message.params));
  if (message.name !== "picture.read" || !readings.length) return postMessage.call(this, message, ...rest);
  const data = JSON.stringify({ result: readings.shift(), id: message.id });
  setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
};
"""


def picture_of(reading, size=(640, 400)):
    image = Image.new("RGB", size, "white")
    for number in reading["numbers"] + reading["words"]:
        for symbol in number["symbols"]:
            if symbol["text"] in "0123456789.":
                image.paste(written(symbol["text"], 34, margin=0.1), tuple(symbol["box"][:2]))
    for table in reading["tables"]:
        for x, y, width, height in (cell["box"] for row in table["rows"] for cell in row):
            ImageDraw.Draw(image).rectangle([x, y, x + width, y + height], outline="grey")
    return image


def script(view, *readings):
    view.page.evaluate("(json) => readings.push(...JSON.parse(json))", json.dumps(readings))


def choose(view, files):
    with view.page.expect_file_chooser() as chooser:
        view.get_by_role("button", name="Choose pictures").click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])
    expect(view.locator(".transcript, .notice.error")).to_be_attached()
    expect(view.locator(".tally progress")).to_have_js_property("hidden", True)


def open_sheets(view, *readings):
    script(view, *readings)
    choose(view, {f"{count}.png": encoded(picture_of(each)) for count, each in enumerate(readings, 1)})
    expect(view.locator(".stage")).to_be_visible()


def expect_rows(view, rows, block=".transcript table:not(.words)"):
    """Each row is its cells' texts between bars."""
    expect(view.locator(f"{block} td")).to_have_text([text for row in rows for text in row.split("|")])
    lengths = view.locator(f"{block} tr").evaluate_all("rows => rows.map((row) => row.children.length)")
    assert lengths == [row.count("|") + 1 for row in rows]


def press(view, name):
    view.get_by_role("button", name=name).click()


def saved(view, name):
    with view.page.expect_download() as download:
        press(view, name)
    return Path(download.value.path())


def saved_csv(view):
    text = saved(view, "Save CSV").read_text(encoding="utf-8-sig")
    return ["|".join(row) for row in csv.reader(io.StringIO(text))]
