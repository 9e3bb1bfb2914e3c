"""Pictures through `reader.read` and the Picture view, in a real browser."""

import base64
import csv
import io
import json
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import inkdigit
from picture.pictures import encoded, saved_every_way, stored_sideways, text_bitmap, unreadable_files, written

READ = """async ([content, kind]) => {
  const reader = await (await import("./inkdigit.js")).load();
  const blob = new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]);
  let source = blob;
  if (kind === "img") source = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  else if (kind !== "Blob") {
    const bitmap = await createImageBitmap(blob);
    source = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
    const context = source.getContext("2d");
    context.drawImage(bitmap, 0, 0);
    if (kind === "ImageData") source = context.getImageData(0, 0, bitmap.width, bitmap.height);
  }
  const progress = [];
  return reader.read(source, { onProgress: (done) => progress.push(done) }).then(
    (reading) => ({ reading, progress }),
    ({ code, message }) => ({ code, message }),
  );
}"""


def read(page, content, kind="Blob"):
    return page.evaluate(READ, [base64.b64encode(content).decode(), kind])


@pytest.fixture
def view(app_page):
    app_page.get_by_role("link", name="Picture").click()
    view = app_page.locator(".view-picture")
    expect(view.get_by_role("heading", level=1)).to_be_visible()
    yield view
    if view.locator("article").count():
        view.get_by_role("button", name="Remove all").click()


def choose(view, files):
    with view.page.expect_file_chooser() as chooser:
        view.get_by_role("button", name="Choose pictures").click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])
    expect(view.get_by_role("button", name="Save CSV")).to_be_enabled(timeout=60_000)


def save(view, name):
    with view.page.expect_download() as download:
        view.get_by_role("button", name=name).click()
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def test_every_format(app_page):
    files = saved_every_way("407")
    texts = {name: read(app_page, content)["reading"]["text"] for name, content in files.items()}
    assert texts == dict.fromkeys(files, "407")
    assert read(app_page, text_bitmap("3").encode())["reading"]["text"] == "3"


@pytest.mark.parametrize("kind", ["Blob", "ImageData", "canvas", "img"])
def test_every_kind_of_source_reads_as_in_python(app_page, kind):
    image = written("052\n-3.5 18")
    here, there = inkdigit.read(image), read(app_page, encoded(image), kind)["reading"]
    assert there["text"] == here.text == "052\n-3.5 18"
    assert [number["box"] for number in there["numbers"]] == [number.box for number in here.numbers]
    assert there["confidence"] == pytest.approx(here.confidence, abs=1e-3)


@pytest.mark.parametrize("size", [100, 24])
def test_a_large_photo_reports_progress_and_boxes_in_its_own_pixels(app_page, size):
    photo = Image.new("RGB", (4500, 6000), "white")
    photo.paste(written("52", size, margin=0.5), (2950, 4950))
    result = read(app_page, stored_sideways(photo))
    (number,) = result["reading"]["numbers"]
    assert number["text"] == "52"
    assert number["box"] == pytest.approx(
        [2950 + size * 0.46, 4950 + size * 0.46, size * 1.53, size * 1.08], abs=size / 12
    )
    assert result["progress"] == sorted(result["progress"]) and len(set(result["progress"])) > 5


def test_unreadable_files_name_the_cause(app_page):
    photo = encoded(written("407\n52\n18"), "JPEG")
    for _, content, cause in [*unreadable_files(), ("cut.jpg", photo[: len(photo) // 2], "damaged")]:
        result = read(app_page, content)
        assert result.get("code") == "input" and cause in result["message"]


def test_files_cut_short_are_noticed_without_the_decoder(app_page):
    """Chromium refuses them by itself; Firefox and WebKit would read the part that is there."""
    check = """async (content) => {
      const script = document.querySelector("script[type=module]").src;
      const { isCutShort } = await import(new URL("../runtime/truncation.js", script));
      const whole = new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]);
      const files = [whole, new Blob([whole, "a phone's trailer"]), whole.slice(0, 0.8 * whole.size)];
      return Promise.all(files.map(isCutShort));
    }"""
    image = written("407\n52\n18")
    with_thumbnail = encoded(image, "JPEG", comment=encoded(written("1", 10), "JPEG"))
    for content in [with_thumbnail, *(encoded(image, kind) for kind in ("PNG", "WEBP", "BMP"))]:
        assert app_page.evaluate(check, base64.b64encode(content).decode()) == [False, False, True]


def test_many_files_are_read_corrected_and_exported(view, axe_violations):
    name = '=1+1 <b>"a",.png'
    choose(
        view,
        {"bad.pdf": b"%PDF-1.7", name: encoded(written("007 52\n-3.5")), "3.txt": text_bitmap("3").encode()},
    )
    bad, good, bitmap = view.locator("article").all()
    expect(bad).to_contain_text("This is a PDF")
    expect(good.get_by_role("heading")).to_have_text(name)
    expect(good.get_by_role("listitem")).to_have_text(["007 52", "-3.5"])
    expect(bitmap.locator(".overlay > *")).to_be_visible()
    assert axe_violations(view.page) == []

    good.locator(".overlay > [data-text='2']").click()
    view.page.keyboard.press("9")
    expect(good.get_by_role("listitem").first).to_have_text("007 59")
    expect(view.page.get_by_role("button", name="Learn")).to_be_visible(timeout=60_000)

    assert list(csv.reader(io.StringIO(save(view, "Save CSV")))) == [
        ["file", "line", "status", "number 1", "number 2"],
        ["bad.pdf", "", "error", "", ""],
        [f"'{name}", "1", "ok", '="007"', "59"],
        [f"'{name}", "2", "ok", "-3.5", ""],
        ["3.txt", "1", "ok", "3", ""],
    ]
    records = json.loads(save(view, "Save JSON"))
    assert "PDF" in records[0]["error"] and records[1]["text"] == "007 59\n-3.5"

    good.get_by_role("button", name="Remove picture").click()
    view.page.get_by_role("button", name="Undo").last.click()
    expect(good.get_by_role("listitem").first).to_have_text("007 59")


def test_a_large_photo_is_shown_reduced_with_its_boxes_in_place(view):
    photo = Image.new("RGB", (3000, 4000), "white")
    photo.paste(written("7", 400, margin=0.1), (1460, 2960))
    choose(view, {"large.jpg": stored_sideways(photo)})
    expect(view.locator("img")).to_have_js_property("naturalWidth", 1500)
    stage, box = (view.locator(part).bounding_box() for part in (".stage", ".overlay > *"))
    assert (box["x"] - stage["x"]) / stage["width"] == pytest.approx(0.5, abs=0.02)
    assert (box["y"] - stage["y"]) / stage["height"] == pytest.approx(0.75, abs=0.02)


def test_a_crop_reads_part_and_keeps_corrections(view):
    choose(view, {"sums.png": encoded(written("407\n52"))})
    view.locator(".transcript").get_by_role("button", name="5").click()
    view.page.keyboard.press("6")
    view.get_by_role("button", name="Crop").click()
    stage = view.locator(".stage")
    stage.scroll_into_view_if_needed()
    x, y, width, height = stage.bounding_box().values()
    view.page.mouse.move(x + 0.03 * width, y + 0.5 * height)
    view.page.mouse.down()
    view.page.mouse.move(x + 0.8 * width, y + 0.97 * height)
    view.page.mouse.up()
    view.get_by_role("button", name="Read this part").click()
    expect(view.get_by_role("listitem")).to_have_text(["62"], timeout=60_000)


@pytest.mark.parametrize("way", ["drop", "paste"])
def test_dropping_and_pasting(view, way):
    view.page.evaluate(
        """([way, content]) => {
          const files = new DataTransfer();
          const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
          files.items.add(new File([bytes], "image.png", { type: "image/png" }));
          const init = { dataTransfer: files, clipboardData: files, bubbles: true, cancelable: true };
          document.body.dispatchEvent(new (way === "drop" ? DragEvent : ClipboardEvent)(way, init));
        }""",
        [way, base64.b64encode(encoded(written("63"))).decode()],
    )
    expect(view.get_by_role("listitem")).to_have_text(["63"], timeout=60_000)


def test_the_camera_takes_a_photo_and_is_let_go(view):
    view.page.evaluate(
        """async (content) => {
          const image = Object.assign(new Image(), { src: `data:image/png;base64,${content}` });
          await image.decode();
          const scene = Object.assign(document.createElement("canvas"), { width: 320, height: 120 });
          const film = () => scene.getContext("2d").drawImage(image, 0, 0, 320, 120);
          film();
          window.camera = scene.captureStream();
          window.filming = setInterval(film, 100);
          navigator.mediaDevices.getUserMedia = async () => window.camera;
        }""",
        base64.b64encode(encoded(written("86032"))).decode(),
    )
    view.get_by_role("button", name="Take a photo").click()
    view.get_by_role("button", name="Take it").click()
    expect(view.get_by_role("listitem")).to_have_text(["86032"], timeout=60_000)
    assert view.page.evaluate("clearInterval(filming), camera.getTracks()[0].readyState") == "ended"
