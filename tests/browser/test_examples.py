"""The pad on other people's pages, with the real reader: the two examples, and a grid on another origin."""

import operator

from playwright.sync_api import expect

from browser.driving import wait_for_value
from browser.handwriting import PHONE, Hand, ink
from browser.hosts import STRICT_POLICY

OPERATIONS = {"+": operator.add, "\N{MINUS SIGN}": operator.sub, "\N{MULTIPLICATION SIGN}": operator.mul}


def test_the_form(open_page, axe_violations):
    page = open_page("examples/form.html", **PHONE)
    send = page.get_by_role("button", name="Make the label")
    Hand(page, "#postcode").write("013579", 60, "touch")
    Hand(page, "#weight").write("45", 70, "touch")
    wait_for_value(page, "013579", "#postcode")
    expect(page.locator("#weight [part=status]")).to_have_text(
        "The number must be 30 or less.", use_inner_text=True
    )
    assert axe_violations(page) == []
    send.tap()
    expect(page.locator("#receipt")).to_be_hidden()

    page.locator("#weight").get_by_role("button", name="Clear").tap()
    Hand(page, "#weight").write("2.5", 70, "touch")
    wait_for_value(page, "2.5", "#weight")
    send.tap()
    expect(page.locator("#sent")).to_have_text("postcode=013579&weight=2.5")
    page.get_by_role("button", name="Start again").tap()
    assert page.evaluate("[postcode.value, weight.strokes]") == ["", []]
    page.close()


def test_the_game(open_page, axe_violations):
    page = open_page("examples/game.html")
    hand = Hand(page, "#answer")
    feedback = page.locator("#feedback")
    check = page.get_by_role("button", name="Check")

    def solution():
        left, sign, right, *_ = page.locator("#question").text_content().split()
        return str(OPERATIONS[sign](int(left), int(right)))

    hand.write("~")
    expect(page.locator("[part=status]")).to_contain_text("write it again")
    check.click()
    expect(feedback).to_contain_text("read that")
    hand.write("0")
    wait_for_value(page, "0", "#answer")
    check.click()
    expect(feedback).to_contain_text("Not 0")
    assert axe_violations(page) == []

    page.evaluate("let seed = 1; Math.random = () => (seed = (seed * 75) % 65537) / 65537; null")
    page.get_by_role("radio", name="\N{MULTIPLICATION SIGN}").check()
    hand.write(solution())
    expect(page.get_by_role("img", name="1 of 10 stars")).to_be_visible()
    field = page.get_by_role("textbox")
    for _ in range(9):
        expect(field).to_have_value("")
        field.fill(solution())
        field.press("Enter")
    page.get_by_role("button", name="Play again").click()
    expect(page.get_by_role("img", name="0 of 10 stars")).to_be_visible()
    page.close()


def test_81_small_pads_from_another_origin_share_one_worker(page, serve, site, tmp_path, axe_violations):
    library = serve(site, {"Access-Control-Allow-Origin": "*"}).url
    origin = library.split("/some")[0]
    policy = STRICT_POLICY.replace("-src 'self'", f"-src 'self' {origin}") + f"; worker-src blob: {origin}"
    cells = "".join(
        f'<ink-digit id="c{n}" name="c{n}" length="1" aria-label="Cell {n}"></ink-digit>' for n in range(81)
    )
    (tmp_path / "grid.css").write_text("form { width: 540px } ink-digit { width: 60px; height: 60px }")
    (tmp_path / "index.html").write_text(
        '<!doctype html><html lang="en"><title>Grid</title><link rel="stylesheet" href="grid.css">'
        f'<script type="module" src="{library}inkdigit.js"></script>'
        f"<main><h1>Grid</h1><form>{cells}</form></main>"
    )
    page.goto(serve(tmp_path, {"Content-Security-Policy": policy}).url)

    digits = [str(n % 9 + 1) for n in range(81)]
    inks = [ink(digit) for digit in digits[:79]]
    page.evaluate("(inks) => inks.forEach((ink, n) => { document.forms[0][`c${n}`].strokes = ink; })", inks)
    Hand(page, "#c79").write("8", 44)
    page.locator("#c80").get_by_role("textbox").press("9")
    wait_for_value(page, "8", "#c79")
    assert page.evaluate("[...new FormData(document.forms[0]).values()]") == digits
    assert len(page.workers) == 1
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert axe_violations(page) == []

    Hand(page, "#c0").stroke([[0, 0]])
    page.locator("#c0").get_by_role("button", name="Clear").click()
    assert page.evaluate("c0.strokes") == []
