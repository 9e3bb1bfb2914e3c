"""Pictures through `reader.read` and the Picture view, in a real browser."""

import base64
import io
import json

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

import inkdigit
from browser.checking import choose, expect_rows, press, saved, saved_csv
from picture.pictures import encoded, saved_every_way, stored_sideways, text_bitmap, unreadable_files, written
from sheets.documents import cut_tiff, locked_pdf, mixed_tiff, pdf_of, with_page_damaged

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

READ_PAGES = """async (content) => {
  const reader = await (await import("./inkdigit.js")).load();
  const blob = new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]);
  const progress = [];
  const pages = await Array.fromAsync(reader.readPages(blob, { onProgress: (done) => progress.push(done) }));
  return { pages, progress };
}"""


def read(page, content, kind="Blob"):
    return page.evaluate(READ, [base64.b64encode(content).decode(), kind])


@pytest.fixture
def view(app_page):
    app_page.get_by_role("link", name="Picture").click()
    view = app_page.locator(".view-picture")
    expect(view.get_by_role("button", name="Choose pictures")).to_be_visible()
    yield view
    view.locator(".outlet .quiet").dispatch_event("click")
    app_page.evaluate("document.getElementById('toasts').replaceChildren()")


def test_every_format(app_page):
    files = saved_every_way("407") | {"photo.avif": encoded(written("407"), "AVIF")}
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
        [2950 + size * 0.46, 4950 + size * 0.46, size * 1.53, size * 1.08], abs=max(size / 12, 3)
    )
    assert result["progress"] == sorted(result["progress"]) and len(set(result["progress"])) > 5


def test_a_photo_that_is_decoded_small_keeps_every_orientation(app_page):
    corner = """async (content) => {
      const script = document.querySelector("script[type=module]").src;
      const { wholeFrame } = await import(new URL("../runtime/image.js", script));
      const file = new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]);
      const { bytes, width, size, scale } = await wholeFrame(file, 1);
      const dark = bytes.findIndex((level) => level < 128) / 4;
      return [...size, scale * (dark % width), scale * Math.floor(dark / width)];
    }"""
    stored = Image.new("L", (2401, 1801), "white")
    stored.paste(0, (100, 200, 300, 260))
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x0112] = orientation
        content = encoded(stored, "JPEG", exif=exif)
        shown = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
        expected = [*shown.size, *shown.point(lambda level: level < 128).getbbox()[:2]]
        assert app_page.evaluate(corner, base64.b64encode(content).decode()) == pytest.approx(expected, abs=2)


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


def test_pdfs_and_tiffs_read_as_in_python(app_page, tmp_path):
    # Pillow stores these as CCITT, JPEG 2000 and JPEG, each of which has its own decoder.
    files = [pdf_of("407", "52", mode="1"), pdf_of("63", mode="RGBA")]
    files += [with_page_damaged(pdf_of("407", "52", "18"), 2), mixed_tiff()[0]]
    for content in [*files, encoded(written("7"))]:
        (tmp_path / "scan").write_bytes(content)
        result = app_page.evaluate(READ_PAGES, base64.b64encode(content).decode())
        here, there = (
            [[page.get(key) for key in ("page", "text", "error")] for page in pages]
            for pages in (inkdigit.read_pages(tmp_path / "scan"), result["pages"])
        )
        assert there == here
        assert result["progress"] == sorted(result["progress"]) and result["progress"][-1] == 1
    first, *lost = app_page.evaluate(READ_PAGES, base64.b64encode(cut_tiff()).decode())["pages"]
    assert first["text"] == "52" and [page["page"] for page in lost if "damaged" in page["error"]] == [2, 3]


def test_read_takes_one_page_and_names_what_is_wrong_with_other_files(app_page):
    assert read(app_page, pdf_of("407"))["reading"]["text"] == "407"
    for content, cause in [
        (pdf_of("1", "2"), "several pages"),
        (locked_pdf(), "password"),
        (b"II*\0junk", "TIFF"),
    ]:
        assert cause in read(app_page, content)["message"]


def test_many_files_are_read_corrected_and_exported(view):
    name = '=1+1 <b>"a",.png'
    stack = with_page_damaged(pdf_of("18", "52", "96"), 2)
    files = {name: encoded(written("007 52\n-3.5")), "locked.pdf": locked_pdf(), "stack.pdf": stack}
    choose(view, files | {"3.txt": text_bitmap("3").encode()})
    expect(view.get_by_role("heading", level=2)).to_have_text(name)
    expect(view.locator(".tally")).to_have_text("4 of 6 pages read; 2 could not be")
    view.locator(".overlay > [data-text='52']").click()
    view.page.keyboard.type("59\n")
    assert saved_csv(view) == [
        "file|page|row|column 1|column 2|note",
        f'\'{name}|1|1|="007"|59|',
        f"'{name}|1|2|-3.5||",
        "stack.pdf|1|1|18||",
        "stack.pdf|3|1|96||",
        "3.txt|1|1|3||",
        "",
        "file|page|note",
        "locked.pdf||not read: This PDF needs a password. Save a copy without one.",
        "stack.pdf|2|not read: This page is damaged or cut short. Scan or export it again.",
    ]
    records = json.loads(saved(view, "Save JSON").read_bytes())
    assert records[0]["text"] == "007 59\n-3.5" and "password" in records[1]["error"]

    press(view, "Remove picture")
    expect(view.get_by_role("alert")).to_contain_text("password")
    press(view, "3.txt")
    expect(view.locator(".overlay > [data-text='3']")).to_be_visible()
    view.page.locator("#toasts").get_by_role("button", name="Undo").last.click()
    expect_rows(view, ["007|59", "-3.5"])


def test_a_symbol_can_be_learnt_after_its_file_has_moved(view, tmp_path):
    written("52").save(tmp_path / "scan.png")
    view.locator("input[multiple]").set_input_files(tmp_path / "scan.png")
    expect_rows(view, ["52"])
    (tmp_path / "scan.png").rename(tmp_path / "filed.png")
    view.locator("td").click()
    press(view, "2: change this symbol")
    view.page.keyboard.press("9")
    view.page.get_by_role("button", name="Learn this").click()
    expect(view.locator(".model-in-use")).to_contain_text("My handwriting")
    expect_rows(view, ["59"])
    view.locator(".model-in-use").click()


def test_a_large_photo_is_shown_reduced_with_its_boxes_in_place(view):
    photo = Image.new("RGB", (3000, 4000), "white")
    photo.paste(written("7", 400, margin=0.1), (1460, 2960))
    choose(view, {"large.jpg": stored_sideways(photo)})
    expect(view.locator(".overlay > *")).to_be_visible()
    stage, box = (view.locator(part).bounding_box() for part in (".stage", ".overlay > *"))
    assert (box["x"] - stage["x"]) / stage["width"] == pytest.approx(0.5, abs=0.02)
    assert (box["y"] - stage["y"]) / stage["height"] == pytest.approx(0.75, abs=0.02)


def test_a_crop_reads_part_and_keeps_corrections(view):
    choose(view, {"sums.png": encoded(written("407\n52"))})
    view.get_by_role("gridcell", name="52").click()
    view.page.keyboard.type("62")
    view.get_by_role("button", name="Crop").click()
    stage = view.locator(".stage")
    stage.scroll_into_view_if_needed()
    x, y, width, height = stage.bounding_box().values()
    view.page.mouse.move(x + 0.03 * width, y + 0.5 * height)
    view.page.mouse.down()
    view.page.mouse.move(x + 0.8 * width, y + 0.97 * height)
    view.page.mouse.up()
    view.get_by_role("button", name="Read this part").click()
    expect_rows(view, ["62"])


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
    expect_rows(view, ["63"])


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
          navigator.mediaDevices.getUserMedia = () => {
            window.requests = (window.requests ?? 0) + 1;
            return new Promise((resolve) => setTimeout(resolve, 100, window.camera));
          };
        }""",
        base64.b64encode(encoded(written("86032"))).decode(),
    )
    view.get_by_role("button", name="Take a photo").evaluate("(button) => (button.click(), button.click())")
    view.get_by_role("button", name="Take it").click()
    expect_rows(view, ["86032"])
    assert view.page.evaluate("clearInterval(filming), [requests, camera.getTracks()[0].readyState]") == [
        1,
        "ended",
    ]
