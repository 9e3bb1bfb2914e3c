"""<ink-digit> as a form control, with the reader's answers in the test's hands."""

import itertools
import json
import random

import pytest
from playwright.sync_api import expect

from browser.handwriting import Hand
from browser.scripted import answer, open_scripted, reading, serve_scripted, settled, together
from inkdigit.grammar.values import decimal_value, is_decimal, roman_value

STROKE = [[0, -15], [0, 0], [0, 15]]

BUILD_FORM = """(attributes) => {
  document.querySelector("main").innerHTML = `<h1>Test</h1><form><fieldset><label for="pad">Age</label>
    <ink-digit id="pad" name="age" ${attributes}></ink-digit></fieldset><button>Send</button></form>`;
  Object.assign(globalThis, { form: document.forms[0], sent: [], events: [] });
  form.onsubmit = (event) => (event.preventDefault(), sent.push(new FormData(form).get("age")));
  form.oninput = form.onchange = (event) => events.push(`${event.type} ${event.target.value}`);
  asked.length = 0;
  setRuntime({ phase: "ready", error: null });
}"""


@pytest.fixture(scope="module")
def host_page(browser, serve, site):
    page = open_scripted(browser, serve_scripted(serve, site).url + "examples/form.html")
    yield page
    page.context.close()


@pytest.fixture
def form(host_page):
    def build(attributes=""):
        host_page.evaluate(BUILD_FORM, attributes)
        return host_page

    return build


def submit(page):
    page.evaluate("form.requestSubmit()")
    return page.evaluate("sent")


def flaws(page):
    return page.evaluate("Object.keys(ValidityState.prototype).filter((flag) => pad.validity[flag])")


def test_pending_and_unsure_readings_are_never_submitted(form):
    page = form()
    Hand(page).stroke(STROKE)
    answer(page, reading("1", 1))
    Hand(page).stroke(STROKE)
    state = "[pad.value, pad.reading?.status, new FormData(form).get('age')]"
    assert page.evaluate(state) == ["", None, ""]
    assert submit(page) == []

    answer(page, reading("4", unsure=[0]))
    assert page.evaluate(state) == ["", "unsure", ""]
    assert submit(page) == []
    expect(page.locator("[part=status]")).to_contain_text("write it again")

    Hand(page).stroke(STROKE)
    answer(page, reading("04", 4))
    assert submit(page) == ["04"]
    assert page.evaluate("events") == ["input 1", "change 1", "input ", "change ", "input 04", "change 04"]


def test_a_late_answer_never_replaces_a_newer_one(form):
    page = form()
    for _ in range(3):
        Hand(page).stroke(STROKE)
    answer(page, reading("111", 111), request=2)
    answer(page, reading("1", 1), request=0)
    assert page.evaluate("pad.value") == "111"
    page.evaluate("pad.clear()")
    answer(page, reading("11", 11), request=1)
    assert page.evaluate("pad.reading.status") == "empty"


@pytest.mark.parametrize(
    ("attributes", "typed", "value", "flaw"),
    [
        ("", "", "", "valid"),
        ("required", "", "", "valueMissing"),
        ("min=5 max=10", "7,5", "7,5", "valid"),
        ("min=0", "-1", "-1", "rangeUnderflow"),
        ("max=10", "10.5", "10.5", "rangeOverflow"),
        ("max=10", "1,234", "1,234", "badInput"),
        ("", "12a", "", "badInput"),
        ("", " \uff11\uff12\u3002\uff15 ", "12.5", "valid"),
        ("", "1 2", "12", "valid"),
        ("multiple", "1  2", "1 2", "valid"),
        ("", "2\u00b3", "", "badInput"),
        ("allow=123", "31", "31", "valid"),
        ("allow=123", "30", "", "badInput"),
        ("length=3", "007", "007", "valid"),
        ("length=3", "07", "", "badInput"),
        ("length=3", "0.7", "", "badInput"),
        ("alphabet=roman max=14", "xiv", "XIV", "valid"),
        ("alphabet=roman max=14", "XV", "XV", "rangeOverflow"),
        ("alphabet=roman", "IIX", "", "badInput"),
    ],
)
def test_typed_text_is_validated(form, attributes, typed, value, flaw):
    page = form(attributes)
    page.get_by_role("textbox", name="Age").fill(typed)
    assert (settled(page, "pad.value"), flaws(page)) == (value, [flaw])


def test_typed_values_agree_with_the_core(host_page):
    decimals = [
        "".join(parts) for parts in itertools.product(["", "0", "12", "345", ".", ",", "-"], repeat=5)
    ]
    decimals += ["1,234,567.5", "1.234,567.5", "9" * 15, "9" * 16, "000" + "9" * 15, "0." + "1" * 16]
    romans = ["".join(parts) for parts in itertools.product(["", *"IVXLCDM"], repeat=4)]
    judge = """async ([texts, alphabet]) => {
      const numerals = await import("/source/element/numerals.js");
      return JSON.stringify(texts.split(" ").map((text) =>
        [numerals.isWellFormed(text, { alphabet }), numerals.numberValue(text, { alphabet })]));
    }"""
    judged = json.loads(host_page.evaluate(judge, [" ".join(decimals), "digits"]))
    assert judged == [[is_decimal(text), decimal_value(text)] for text in decimals]
    judged = json.loads(host_page.evaluate(judge, [" ".join(romans), "roman"]))
    assert judged == [[roman_value(text) is not None, roman_value(text)] for text in romans]


def test_a_correction_is_settled_without_reading_again(form):
    page = form()
    Hand(page).stroke(STROKE)
    answer(page, reading("15", 15))
    page.evaluate("pad.correct(pad.reading.numbers[0].symbols[0], '-')")
    assert settled(page, "[pad.valueAsNumber, asked.length]") == [-5, 1]
    page.evaluate("pad.undo()")
    assert settled(page, "[pad.value, asked.length]") == ["15", 1]


def test_an_old_correction_does_not_settle_doubt_about_later_ink(form):
    page = form("multiple")
    stray, two = reading("1", 1, boxes=[[0, 100, 9, 100]]), reading("2", 2)
    Hand(page).stroke(STROKE)
    answer(page, together(stray, two))
    page.evaluate(
        "pad.reading.numbers.forEach(({ symbols }, index) => pad.correct(symbols[0], ['', '7'][index]))"
    )
    assert settled(page, "pad.value") == "7"

    doubted_as_a_whole = reading("23")
    doubted_as_a_whole["numbers"][0]["status"] = "unsure"
    Hand(page).stroke(STROKE)
    answer(page, together(stray, doubted_as_a_whole))
    assert settled(page, "[pad.reading.status, pad.reading.text]") == ["unsure", "73"]


def test_a_keyed_list_ends_in_order_and_remakes_nothing_that_stays(host_page):
    rng = random.Random(0)
    lists = [rng.sample(range(12), rng.randrange(12)) for _ in range(20)]
    show_each = """async (lists) => {
      const { keyedList } = await import("/source/element/keyed-list.js");
      const [parent, made, results] = [document.createElement("div"), [], []];
      const make = (id) => (made.push(id), { element: Object.assign(document.createElement("i"), { id }) });
      const show = keyedList(parent, { make, perFrame: 3 });
      for (const list of lists) {
        show(list);
        const atOnce = made.length;
        while (parent.children.length < list.length) await new Promise(requestAnimationFrame);
        results.push([[...parent.children].map(({ id }) => Number(id)), made.splice(0), atOnce]);
      }
      return results;
    }"""
    new = [[item for item in now if item not in before] for before, now in itertools.pairwise([[], *lists])]
    expected = [[now, made, min(len(made), 3)] for now, made in zip(lists, new, strict=True)]
    assert host_page.evaluate(show_each, lists) == expected


def test_the_label_leads_to_typing_and_enter_submits(form, axe_violations):
    page = form("required")
    page.get_by_text("Age").click()
    page.evaluate("form.addEventListener('submit', () => events.push('submit'))")
    page.keyboard.type("42\n")
    assert page.evaluate("[sent, events]") == [["42"], ["input 4", "input 42", "change 42", "submit"]]
    assert axe_violations(page) == []


def test_typing_replaces_ink_and_can_be_undone(form):
    page = form()
    Hand(page).stroke(STROKE)
    answer(page, reading("1", 1))
    page.keyboard.type("25")
    assert page.evaluate("[pad.value, pad.strokes]") == ["25", []]
    page.get_by_role("button", name="Undo").click()
    assert len(page.evaluate("pad.strokes")) == 1


def test_reset_restores_the_default_and_scripts_fire_no_events(form):
    page = form("value=18")
    assert submit(page) == ["18"]
    Hand(page).stroke(STROKE)
    page.evaluate("form.reset()")
    answer(page, reading("1", 1))
    assert page.evaluate("[pad.value, pad.strokes]") == ["18", []]
    page.evaluate("pad.value = 7")
    assert page.evaluate("[pad.value, pad.valueAsNumber, events]") == ["7", 7, []]


@pytest.mark.parametrize("disabled", ["pad", "form.querySelector('fieldset')"])
def test_a_disabled_pad_takes_no_input_and_is_not_submitted(form, disabled):
    page = form("required")
    page.evaluate(f"{disabled}.disabled = true")
    Hand(page).stroke(STROKE)
    expect(page.get_by_role("textbox")).to_be_disabled()
    assert (page.evaluate("pad.strokes"), submit(page)) == ([], [None])


def test_custom_validity(form):
    page = form("value=3")
    page.evaluate("pad.setCustomValidity('Taken')")
    assert (page.evaluate("pad.validationMessage"), submit(page)) == ("Taken", [])
    page.evaluate("pad.setCustomValidity('')")
    assert submit(page) == ["3"]


def test_options_reach_the_reader_and_a_change_reads_again(form):
    page = form("model=knn length=2")
    Hand(page).stroke(STROKE)
    page.evaluate("pad.model = { format: 'a set' }; pad.length = undefined; pad.alphabet = 'roman'")
    options = page.evaluate(
        "asked.map(({ options: { alphabet, model, length } }) => [alphabet, model, length])"
    )
    assert (options[0], options[-1]) == (["digits", "knn", 2], ["roman", {"format": "a set"}, None])


def test_a_failure_is_explained_and_can_be_retried_or_typed_around(form):
    page = form()
    Hand(page).stroke(STROKE)
    page.evaluate("asked[0].reject({ code: 'download' })")
    expect(page.locator("[part=status]")).to_contain_text("could not be downloaded")
    assert submit(page) == []
    page.get_by_role("button", name="Try again").click()
    assert page.evaluate("asked[1].strokes") == page.evaluate("pad.strokes")
    page.evaluate("asked[1].reject({ code: 'download' })")
    page.get_by_role("textbox").fill("5")
    assert submit(page) == ["5"]


def test_an_ink_only_pad_reads_nothing_and_refuses_bad_strokes(form):
    page = form("ink-only")
    page.evaluate("pad.addEventListener('ink', () => events.push('ink'))")
    Hand(page).stroke(STROKE)
    assert page.evaluate("[asked.length, events[0]]") == [0, "ink"]
    with pytest.raises(Exception, match="finite coordinates"):
        page.evaluate("pad.strokes = [[[0, NaN]]]")
    assert len(page.evaluate("pad.strokes")) == 1


def test_properties_set_before_the_element_is_defined_count(form):
    early = """() => {
      const early = document.implementation.createHTMLDocument().createElement("ink-digit");
      form.append(Object.assign(early, { name: "early", value: "12", max: 5 }));
      return [new FormData(form).get("early"), early.validity.rangeOverflow];
    }"""
    assert form().evaluate(early) == ["12", True]


def test_parts_custom_properties_and_language(form):
    page = form("lang=zh-CN required")
    page.evaluate("""() => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync("#pad { --ink-digit-ink: rgb(1, 2, 3) } #pad::part(undo) { display: none }");
      document.adoptedStyleSheets = [sheet];
    }""")
    expect(page.locator("[part=ink]")).to_have_css("stroke", "rgb(1, 2, 3)")
    expect(page.locator("#pad").get_by_role("button")).to_have_accessible_name("清空")
    assert page.evaluate("document.adoptedStyleSheets = [], pad.validationMessage") == "请手写或输入一个数。"
