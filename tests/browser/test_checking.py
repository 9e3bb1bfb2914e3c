"""Checking a stack in the Picture view, on Readings that the tests write out."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from browser.checking import (
    SCRIPTED_READER,
    choose,
    expect_rows,
    open_sheets,
    picture_of,
    press,
    saved,
    saved_csv,
    script,
)
from picture.pictures import encoded
from sheets.readings import MARKS, reading_of


def scripted_page(open_page, **options):
    page = open_page(permissions=["clipboard-read", "clipboard-write"], **options)
    page.context.add_init_script(SCRIPTED_READER)
    page.reload()
    page.get_by_role("link", name="Picture").click()
    return page


@pytest.fixture(scope="module")
def desk(open_page):
    return scripted_page(open_page)


@pytest.fixture
def view(desk):
    faults = []
    desk.on("pageerror", faults.append)
    view = desk.locator(".view-picture")
    yield view
    view.locator(".outlet .quiet").dispatch_event("click")
    desk.evaluate("readings.length = asked.length = 0; document.getElementById('toasts').replaceChildren()")
    assert faults == []


def cell(view, text):
    return view.locator(".transcript td").get_by_text(text, exact=True)


def keys(view, *presses):
    for each in presses:
        view.page.keyboard.press(each)


def test_the_keyboard_walks_the_doubts_of_a_whole_stack_and_undoes_them(view, axe_violations):
    open_sheets(
        view, reading_of([["47?", "60"], ["", "8?"]]), reading_of([["1", "2"]]), reading_of([["3", "91?"]])
    )
    view.get_by_role("button", name="Next doubtful (3)").press("Enter")
    expect(view.get_by_label("Row 1, column 1")).to_be_focused()
    assert axe_violations(view.page) == []
    keys(view, "Enter", "3", "5", "Enter")
    expect(view.get_by_role("heading", level=2)).to_have_text("3.png")
    expect(view.get_by_label("Row 1, column 2")).to_have_value("91")
    assert saved_csv(view)[1:] == [
        "1.png|1|1|47|60|",
        "1.png|1|2||35|",
        "2.png|1|1|1|2|",
        "3.png|1|1|3|91|unchecked: column 2",
    ]
    expect(view.page.locator("#toasts")).to_contain_text("1 doubtful cell is still unchecked")

    keys(view, "Control+z", "Control+z")
    expect_rows(view, ["47|60", "|8"])
    expect(view.get_by_role("button", name="Next doubtful (3)")).to_be_enabled()
    keys(view, "Control+Shift+z", "Control+y")
    expect_rows(view, ["47|60", "|35"])


def test_the_ink_of_the_cell_is_enlarged(view):
    open_sheets(view, reading_of([["888", ""]]))
    darkest = """(canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((level, at) => at % 4 === 0 && level < 60 && data[at + 3] === 255).length;
    }"""
    counts = []
    for column in (0, 1):
        view.locator("td").nth(column).click()
        expect(view.locator(".loupe canvas")).to_have_attribute("width", "720")
        counts.append(view.locator(".loupe canvas").evaluate(darkest))
    assert counts[0] > 1000 and counts[1] == 0


def test_headings_and_names_are_typed_in_turn_and_words_are_claimed(view):
    open_sheets(view, MARKS)
    view.locator("td").first.click()
    for text in ("Name", "No.", "Mark", "=Ann", "王芳"):
        view.page.keyboard.type(text)
        keys(view, "Enter")
    cell(view, "50").click()
    press(view, "It is the number 50")
    expect_rows(view, ["Name|No.|Mark", "=Ann|007|3.5", "王芳||60", "12|50"])
    assert saved_csv(view)[:3] == [
        "file|page|row|Name|No.|Mark|note",
        '1.png|1|1|\'=Ann|="007"|3.5|unchecked: Mark',
        "1.png|1|2|王芳||60|",
    ]
    assert "王芳" in zipfile.ZipFile(saved(view, "Save XLSX")).read("xl/sharedStrings.xml").decode()
    (record,) = json.loads(saved(view, "Save JSON").read_bytes())
    assert (record["page"], record["text"]) == (1, "007 3.5\n60\n12 50")

    view.get_by_role("radio", name="3,5").check()
    press(view, "Copy cells")
    expect(view.page.locator("#toasts")).to_contain_text("Copied")
    copied = view.page.evaluate("navigator.clipboard.readText()").splitlines()
    view.get_by_role("radio", name="3.5").check()
    assert copied[1:] == ['\'=Ann\t"=""007"""\t3,5', "王芳\t\t60", "", "12\t50"]


def test_joining_and_splitting_move_no_other_number_from_its_column(view):
    reading = reading_of([["4760", "", "9"], ["1", "2", "3"]], [["64", "19", "5"]])
    reading["numbers"][0]["symbols"][3]["box"][0] += 10  # The widest gap, where it will be split.
    open_sheets(view, reading)
    cell(view, "4760").click()
    press(view, "Split")
    cell(view, "1").click()
    press(view, "Join with next")
    cell(view, "64").click()
    press(view, "Join with next")
    expect_rows(view, ["476|0|9", "12||3", "6419|5"])
    keys(view, "Home", "ArrowRight")
    press(view, "Split")
    cell(view, "476").click()
    view.page.keyboard.type("47 6")
    press(view, "Split")
    press(view, "Add a row")
    keys(view, "7", "Enter")
    expect_rows(view, ["47|6|0|9", "7|||", "12|||3", "6|419|5"])


def test_a_missed_number_is_added_by_a_tap_or_by_keys_and_a_false_one_struck_off(view):
    open_sheets(view, reading_of(lines=[["1", "", "3"], [""], ["5"]]))
    width = view.locator(".overlay").bounding_box()["width"]
    view.locator(".overlay").click(position={"x": 210 * width / 640, "y": 40 * width / 640})
    keys(view, "2", "Enter")
    expect(cell(view, "2")).to_be_focused()
    view.get_by_role("button", name="Add a number").press("Enter")
    keys(view, *["ArrowDown"] * 4, "4", "Enter")
    expect_rows(view, ["1|2|3", "4", "5"])
    keys(view, "ArrowDown", "Delete")
    expect_rows(view, ["1|2|3", "4"])
    expect_rows(view, ["5"], "table.words")


def test_not_a_symbol_can_be_undone(view):
    open_sheets(view, reading_of(lines=[["1407"]]))
    cell(view, "1407").click()
    press(view, "1: change this symbol")
    view.page.get_by_role("button", name="Not a symbol").click()
    expect_rows(view, ["407"])
    press(view, "Undo")
    expect_rows(view, ["1407"])


def test_a_correction_never_vouches_for_ink_that_a_later_reading_joined_to_it(view):
    open_sheets(view, reading_of(lines=[["47?", "60"]]))
    cell(view, "47").click()
    keys(view, "4", "1", "Enter")
    script(view, reading_of(lines=[["4700060"]]))
    press(view, "Crop")
    view.page.get_by_label("Top left corner").focus()
    keys(view, *["ArrowUp"] * 5, *["ArrowLeft"] * 5)
    press(view, "Read this part")
    expect(view.locator("td.unsure")).to_have_text("41")


def test_a_turned_page_is_shown_upright_and_can_be_turned_again(view):
    reading = reading_of(lines=[["7"]])
    reading["numbers"][0]["box"] = [0, 300, 160, 100]  # The bottom left corner, which turns to the top left.
    open_sheets(view, reading | {"rotation": 90})
    stage, box = (view.locator(part).bounding_box() for part in (".stage", ".overlay > *"))
    assert stage["width"] / stage["height"] == pytest.approx(400 / 640, abs=0.01)
    expected = [stage["x"], stage["y"], stage["width"] / 4, stage["height"] / 4]
    assert list(box.values()) == pytest.approx(expected, abs=1)
    script(view, reading_of(lines=[["2"]]) | {"rotation": 180})
    press(view, "Rotate")
    expect_rows(view, ["2"])
    assert [each.get("rotation") for each in view.page.evaluate("asked")] == [None, 180]


def test_one_crop_serves_the_stack_and_neither_a_click_nor_escape_spoils_it(view):
    sheet = reading_of(lines=[["", "1"]])
    open_sheets(view, sheet, sheet)
    press(view, "Crop")
    keys(view, "Escape")
    expect(view.locator(".cropper")).to_have_count(0)
    view.get_by_role("button", name="Crop").press("Enter")
    view.locator(".cropper").click()
    script(view, sheet, reading_of(lines=[["2"]]))
    press(view, "On all 2 pages")
    press(view, "2.png: 1 number")
    expect_rows(view, ["2"])
    frames = [each["frame"] for each in view.page.evaluate("asked")[2:]]
    assert [[frame[key] for key in ("left", "top", "width", "height")] for frame in frames] == [
        [64, 40, 512, 320]
    ] * 2


def test_equations_are_marked_true_or_false(view):
    homework = reading_of(lines=[["2+3=5"], ["7×8=54"]])
    homework["numbers"][0]["holds"], homework["numbers"][1]["holds"] = True, False
    open_sheets(view, homework)
    expect(view.locator(".head .chip")).to_have_text("1 of 2 true")
    expect(view.get_by_role("gridcell", name="7×8=54, false")).to_be_visible()
    expect(view.locator(".overlay [data-holds=true]")).to_have_attribute("data-text", "2+3=5")
    assert saved_csv(view)[1:] == ["1.png|1|1|2+3=5|", "1.png|1|2|7×8=54|false: column 1"]


def test_a_typed_equation_is_marked_too(view):
    view.get_by_role("radio", name="Math").check()
    open_sheets(view, reading_of(lines=[["7×8=54?"]]))
    for text, verdict in [("7×8=56", "true"), ("7×8<56", "false")]:
        view.locator("td").click()
        view.page.keyboard.type(f"{text}\n")
        expect(view.get_by_role("gridcell", name=f"{text}, {verdict}")).to_be_visible()
    assert [each["alphabet"] for each in view.page.evaluate("asked")] == ["math"]
    view.get_by_role("radio", name="Digits").check()


def test_pictures_of_one_name_are_told_apart(view):
    for _ in range(2):
        script(view, MARKS)
        choose(view, {"image.png": encoded(picture_of(MARKS))})
    expect(view.locator(".chips span")).to_have_text(["image.png", "image (2).png"])


def test_two_tabs_keep_each_others_corrections(view):
    open_sheets(view, reading_of(lines=[["1", "2"]]))
    other = view.page.context.new_page()
    other.goto(view.page.url)
    other_view = other.locator(".view-picture")
    for tab, old, new, rows in [(other_view, "1", "7", ["7|2"]), (view, "2", "8", ["7|8"])]:
        cell(tab, old).click()
        keys(tab, new, "Enter")
        expect_rows(view, rows), expect_rows(other_view, rows)
    other.close()


def test_on_a_phone_the_controls_stay_in_sight_and_nothing_scrolls_by_itself(open_page):
    page = scripted_page(open_page, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    view = page.locator(".view-picture")
    tall = reading_of([[f"{row}", f"{100 + row}"] for row in range(20)])
    script(view, tall)
    choose(view, {"tall.png": encoded(picture_of(tall, (640, 1600)))})
    view.get_by_role("button", name="Crop").tap()
    expect(view.get_by_role("button", name="Read this part")).to_be_in_viewport(ratio=1)
    view.get_by_role("button", name="Cancel").tap()

    cell(view, "115").tap()
    for control in (".loupe", ".typing input", ".typing .icon-button"):
        expect(view.locator(control)).to_be_in_viewport(ratio=1)
    scrolls = "[scrollY, document.querySelector('.transcript').scrollTop, document.body.scrollWidth]"
    before = page.evaluate(scrolls)
    page.keyboard.type("9")
    view.get_by_role("button", name="Accept").tap()
    expect(view.locator("td[aria-selected]")).to_have_text("9")
    assert page.evaluate(scrolls) == before and before[1] > 0 and before[2] == 360
