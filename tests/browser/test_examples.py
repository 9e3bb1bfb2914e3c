"""The pad on other people's pages, with the real reader: the examples, and a grid on another origin."""

import operator
import threading
from fractions import Fraction

from playwright.sync_api import expect

from browser.driving import PATIENCE_SECONDS, wait_for_value
from browser.handwriting import PHONE, Hand, ink
from browser.hosts import STRICT_POLICY
from inkdigit.host.site.server import SiteHandler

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


def solution(page):
    """The answer to the game's question, as a child would write it."""
    question = page.locator("#question").text_content().removesuffix(" = ?")

    def worth(side):
        left, *rest = side.split()
        return OPERATIONS[rest[0]](Fraction(left), Fraction(rest[1])) if rest else Fraction(left)

    left, *right = map(worth, question.split("?"))
    return "<=>"[(left >= right[0]) + (left > right[0])] if right else str(left)


def test_the_game(open_page, axe_violations):
    page = open_page("examples/game.html")
    hand = Hand(page, "#answer")
    feedback = page.locator("#feedback")
    check = page.get_by_role("button", name="Check")

    hand.write("~")
    expect(page.locator("[part=status]")).to_contain_text("write it again")
    check.click()
    expect(feedback).to_contain_text("read that")
    hand.write("0")
    wait_for_value(page, "0", "#answer")
    check.dblclick()
    expect(feedback).to_contain_text("Not 0")
    assert axe_violations(page) == []

    page.evaluate("let seed = 1; Math.random = () => (seed = (seed * 75) % 65537) / 65537; null")
    page.get_by_role("radio", name="\N{MULTIPLICATION SIGN}").check()
    hand.write(solution(page))
    wait_for_value(page, solution(page), "#answer")
    page.wait_for_timeout(1200)
    expect(page.get_by_role("img", name="0 of 10 stars")).to_be_visible()  # more may yet be written
    check.click()
    field = page.get_by_role("textbox")
    for stars, kind in enumerate(["Fractions"] * 4 + ["Comparing"] * 5, 1):
        expect(page.get_by_role("img", name=f"{stars} of 10 stars")).to_be_visible()
        page.get_by_role("radio", name=kind).check()
        expect(field).to_have_value("")
        if by_hand := {1: "3/4", 5: "<"}.get(stars):
            while solution(page) != by_hand:
                page.locator("#operations").dispatch_event("change")
            hand.write(by_hand)
            check.click()
        else:
            field.fill(solution(page))
            field.press("Enter")
    page.get_by_role("button", name="Play again").click()
    expect(page.get_by_role("img", name="0 of 10 stars")).to_be_visible()
    page.close()


def test_the_game_answers_an_early_check_and_keeps_its_stars_and_the_language(new_context, serve, site):
    host, arrived = serve(site), threading.Event()
    host.faults["/assets/*"] = lambda handler: (arrived.wait(PATIENCE_SECONDS), SiteHandler.do_GET(handler))
    page = new_context(service_workers="block").new_page()
    page.goto(host.url)
    page.get_by_role("button", name="中文").click()
    page.goto(host.url + "examples/game.html")
    Hand(page, "#answer").write(solution(page))
    page.get_by_role("button", name="检查").click()
    expect(page.locator("#feedback")).to_contain_text("请稍等")
    arrived.set()
    expect(page.get_by_role("img", name="已得 1 颗星")).to_be_visible()
    page.reload()
    expect(page.get_by_role("img", name="已得 1 颗星")).to_be_visible()


def test_sudoku_is_written_overwritten_scratched_out_kept_and_solved(open_page, axe_violations):
    page = open_page("examples/sudoku.html", viewport={"width": 820, "height": 1000})
    values = "[...board.children].map(({ value }) => Number(value))"
    puzzle = page.evaluate(values)
    [solved] = sudoku_solutions(puzzle)
    blank = puzzle.index(0)
    cell = f"#board > :nth-child({blank + 1})"
    hand = Hand(page, cell)
    clashing = next(puzzle[peer] for peer in sudoku_peers(blank) if puzzle[peer])

    hand.write(str(clashing), 48, "pen")
    expect(page.locator("#news")).to_contain_text("clash")
    assert axe_violations(page) == []
    hand.write(str(solved[blank]), 48, "pen")
    expect(page.locator("#news")).to_have_text(f"{puzzle.count(0) - 1} to go")
    hand.scratch(-20, 20, 50, "pen")
    expect(page.locator("#news")).to_have_text(f"{puzzle.count(0)} to go")
    page.get_by_role("button", name="Undo").click()
    page.reload()
    wait_for_value(page, str(solved[blank]), cell)
    assert page.locator(cell).evaluate("({ strokes }) => strokes.length") > 0

    page.locator("#board ink-digit").first.focus()
    for digit in solved:
        page.keyboard.press(str(digit))
        page.keyboard.press("ArrowRight")
    expect(page.locator("#news")).to_contain_text("Solved")
    page.close()


def sudoku_peers(cell):
    groups = [(other // 9, other % 9, (other // 27, other % 9 // 3)) for other in range(81)]
    return [other for other in range(81) if any(map(operator.eq, groups[cell], groups[other]))]


def sudoku_solutions(grid):
    if 0 not in grid:
        return [grid]
    cell = grid.index(0)
    free = set(range(1, 10)) - {grid[peer] for peer in sudoku_peers(cell)}
    return [each for digit in free for each in sudoku_solutions([*grid[:cell], digit, *grid[cell + 1 :]])]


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
