"""The writing surface on a phone: input devices, the known traps, editing, and taps on symbols."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.handwriting import PHONE, Hand, centre_of
from browser.scripted import answer, open_scripted, reading, serve_scripted, settled, together

DOWN = [[0, -60], [0, -20], [0, 20], [0, 60]]
ACROSS = [[-120, 90], [-80, 90], [-40, 90]]
PEN_GONE_MS = 900


@pytest.fixture(scope="module")
def phone(browser, serve, site):
    page = open_scripted(browser, serve_scripted(serve, site).url, **PHONE)
    yield page
    page.context.close()


@pytest.fixture
def hand(phone):
    phone.set_viewport_size(PHONE["viewport"])
    phone.evaluate("pad.state = '', toasts.replaceChildren()")
    return Hand(phone)


def strokes(page):
    return page.evaluate("pad.strokes")


def ink_on_screen(hand):
    """The bounds of the dark pixels of the surface, as CSS offsets from its centre."""
    pixels = np.asarray(Image.open(io.BytesIO(hand.surface.screenshot())).convert("L"))
    rows, columns = np.nonzero(pixels < 80)
    half_height, half_width = np.array(pixels.shape) / 2
    corners = [columns.min(), rows.min(), columns.max(), rows.max()]
    return (np.array(corners) - [half_width, half_height] * 2) / PHONE["device_scale_factor"]


def test_a_finger_draws_under_itself_and_does_not_scroll(phone, hand):
    assert phone.evaluate("document.documentElement.scrollHeight > innerHeight")
    hand.stroke([[50, 100], [50, 60], [50, 0], [50, -100]], "touch")
    assert phone.evaluate("scrollY") == 0
    assert ink_on_screen(hand) == pytest.approx([48, -102, 52, 102], abs=2)


def test_ink_lands_under_the_finger_on_a_scaled_pad(phone, hand):
    phone.evaluate("pad.style.scale = 0.5")
    hand.stroke([[30, -40], [30, 0], [30, 40]], "touch")
    bounds = ink_on_screen(hand)
    phone.evaluate("pad.style.scale = ''")
    assert bounds == pytest.approx([29, -41, 31, 41], abs=2)


def test_resizing_and_rotating_keep_the_drawing_whole_and_in_view(phone, hand):
    hand.stroke([[-60, -190], [0, 0], [60, 190]], "touch")
    drawn = strokes(phone)
    for width, height in [(390, 700), (760, 390)]:
        phone.set_viewport_size({"width": width, "height": height})
        left, top, right, bottom = ink_on_screen(hand)
        assert strokes(phone) == drawn
        assert (right - left) / (bottom - top) == pytest.approx(120 / 380, abs=0.03)
        assert max(-top, bottom) < hand.surface.bounding_box()["height"] / 2 - 2

    hand.stroke([[200, -30], [200, 0], [200, 30]], "touch")
    assert ink_on_screen(hand)[2] == pytest.approx(202, abs=2)


@pytest.mark.parametrize("radius", [10, 40, 120])
def test_a_hand_resting_beside_the_finger_leaves_no_ink(phone, hand, radius):
    palm = hand.on_screen([[110, 120]])[0] | {"id": 1, "radiusX": radius, "radiusY": radius}
    first, *rest = [point | {"id": 2} for point in hand.on_screen(DOWN)]
    hand.touch("touchStart", palm)
    hand.touch("touchStart", palm, first)
    for point in rest:
        hand.touch("touchMove", palm, point)
    hand.touch("touchEnd")
    [stroke] = strokes(phone)
    assert np.ptp(stroke, axis=0).tolist() == [0, 120]


@pytest.mark.parametrize(("breadth", "count"), [(73, 2), (97, 2), (130, 2), (230, 0)])
def test_a_firm_finger_keeps_its_point_but_a_palm_leaves_no_ink(phone, hand, breadth, count):
    for path in (DOWN, [[40, 60], [43, 62]]):
        hand.stroke(path, "touch", radiusX=breadth / 2, radiusY=breadth / 2)
    assert len(strokes(phone)) == count


def test_a_dot_may_be_held_but_the_hand_beside_it_leaves_none(phone, hand):
    rest, dot = [point | {"id": n} for n, point in enumerate(hand.on_screen([[110, 120], [0, 0]]))]
    hand.touch("touchStart", rest)
    hand.touch("touchStart", rest, dot)
    phone.wait_for_timeout(1100)
    hand.touch("touchEnd", dot)
    hand.touch("touchEnd")
    [[point]] = strokes(phone)
    assert point[0] == pytest.approx(hand.surface.bounding_box()["width"] / 2, abs=1)


def test_the_pen_wins_over_a_hand_that_landed_first(phone, hand):
    start, *slide = hand.on_screen(ACROSS)
    hand.touch("touchStart", start)
    hand.touch("touchMove", slide[0])
    hand.stroke(DOWN, "pen")
    hand.touch("touchMove", slide[1])
    hand.touch("touchEnd")
    [stroke] = strokes(phone)
    assert np.ptp(stroke, axis=0).tolist() == [0, 120]
    phone.wait_for_timeout(PEN_GONE_MS)
    hand.stroke(ACROSS, "touch")
    assert len(strokes(phone)) == 2


def test_a_cancelled_touch_and_the_right_button_leave_no_ink(phone, hand):
    start, middle, _ = hand.on_screen(ACROSS)
    hand.touch("touchStart", start)
    hand.touch("touchMove", middle)
    hand.touch("touchCancel")
    phone.mouse.click(**start, button="right")
    assert strokes(phone) == []


def test_erase_clear_undo_and_redo_by_button(phone, hand):
    hand.stroke(DOWN, "touch")
    hand.stroke(ACROSS, "touch")
    down, across = strokes(phone)
    phone.get_by_role("button", name="Erase strokes").tap()
    hand.stroke([[-70, 0], [70, 0]], "touch")
    assert strokes(phone) == [across]
    for tool, left in [("Clear", []), ("Undo", [across]), ("Undo", [down, across]), ("Redo", [across])]:
        phone.get_by_role("button", name=tool, exact=True).tap()
        assert strokes(phone) == left
    hand.stroke(DOWN, "touch")
    assert strokes(phone) == [across, down], "clearing puts the eraser down"


def test_keyboard_shortcuts(phone, hand):
    hand.stroke(DOWN)
    hand.stroke(ACROSS)
    phone.keyboard.press("e")
    expect(phone.get_by_role("button", name="Erase strokes")).to_have_attribute("aria-pressed", "true")
    for keys, count in [("Control+z", 1), ("Control+Shift+z", 2), ("Delete", 0), ("Meta+z", 2)]:
        phone.keyboard.press(keys)
        assert len(strokes(phone)) == count
    phone.evaluate("document.activeElement.blur()")
    phone.keyboard.press("Escape")
    assert strokes(phone) == []


@pytest.fixture
def seven(phone, hand):
    """A 7 in the middle of the pad, misread as 1, with the pen at rest."""
    hand.stroke([[-40, -60], [40, -60], [-20, 60]], "touch")
    points = np.array(strokes(phone)[0])
    misread = reading("1", 1, boxes=[[*points.min(axis=0).tolist(), 80, 120]])
    answer(phone, misread)
    hand.rest()
    return misread


def test_a_tap_on_a_symbol_corrects_it_and_the_correction_lasts(phone, hand, seven, axe_violations):
    assert centre_of(phone.locator("[part~=box]")) == pytest.approx(centre_of(hand.surface), abs=1)
    hand.stroke([[0, -10]], "touch")
    chooser = phone.get_by_role("dialog", name="What did you write?")
    expect(chooser.get_by_role("button", name="9 2%")).to_be_visible()
    assert axe_violations(phone) == []
    chooser.get_by_role("button", name="7", exact=True).tap()
    assert settled(phone, "[pad.value, pad.valueAsNumber, pad.strokes.length]") == ["7", 7, 1]
    expect(phone.get_by_role("button", name="Learn")).to_be_visible()

    hand.stroke([[90, -60], [90, 60]], "touch")
    box = seven["numbers"][0]["box"]
    answer(phone, reading("11", 11, boxes=[box, [box[0] + 130, box[1], 0, 120]]))
    assert settled(phone, "pad.value") == "71"
    phone.evaluate("pad.undo(), pad.undo()")
    answer(phone, seven)
    assert phone.evaluate("pad.value") == "1"


def test_a_decimal_point_and_a_bar_inside_a_box_are_ink(phone, hand, seven):
    hand.stroke([[30, 55]], "touch")
    hand.rest()
    hand.stroke([[-10, 0], [10, 0], [30, 0]], "touch")
    assert len(strokes(phone)) == 3
    expect(phone.get_by_role("dialog")).to_have_count(0)


def test_symbols_can_be_corrected_from_the_keyboard(phone, seven):
    box = phone.get_by_role("button", name="1: change this symbol")
    box.press("Enter")
    phone.keyboard.press("Escape")
    expect(box).to_be_focused()
    box.press("Enter")
    phone.keyboard.press("7")
    expect(phone.get_by_role("button", name="7: change this symbol")).to_be_focused()


def test_an_unsure_guess_is_a_question_and_never_the_headline(phone, hand):
    hand.stroke(DOWN, "touch")
    answer(phone, reading("407", unsure=[1]))
    expect(phone.locator(".readout .figure")).to_have_text("4?7")
    expect(phone.get_by_role("status").filter(has_text="Please write it again")).to_have_count(1)
    assert phone.evaluate("pad.value") == ""
    phone.get_by_role("button", name="Is it 407?").tap()
    assert settled(phone, "pad.value") == "407"


def test_the_last_reading_cannot_be_copied_while_newer_ink_is_read(phone, hand):
    copy = phone.locator(".readout-detail").get_by_text("Copy")
    hand.stroke(DOWN, "touch")
    answer(phone, reading("1", 1))
    hand.stroke(ACROSS, "touch")
    copy.focus()
    expect(copy).not_to_be_focused()
    answer(phone, reading("4", 4))
    copy.focus()
    expect(copy).to_be_focused()


def test_the_pad_stays_put_whatever_the_readout_shows(phone, hand):
    place = hand.surface.bounding_box()
    for reply in [reading("1", 1), reading("1234567890" * 3), reading("12345678", unsure=[0])]:
        hand.stroke(DOWN, "touch")
        answer(phone, reply)
        assert hand.surface.bounding_box() == place
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_many_lines_scroll_within_the_keyboards_reach(phone, hand, axe_violations):
    hand.stroke(DOWN, "touch")
    answer(phone, together(*[reading("1", 1)] * 8))
    assert phone.locator(".readout-headline").evaluate("(lines) => lines.scrollHeight > lines.clientHeight")
    assert axe_violations(phone) == []


def test_a_stroke_on_a_full_pad_adds_only_its_own_path_and_box(phone, hand):
    rows = [[[20 + 15 * column, 20 + 20 * row, 8, 12] for column in range(20)] for row in range(15)]
    lines = [reading("1" * 20, boxes=boxes) for boxes in rows]
    full = [[[x, y], [x + width, y + height]] for boxes in rows for x, y, width, height in boxes]
    phone.evaluate("(strokes) => { pad.strokes = strokes }", full)
    answer(phone, together(*lines))
    drawn = phone.locator("#pad").locator("[part=ink] g path, [part~=box]")
    expect(drawn).to_have_count(2 * 300)
    expect(phone.locator("[part=label]")).to_have_count(0)
    drawn.evaluate_all("(all) => { globalThis.before = all }")

    hand.stroke([[0, 150], [0, 170]], "touch")
    answer(phone, together(*lines, reading("7", unsure=[0], boxes=[[180, 400, 0, 20]])))
    expect(drawn).to_have_count(2 * 301)
    assert phone.evaluate("before.every((element) => element.isConnected)")
    expect(phone.locator(".readout-detail")).to_contain_text("Tap each marked symbol")


def written(phone, hand, *lines):
    """Write a stroke for each symbol of some texts, a line for each, and have them read so."""
    readings = []
    for row, text in enumerate(lines):
        for column in range(len(text)):
            x, y = 70 * column - 100, 130 * row - 110
            hand.stroke([[x, y], [x + 40, y], [x + 10, y + 90]], "touch")
        boxes = [[*stroke[0], 40, 90] for stroke in strokes(phone)[-len(text) :]]
        readings.append(reading(text, int(text), boxes=boxes))
    answer(phone, together(*readings) if len(lines) > 1 else readings[0])


def test_a_label_on_a_second_line_is_no_place_for_a_point(phone, hand):
    written(phone, hand, "12", "34")
    hand.rest()
    phone.touchscreen.tap(*centre_of(phone.locator("[part=label]", has_text="3")))
    expect(phone.get_by_role("dialog")).to_be_visible()
    assert len(strokes(phone)) == 4


def test_the_dots_of_a_division_sign_are_ink_though_its_bar_has_a_label(phone, hand):
    hand.stroke([[-25, 0], [0, 0], [25, 0]], "touch")
    answer(phone, reading("-", boxes=[[*strokes(phone)[0][0], 50, 0]]))
    hand.rest()
    phone.touchscreen.tap(*centre_of(phone.locator("[part=label]")))
    hand.stroke([[0, 20]], "touch")
    assert len(strokes(phone)) == 3


@pytest.mark.parametrize("tool", ["touch", "mouse"])
def test_a_double_tap_on_a_suggestion_acts_once(phone, hand, tool):
    written(phone, hand, "407")
    x, y = centre_of(phone.locator(".alternative").first)
    for count in (1, 2):
        if tool == "touch":
            phone.touchscreen.tap(x, y)
        else:
            phone.mouse.move(x, y)
            phone.mouse.down(click_count=count)
            phone.mouse.up(click_count=count)
        assert settled(phone, "pad.value") == "907"
    phone.wait_for_timeout(500)


def test_a_double_tap_in_the_chooser_leaves_no_dot(phone, hand, seven):
    hand.stroke([[0, -10]], "touch")
    place = centre_of(phone.get_by_role("dialog").get_by_role("button", name="9 2%"))
    phone.touchscreen.tap(*place)
    phone.touchscreen.tap(*place)
    assert settled(phone, "[pad.value, pad.strokes.length]") == ["9", 1]


def test_a_message_covers_neither_the_result_nor_the_tools(phone, hand, seven):
    phone.set_viewport_size({"width": 360, "height": 560})
    phone.evaluate("pad.correct(pad.reading.numbers[0].symbols[0], '7')")
    expect(phone.get_by_role("button", name="Learn")).to_be_visible()
    message, result, tools = (
        phone.locator(part).bounding_box() for part in ("#toasts", ".readout", "#pad [part=bar]")
    )
    assert result["y"] + result["height"] <= message["y"] <= tools["y"] - message["height"]


def test_scratching_out_deletes_a_symbol_and_can_be_undone(phone, hand):
    written(phone, hand, "407")
    first, _, last = drawn = strokes(phone)
    hand.stroke([[x, -65 + 40 * (-1) ** n] for n, x in enumerate(range(-32, 14, 5))], "touch")
    assert strokes(phone) == [first, last]
    phone.get_by_role("button", name="Undo", exact=True).tap()
    assert strokes(phone) == drawn
    hand.stroke([[x, 120 + 40 * (-1) ** n] for n, x in enumerate(range(-32, 14, 5))], "touch")
    assert len(strokes(phone)) == 4, "over nothing, a zigzag is ink"


def test_taking_an_update_keeps_the_drawing_and_its_corrections(phone, hand, seven):
    phone.evaluate("pad.correct(pad.reading.numbers[0].symbols[0], '7'), setRuntime({ updateReady: true })")
    with phone.expect_event("load"):
        phone.get_by_role("button", name="Update").tap()
    expect(phone.get_by_role("radio", name="Digits")).to_be_visible()
    answer(phone, seven)
    assert settled(phone, "pad.value") == "7"


def test_an_update_from_the_first_release_keeps_the_drawing(phone):
    phone.evaluate("(strokes) => history.replaceState({ strokes }, '')", [DOWN])
    phone.reload()
    expect(phone.get_by_role("radio", name="Digits")).to_be_visible()
    assert strokes(phone) == [DOWN]
