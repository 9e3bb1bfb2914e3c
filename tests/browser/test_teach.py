"""Teaching on the page: drawing examples, learning from corrections, and carrying sets as files."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import inkdigit
from browser.driving import FOUR, draw, wait_for_value, wait_until_ready, with_client
from browser.teaching import button, import_set, open_view, rename, stored_labels, undo, with_store
from picture.pictures import encoded, written
from teaching.writing import CHINESE, taught_set, write

FORMAT_1 = Path(__file__).parents[1] / "teaching" / "format-1.inkdigit.json"


@pytest.fixture
def page(app_page):
    """The shared page, on the Teach view, with nothing taught."""
    with_store(
        app_page,
        """for (const { id } of await store.listSets()) await store.editSet(id, () => undefined);
        document.getElementById("toasts").replaceChildren();""",
    )
    open_view(app_page, "teach")
    expect(app_page.locator(".starters")).to_be_visible()
    return app_page


def test_symbols_are_taught_tested_and_used_at_once(page, axe_violations):
    rng = np.random.default_rng(0)
    assert axe_violations(page) == []
    page.get_by_role("button", name="Ticks and crosses").click()
    for count, symbol in enumerate("✓✓✓✓✓✗✗", 1):  # the fifth tick moves the lesson on to crosses
        expect(page.locator(".key[aria-pressed=true] .symbol")).to_have_text(symbol)
        draw(page, [stroke[::3] for stroke in write(symbol, rng)], "#lesson-pad")
        button(page, "Add example").click()
        expect(page.locator(".tile")).to_have_count(count)
    expect(page.locator(".score")).to_contain_text("7 of 7 examples")
    page.locator("#trial-pad").evaluate("(pad, strokes) => { pad.strokes = strokes }", write("✗✓✓", rng))
    wait_for_value(page, "✗✓✓", "#trial-pad")
    assert axe_violations(page) == []

    button(page, "Use this set").click()
    expect(page.locator("#pad .model-in-use")).to_contain_text("Ticks and crosses")
    page.reload()
    wait_until_ready(page)
    page.locator("#pad").evaluate("(pad, strokes) => { pad.strokes = strokes }", write("✓✗", rng))
    wait_for_value(page, "✓✗")


def test_a_half_drawn_example_stays_with_its_own_set(page):
    drawn = "document.getElementById('lesson-pad').strokes.length"
    import_set(page, taught_set("✓", name="First"))
    draw(page, FOUR, "#lesson-pad")
    import_set(page, taught_set("✗", name="Second"))
    assert page.evaluate(drawn) == 0
    button(page, "First").click()
    expect(button(page, "Add example")).to_be_enabled()
    assert page.evaluate(drawn) == len(FOUR)


def test_a_correction_is_learnt_in_one_tap_and_undone_in_another(page):
    open_view(page, "")
    pad = page.locator("#pad")
    pad.evaluate("(pad, strokes) => { pad.strokes = strokes }", FOUR)
    wait_for_value(page, "4")
    pad.evaluate("(pad) => pad.correct(pad.reading.numbers[0].symbols[0], '9')")
    assert stored_labels(page) == {}
    button(page, "Learn this").click()
    expect(page.locator("#pad .model-in-use")).to_contain_text("My handwriting")
    assert stored_labels(page) == {"My handwriting": ["9"]}

    read = "return (await client.read(argument.strokes, argument)).text"
    assert with_client(page, read, {"strokes": FOUR, "model": "taught:My handwriting"}) == "9"
    assert with_client(page, read, {"strokes": FOUR}) == "4"  # taught data is used only when asked for
    undo(page)
    expect(page.locator("#pad .model-in-use")).to_be_hidden()
    assert stored_labels(page) == {}


def read_after_a_lesson(page):
    """A picture of 52 3, once its 2 has been taught as a 9."""
    photo = encoded(written("52 3"))
    open_view(page, "picture")
    file = {"name": "photo.png", "mimeType": "image/png", "buffer": photo}
    page.locator(".view-picture input[type=file]").first.set_input_files(file)
    page.locator(".overlay > [data-text='52']").click()
    page.locator(".loupe [data-text='2']").click()
    page.keyboard.press("9")
    button(page, "Learn this").click()
    expect(page.locator("#toasts")).to_contain_text("Added this “9” to “My handwriting”. It may take 2 more")
    assert with_store(
        page, "return 'pixels' in (await store.findSet({ name: 'My handwriting' })).examples[0]"
    )
    read = "return client.read(new Blob([Uint8Array.from(argument)]), { model: 'taught:My handwriting' })"
    return with_client(page, read, list(photo))


def test_a_correction_in_a_picture_is_learnt_as_pixels(page):
    symbol = read_after_a_lesson(page)["numbers"][0]["symbols"][1]
    offered = [one["text"] for one in symbol["alternatives"]]
    assert symbol["text"] == "9" or (symbol["status"] == "unsure" and offered[0] == "9")


def test_one_lesson_overrules_the_picture_that_it_came_from(page):
    assert read_after_a_lesson(page)["text"] == "59 3"


def test_examples_are_relabelled_and_deleted_with_undo(page):
    import_set(page, taught_set("✓✗", each=3))
    page.locator(".tile").first.click()
    button(page, "Relabel").click()
    page.get_by_label("Read it as").fill("✗")
    page.keyboard.press("Enter")
    expect(page.locator(".confusions")).to_contain_text("✗ read as ✓")
    expect(page.get_by_role("button", name="“✗”, example 1. Read as “✓”.")).to_be_visible()
    undo(page)
    expect(page.locator(".score")).to_contain_text("6 of 6")

    button(page, "Delete “✓” and its examples").click()
    expect(page.locator(".tile")).to_have_count(3)
    undo(page)
    expect(page.locator(".tile")).to_have_count(6)
    assert stored_labels(page) == {"Test": [*"✓✓✓✗✗✗"]}

    rename(page, "Marks")
    button(page, "Delete this set").click()
    button(page, "Cancel").click()
    assert stored_labels(page) == {"Marks": [*"✓✓✓✗✗✗"]}


def test_the_network_trains_with_a_live_curve_and_can_be_cancelled(page):
    import_set(page, taught_set(CHINESE))
    method = "return (await store.findSet({ name: 'Test' })).method"
    page.get_by_role("radio", name="BP network").check()
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
          observer.disconnect();
          document.querySelector(".method .footer button").click();
        }).observe(document.querySelector(".method .chart svg"), { childList: true })"""
    )
    button(page, "Train").click()
    expect(page.locator(".method")).to_contain_text("Cancelled")
    assert with_store(page, method) == "knn"

    button(page, "Train").click()
    expect(page.locator("#toasts")).to_contain_text("Trained")
    heights = [
        float(point.split(",")[1])
        for point in page.locator(".method polyline").get_attribute("points").split()
    ]
    assert len(heights) > 20 and heights[-1] > heights[0] + 20
    assert with_store(page, method) == "bp"
    strokes = write("二十八", np.random.default_rng(1))
    page.locator("#trial-pad").evaluate("(pad, strokes) => { pad.strokes = strokes }", strokes)
    wait_for_value(page, "二十八", "#trial-pad")


def test_an_exported_file_is_the_model_in_every_interface(page, site, tmp_path):
    original = json.loads(FORMAT_1.read_bytes())
    import_set(page, original)
    expect(page.locator("canvas.thumbnail")).to_have_count(2)
    with page.expect_download() as download:
        button(page, "Export").click()
    assert download.value.suggested_filename == "Sums 算式.inkdigit.json"
    download.value.save_as(path := tmp_path / "set.json")
    assert json.loads(path.read_bytes()) == original

    strokes = write("7+2", np.random.default_rng(2))
    expected = inkdigit.read(strokes, model=path)
    page.route("**/set.json", lambda route: route.fulfill(path=path))
    readings = with_client(
        page,
        """const [strokes, text] = argument;
        const models = ["set.json", new Blob([text]), JSON.parse(text), "taught:Sums 算式"];
        const pad = Object.assign(document.createElement("ink-digit"), { id: "embedded", strokes });
        pad.setAttribute("model", "set.json");
        document.querySelector("main").append(pad);
        return Promise.all(models.map((model) => client.read(strokes, { model })));""",
        [strokes, path.read_text(encoding="utf-8")],
    )
    assert [reading["text"] for reading in readings] == [expected.text] * 4 == ["7+2"] * 4
    assert [reading["confidence"] for reading in readings] == pytest.approx(
        [expected.confidence] * 4, abs=0.01
    )
    wait_for_value(page, "7+2", "#embedded")
    page.locator("#embedded").evaluate("(pad) => pad.remove()")


def test_a_large_set_goes_in_and_out_whole_and_shows_a_part_at_a_time(page):
    labels = [*"a" * 230, *map(str, range(25))]
    examples = [{"label": label, "strokes": [[[0, 0], [90, n]]]} for n, label in enumerate(labels)]
    import_set(page, taught_set("") | {"examples": examples})
    expect(page.locator(".rows > li")).to_have_count(20)
    button(page, "6 more symbols").click()
    expect(page.locator(".rows > li")).to_have_count(26)

    expect(page.locator(".score .figure")).to_be_visible()
    tiles = page.locator(".rows > li").first.locator(".tile")
    while (older := page.get_by_role("button", name="older")).count():
        older.click()
    expect(tiles).to_have_count(230)
    tiles.first.press("Space")
    expect(page.locator(".tile:focus")).to_have_accessible_name(re.compile("^“a”, example 1\\."))
    expect(page.locator(".selection")).to_contain_text("1 selected")

    with page.expect_download() as download:
        button(page, "Export").click()
    assert json.loads(download.value.path().read_bytes())["examples"] == examples


def test_import_merges_and_asks_before_it_changes_a_label(page):
    mine = taught_set("✓✗", each=1)
    import_set(page, mine)
    theirs = taught_set("✓✗+", each=1, base="digits")
    theirs["examples"][0]["label"] = "yes"
    import_set(page, theirs, wait=False)
    button(page.get_by_role("dialog"), "Import").click()
    expect(page.locator("#toasts")).to_contain_text(
        "Added 1 example to “Test”. Already there: 2. The file’s settings"
    )
    assert stored_labels(page) == {"Test": ["✓", "✗", "+"]}

    import_set(page, theirs, wait=False)
    page.get_by_label("Take the file’s labels").check()
    button(page.get_by_role("dialog"), "Import").click()
    expect(page.locator(".rows")).to_contain_text("yes")
    undo(page)
    expect(page.locator(".rows")).not_to_contain_text("yes")
    assert stored_labels(page) == {"Test": ["✓", "✗", "+"]}


def test_a_set_dropped_on_any_view_is_imported(page):
    open_view(page, "")
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "Test.inkdigit.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, json.dumps(taught_set("✓✗", each=1)))
    expect(page.get_by_role("heading", name="Test", exact=True)).to_be_visible()
    assert stored_labels(page) == {"Test": ["✓", "✗"]}


def test_a_faulty_file_is_refused_and_changes_nothing(page, tmp_path):
    good = taught_set("✓✗", each=1)
    import_set(page, good)
    bad_last = good | {"examples": [*taught_set("+")["examples"], {"label": "x", "strokes": [[[0]]]}]}
    faults = {
        "cut short": json.dumps(good)[:-9],
        "format 2, newer": good | {"version": 2},
        "Example 6": bad_last,
    }
    for cause, content in faults.items():
        import_set(page, content, wait=False)
        expect(page.locator(".toast.error").last).to_contain_text(cause)
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.truncate(101 * 2**20)
    page.locator(".view-teach input[type=file]").set_input_files(huge)
    expect(page.locator(".toast.error").last).to_contain_text("limit of 100 MiB")
    assert stored_labels(page) == {"Test": ["✓", "✗"]}


def test_names_and_labels_stay_text(page):
    markup = '<img src=x onerror="alert(1)">'
    taught = taught_set("✓✗", each=1, name=f"../{markup}")
    taught["examples"][0]["label"], taught["examples"][1]["label"] = markup, "__proto__"
    import_set(page, taught)
    expect(page.locator(".rows > li > .symbol")).to_have_text([markup, "__proto__"])
    expect(page.locator(".view-teach img")).to_have_count(0)
    with page.expect_download() as download:
        button(page, "Export").click()
    assert not set(download.value.suggested_filename) & set('/<>"')
