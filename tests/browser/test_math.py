"""Maths on the page: typed into a pad, and set and worked out on the first screen."""

import pytest
from playwright.sync_api import expect

from browser.driving import wait_for_value
from browser.handwriting import Hand, ink
from browser.scripted import answer, open_scripted, serve_scripted, settled
from browser.test_element import BUILD_FORM, STROKE, flaws
from inkdigit.bridge.read import typed

# A figure as text in which the layout shows: [a|b] is a stacked fraction, and {a} is raised.
LAYOUT = """(figure) => {
  const show = (node) => {
    const parts = [...node.childNodes].filter((child) => !child.matches?.(".visually-hidden")).map(show);
    if (node.matches?.(".fraction")) return `[${parts.join("|")}]`;
    if (node.matches?.(".operator")) return ` ${parts.join("")} `;
    return node.matches?.("sup") ? `{${parts.join("")}}` : (node.data ?? parts.join(""));
  };
  return show(figure).replaceAll("\\u2212", "-");
}"""


@pytest.fixture(scope="module")
def scripted_url(serve, site):
    return serve_scripted(serve, site).url


@pytest.fixture(scope="module")
def form_page(browser, scripted_url):
    page = open_scripted(browser, scripted_url + "examples/form.html")
    yield page
    page.context.close()


@pytest.fixture(scope="module")
def calculator(browser, scripted_url):
    page = open_scripted(browser, scripted_url)
    page.get_by_role("radio", name="Math").check()
    yield page
    page.context.close()


@pytest.mark.parametrize(
    ("attributes", "text", "value", "number", "flaw"),
    [
        ("", "3/4", "3/4", 0.75, "valid"),
        ("", "1 1/2", "1 1/2", 1.5, "valid"),
        ("", "1 2", "12", 12, "valid"),
        ("", "2³", "2^3", 8, "valid"),
        ("", "12 + 7 =", "12+7=", 19, "valid"),
        ("max=0.4", "45%", "45%", 0.45, "rangeOverflow"),
        ("", "6:49", "6:49", None, "valid"),
        ("", "(2+3", "", None, "badInput"),
        ("allow='<>='", "<", "<", None, "valid"),
        ("allow='<>='", "3", "", None, "badInput"),
    ],
)
def test_typed_maths_is_judged_by_the_core(form_page, attributes, text, value, number, flaw):
    form_page.evaluate(BUILD_FORM, f"alphabet=math {attributes}")
    form_page.get_by_role("textbox").fill(text)
    assert settled(form_page, "[pad.value, pad.reading.value]") == [value, number]
    assert flaws(form_page) == [flaw]


def test_enter_waits_for_the_verdict_on_typed_maths(form_page):
    form_page.evaluate(BUILD_FORM, "alphabet=math")
    form_page.get_by_role("textbox").focus()
    form_page.keyboard.type("3/4\n")
    assert settled(form_page, "[sent, events.at(-1)]") == [["3/4"], "change 3/4"]


def written(page, text):
    """Have the pad's ink read as a text, in which | is the bar of a stacked fraction."""
    reading = typed(text=text.replace("|", "/"), alphabet="math")
    for index, (symbol, sign) in enumerate(zip(reading.numbers[0].symbols, text, strict=True)):
        symbol.update(box=[50 * index, 50, 40, 60], stacked=sign == "|")
    page.evaluate("pad.state = ''")
    Hand(page).stroke(STROKE)
    answer(page, reading)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("12+7", "12 + 7 = 19"),
        ("12+7=", "12 + 7 = 19"),
        ("-2-(-3)", "-2 - (-3) = 1"),
        ("3|4", "[3|4] = 0.75"),
        ("1 1|2+(1+2^3)|4", "1 [1|2] + [1 + 2{3}|4] = [15|4] = 3.75"),
        ("1|3-2|3", "[1|3] - [2|3] = -[1|3] ≈ -0.333333"),
        ("2^(3+1)+10^-1", "2{3 + 1} + 10{-1} = 16.1"),
        ("10^30", "10{30} = 1×10{30}"),
        ("45%", "45% = 0.45"),
        ("$4.50", "$4.50"),
        ("12-05-2024", "12-05-2024"),
        ("2+3=5", "2 + 3 = 5 ✓"),
        ("1|3>1|2", "[1|3] > [1|2] ✗"),
        ("12+", "12 + ?"),
    ],
)
def test_a_sum_is_set_properly_with_its_result(calculator, text, shown):
    written(calculator, text)
    assert calculator.locator(".figure").evaluate(LAYOUT) == shown


def test_a_correction_changes_the_verdict_on_an_equation(calculator, axe_violations):
    written(calculator, "2+3=6")
    expect(calculator.get_by_role("img", name="False")).to_be_visible()
    calculator.get_by_role("button", name="6: change").press("Enter")
    calculator.keyboard.press("5")
    expect(calculator.get_by_role("img", name="True")).to_be_visible()
    assert axe_violations(calculator) == []
    calculator.get_by_role("button", name="=: change").press("Enter")
    calculator.get_by_role("dialog").get_by_role("button", name="+", exact=True).click()
    expect(calculator.locator(".figure")).to_have_text("2+3+5=10")


def test_a_real_sum_under_digits_offers_the_switch(app_page):
    Hand(app_page).write("12+7", 90)
    app_page.get_by_role("button", name="Switch to Math").click()
    expect(app_page.locator(".figure")).to_have_text("12+7=19")
    app_page.evaluate("(strokes) => { pad.strokes = strokes }", ink("3/4"))
    wait_for_value(app_page, "3/4")


def test_a_real_count_that_is_short_is_never_made_up(app_page):
    app_page.evaluate("(strokes) => { pad.length = 6; pad.strokes = strokes }", ink("12345"))
    settled(app_page, "pad.confirm()")
    assert settled(app_page, "[pad.value, pad.validationMessage]") == ["", "Exactly 6 digits are needed."]
