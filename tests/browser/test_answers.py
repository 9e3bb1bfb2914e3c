"""A pad in a form never changes its answer behind the user's back. The reader's answers are scripted."""

import io
import json
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

import inkdigit
from browser.handwriting import PHONE, Hand, centre_of, ink
from browser.scripted import answer, open_scripted, reading, serve_scripted, settled, together
from browser.test_element import BUILD_FORM, STROKE, flaws, submit

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


@pytest.fixture(scope="module")
def url(serve, site):
    return serve_scripted(serve, site).url + "examples/form.html"


@pytest.fixture(scope="module")
def phone(browser, url):
    page = open_scripted(browser, url, **SMALL_PHONE)
    yield page
    page.context.close()


@pytest.fixture
def form(phone):
    def build(attributes=""):
        phone.evaluate(BUILD_FORM, attributes)
        phone.evaluate("form.style.margin = '150px 0 600px', scrollTo(0, 0)")
        return phone

    return build


def count_strokes(page):
    return page.evaluate("pad.strokes.length")


def test_a_framework_may_hand_every_value_back(form):
    page = form()
    page.evaluate("pad.oninput = () => { const { value } = pad; setTimeout(() => { pad.value = value }) }")
    for reply in [reading("1", unsure=[0]), reading("4", 4), reading("45", 45)]:
        Hand(page).stroke(STROKE)
        answer(page, reply)
    Hand(page).stroke(STROKE)
    page.evaluate("pad.value = '45'")
    assert count_strokes(page) == 4

    answer(page, reading("451", unsure=[2]))
    Hand(page).rest()
    page.evaluate("pad.value = ''")
    assert count_strokes(page) == 0, "a script can still clear an unsure pad"
    assert page.evaluate("pad.value = '1x', pad.value = '', pad.reading.status") == "empty"


@pytest.mark.parametrize(
    ("path", "leaves_first"),
    [
        ([[60, 40], [58, 0], [55, -40]], False),
        ([[60, 0], [60, 80], [62, 160]], False),
        ([[60, -40], [60, 0], [60, 40]], True),
    ],
)
def test_a_swipe_scrolls_and_leaves_the_answer(form, path, leaves_first):
    page = form()
    page.evaluate("scrollTo(0, 50)")
    Hand(page).write("2", 70, "touch")
    answer(page, reading("2", 2))
    if leaves_first:
        page.get_by_role("button", name="Send").focus()
    page.evaluate("globalThis.scrolled = new Promise((resolve) => { onscrollend = resolve }), null")
    Hand(page).stroke(path, "touch")
    assert page.evaluate("pad.value") == "2"
    assert (page.evaluate("scrolled.then(() => scrollY)") > 50) == (path[-1][1] < path[0][1])


def test_a_finger_still_adds_a_1(form):
    page = form()
    Hand(page).write("21", 70, "touch")
    assert count_strokes(page) == 2


def test_a_tap_on_typed_text_edits_it_and_a_scratch_deletes_it(form):
    page = form("value=18")
    Hand(page).stroke([[0, 0]], "touch")
    expect(page.get_by_role("textbox")).to_be_focused()
    assert page.evaluate("pad.value") == "18"
    Hand(page).scratch(-40, 40, 60)
    assert page.evaluate("[pad.value, pad.strokes]") == ["", []]


def test_a_pad_in_a_form_holds_one_number_unless_told_otherwise(form):
    one, two = reading("1", 1), reading("2", 2, boxes=[[300, 100, 60, 100]])
    apart = one | {"text": "1 2", "value": None, "numbers": one["numbers"] + two["numbers"]}
    for attributes, reply, sent in [
        ("", apart, ["12"]),
        ("multiple", apart, ["1 2"]),
        ("", together(one, two), []),
    ]:
        page = form(attributes)
        Hand(page).stroke(STROKE)
        answer(page, reply)
        settled(page, "null")
        assert submit(page) == sent
    expect(page.locator("[part=status]")).to_contain_text("one line")


def test_a_wrong_count_says_how_many_digits_are_needed_and_no_confirming_sends_it(form):
    page = form("length=6")
    Hand(page).stroke(STROKE)
    answer(page, reading("12345", unsure=[3]))
    page.evaluate("pad.confirm()")
    assert settled(page, "pad.validationMessage") == "Exactly 6 digits are needed."
    assert submit(page) == []


def test_a_correction_goes_when_more_ink_joins_its_symbol(form):
    page = form()
    page.evaluate("pad.strokes = [[[100, 100], [160, 200]]]")
    answer(page, reading("3", 3))
    page.evaluate("pad.correct(pad.reading.numbers[0].symbols[0], '5')")
    assert settled(page, "pad.value") == "5"
    page.evaluate("pad.strokes = [...pad.strokes, [[110, 110], [110, 190]]]")
    answer(page, reading("8", 8))
    assert settled(page, "pad.value") == "8"


def test_the_enter_that_confirms_an_input_method_in_safari_does_not_submit(form):
    page = form("value=3")
    for key_code, sent in [(229, []), (13, ["3"])]:
        page.get_by_role("textbox").dispatch_event("keydown", {"key": "Enter", "keyCode": key_code})
        assert page.evaluate("sent") == sent


def test_a_readonly_pad_takes_no_input_and_is_submitted(form):
    page = form("readonly value=3")
    Hand(page).stroke(STROKE)
    page.get_by_role("textbox").press("5")
    page.locator("[part=surface]").press("Delete")
    expect(page.locator("#pad").get_by_role("button")).to_have_count(0)
    assert (count_strokes(page), submit(page)) == (0, ["3"])


def test_a_small_pads_clear_button_takes_taps_but_not_strokes(form):
    page = form("length=1")
    page.evaluate("pad.style.width = pad.style.height = '40px'")
    hand = Hand(page)
    hand.stroke([[-10, -12], [-10, 12]], "touch")
    clear = page.locator("#pad").get_by_role("button", name="Clear")
    button, cell = clear.bounding_box(), page.locator("#pad").bounding_box()
    assert button["y"] >= cell["y"] and button["x"] + button["width"] <= cell["x"] + cell["width"]
    corner = [a - b for a, b in zip(centre_of(clear), centre_of(hand.surface), strict=True)]
    hand.stroke([corner, [-10, corner[1]]], "touch")
    assert count_strokes(page) == 2
    hand.stroke([corner], "touch")
    assert count_strokes(page) == 0


def test_one_digit_is_written_over_but_a_slow_one_is_finished(form):
    page = form("length=1")
    hand = Hand(page)
    for stroke, reply in zip(ink("4"), [reading("6", 6), reading("4", 4)], strict=True):
        hand.rest()
        hand.stroke(stroke)
        answer(page, reply)
    assert page.evaluate("[pad.value, pad.strokes.length]") == ["4", 2]

    hand.rest()
    hand.write("7")
    assert count_strokes(page) == 1
    hand.rest()
    hand.write("2", 60)
    answer(page, reading("2", unsure=[0]))
    answer(page, reading("2", 2))
    assert page.evaluate("[pad.value, pad.strokes.length]") == ["2", 1]
    assert page.evaluate("pad.undo(), pad.undo(), pad.strokes.length") == 2


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ('{"version": 2}', "later inkdigit"),
        ('{"version": 1, "strokes": [[[0', "must be text"),
        ("null", "must be text"),
        ('{"version": 1, "corrections": [{"text": "1"}]}', "must be text"),
        ('{"version": 1, "strokes": [[["0", 0]]]}', "finite coordinates"),
    ],
)
def test_a_faulty_state_is_refused_and_changes_nothing(form, state, cause):
    page = form("value=3")
    with pytest.raises(Exception, match=cause):
        page.evaluate("(state) => { pad.state = state }", state)
    assert page.evaluate("pad.value") == "3"


def test_a_state_of_version_1_opens(form):
    page = form()
    corrections = [{"text": "1", "box": [100, 100, 60, 100], "strokes": 1, "roman": False}]
    state = {"version": 1, "strokes": [[[100, 100], [160, 200]]], "typed": "", "corrections": corrections}
    page.evaluate("(state) => { pad.state = state }", json.dumps(state | {"reviewed": True}))
    answer(page, reading("7", 7))
    assert settled(page, "[pad.value, events]") == ["1", []]


def test_the_ink_is_exported_as_svg_and_png(form):
    page = form("ink-only")
    page.evaluate("(strokes) => { pad.strokes = strokes }", ink("40"))
    drawing = ElementTree.fromstring(page.evaluate("pad.toSVG()"))
    assert drawing.find("{*}path").get("d").count("M") == 3
    png = "(scale) => pad.toPNG(scale).then(async (blob) => [...new Uint8Array(await blob.arrayBuffer())])"
    picture = Image.open(io.BytesIO(bytes(page.evaluate(png, 1))))
    assert picture.size == (int(drawing.get("width")), int(drawing.get("height")))
    assert inkdigit.read(picture).text == "40"
    assert max(Image.open(io.BytesIO(bytes(page.evaluate(png, 1e6)))).size) == 4096
    page.evaluate("pad.strokes = [[[5, 5]]]")
    assert Image.open(io.BytesIO(bytes(page.evaluate(png, 2)))).convert("L").getextrema() == (0, 255)


@pytest.mark.parametrize("lacks", ["globalThis.ElementInternals", "Document.prototype.adoptedStyleSheets"])
def test_an_old_browser_falls_back_to_typing(page, site_url, lacks, axe_violations):
    page.add_init_script(f"delete {lacks}")
    page.goto(site_url + "examples/form.html")
    send, sent = page.get_by_role("button", name="Make the label"), page.locator("#sent")
    for postcode, weight in [("", ""), ("123", "2"), ("123456", "45"), ("123 456", "\uff12.5")]:
        expect(sent).to_be_hidden()
        page.get_by_role("textbox", name="Postcode").fill(postcode)
        page.get_by_role("textbox", name="Weight").fill(weight)
        send.click()
    expect(sent).to_have_text("postcode=123456&weight=2.5")
    assert axe_violations(page) == []


def test_without_webassembly_a_pad_asks_for_typing(form):
    page = form("required")
    page.evaluate("setRuntime({ phase: 'failed', error: { code: 'unsupported' } })")
    expect(page.locator("[part=status]")).to_contain_text("Please type the number")
    Hand(page).stroke(STROKE)
    assert (count_strokes(page), flaws(page)) == (0, ["valueMissing"])
    page.get_by_role("textbox").fill("5")
    assert submit(page) == ["5"]


def test_the_element_can_be_imported_in_node(site):
    [module] = site.glob("*/element/ink-digit.js")
    script = f"console.log(typeof (await import({json.dumps(module.as_uri())})).InkDigit)"
    assert subprocess.check_output(["node", "--input-type=module", "-e", script], text=True) == "function\n"
