"""The Methods view, with the real models in the real runtime."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.driving import FOUR, SEVEN, draw
from inkdigit.bridge import methods

PAD = ".view-methods ink-digit"
MODELS = ["default", "cnn", "fusion", "knn", "mlp"]


@pytest.fixture(scope="module")
def view(open_page):
    return open_page("#/methods")


def visit(page, name, strokes=None):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("link", name=name, exact=True)).to_have_attribute("aria-current", "page")
    if strokes is not None:
        page.locator(PAD).evaluate("pad => pad.clear()")
        draw(page, strokes, PAD)


def settle(page):
    expect(page.locator(".view-methods [aria-busy=true]")).to_have_count(0)
    expect(page.locator(".view-methods .notice.error")).to_have_count(0)


def test_every_model_answers_the_same_drawing_with_its_time(view, axe_violations):
    expect(view.locator(".model .figure")).to_have_text(["3"] * len(MODELS))
    draw(view, FOUR, PAD)  # in the place of the example
    expect(view.locator(".model .figure")).to_have_text(["4"] * len(MODELS))
    expect(view.locator(".model .time")).to_have_text([re.compile(r"^\d+\.\d ms$")] * len(MODELS))
    assert axe_violations(view) == []


def test_the_chosen_model_reads_on_the_first_screen(view):
    for name, attribute in (("knn", "knn"), ("cnn", "cnn"), ("Default", None)):
        visit(view, "Compare")
        view.get_by_role("radio", name=re.compile(f"^{name}")).check()
        visit(view, "Write")
        expect(view.locator("#pad")).to_be_visible()
        assert view.locator("#pad").get_attribute("model") == attribute
        visit(view, "Methods")


def test_the_inside_view_follows_the_drawing_and_its_controls(view, axe_violations):
    visit(view, "Look inside", SEVEN)
    expect(view.locator(".vote")).to_contain_text("Winner: 7")
    settle(view)
    pictures = "panels => panels.map(panel => panel.querySelector('.live').innerHTML)"
    before = view.locator("[data-panel]").evaluate_all(pictures)
    visit(view, "Look inside", FOUR)
    expect(view.locator(".vote")).to_contain_text("Winner: 4")
    settle(view)
    after = view.locator("[data-panel]").evaluate_all(pictures)
    assert len(after) == 9 and all(old != new for old, new in zip(before, after, strict=True))

    tiles = view.locator("[data-panel=neighbours] .tile")
    view.get_by_role("slider", name="Neighbours").fill("9")
    expect(tiles).to_have_count(9)
    for distance in ("Hamming", "Mahalanobis"):
        nearest = tiles.first.inner_text()
        view.get_by_role("radio", name=distance).check()
        expect(tiles.first).not_to_have_text(nearest)
        settle(view)
    assert axe_violations(view) == []

    view.get_by_role("radio", name="Hamming").check()
    view.get_by_role("slider", name="Neighbours").fill("1")
    expect(view.locator(".vote")).to_contain_text(re.compile(r"with (1|0\.\d+) of 1 votes"))


def test_every_layer_of_the_cnn_is_drawn_to_fit_its_panel(view):
    visit(view, "Look inside", FOUR)
    settle(view)
    panel = view.locator("[data-panel=maps]")
    for number, layer in enumerate(methods.activations(strokes=FOUR, model="cnn")["layers"], 1):
        panel.get_by_role("radio", name=str(number), exact=True).check()
        sheet = panel.locator(".tile").first
        expect(sheet).to_contain_text(f"{len(layer)} {'units' if layer.ndim == 1 else 'maps'}")
        expect(sheet.locator("svg")).to_have_count(1 if layer.ndim == 1 else len(layer))
        box = sheet.bounding_box()
        assert box["height"] < 0.8 * box["width"]


def test_any_symbol_of_a_number_can_be_looked_at(view):
    visit(
        view,
        "Look inside",
        [[[x - 50, y] for x, y in SEVEN[0]], *([[x + 40, y] for x, y in s] for s in FOUR)],
    )
    expect(view.locator(".picker input")).to_have_count(2)
    line = view.locator("[data-panel=line]")
    expect(line.locator(".chip b")).to_have_text(["7", "4"])
    expect(line.locator(".found")).to_have_count(2)
    settle(view)
    picture, heat = (line.locator(".pixels").nth(row).bounding_box() for row in (0, 1))
    assert (heat["x"], heat["width"]) == (picture["x"], picture["width"])
    view.locator(".picker").get_by_role("radio", name="7").check()
    expect(view.locator("[data-panel=hidden]")).to_contain_text("Output: 7")
    view.locator(PAD).evaluate("pad => pad.clear()")
    expect(view.locator(".picker")).to_contain_text("Draw a digit")
    expect(view.locator(".panels")).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "params", "key"),
    [
        ("stages", {}, "grid"),
        ("hog", {}, "cells"),
        ("pca", {"model": "fusion", "components": 30}, "rebuilt"),
    ],
)
def test_pyodide_computes_what_cpython_does(view, call_bridge, name, params, key):
    there = call_bridge(view, f"methods.{name}", {"strokes": FOUR, **params})
    np.testing.assert_allclose(there[key], getattr(methods, name)(strokes=FOUR, **params)[key], atol=1)


def test_the_lab_trains_and_reads_an_edited_numeral(view, axe_violations):
    visit(view, "Noise lab")
    verdicts = view.locator(".verdicts .figure")
    expect(verdicts).to_have_count(3)
    assert all(
        len(line.get_attribute("points").split()) > 1 for line in view.locator(".chart polyline").all()
    )

    view.get_by_role("slider", name="Noise").fill("0")
    view.get_by_role("radio", name="I", exact=True).check()
    expect(verdicts).to_have_text(["I"] * 3)
    for row in range(1, 7):
        view.get_by_role("button", name=f"Row {row}, column 3").click()
    view.get_by_role("button", name="Row 6, column 3").press("ArrowDown")
    view.keyboard.press("Space")
    expect(verdicts).to_have_text(["II"] * 3)
    assert axe_violations(view) == []

    for column in range(5, 10):
        view.get_by_role("button", name=f"Row 4, column {column}", exact=True).click()
    expect(verdicts.last).to_have_text("II")
    view.get_by_role("button", name="Train with this as I").click()
    expect(verdicts).to_have_text(["I"] * 3)

    view.get_by_role("button", name="Reset").click()
    expect(view.get_by_role("radio", name="VIII")).to_be_checked()
    expect(verdicts).to_have_count(3)
    view.get_by_role("radio", name="I", exact=True).check()
    expect(view.get_by_role("button", name="Row 6, column 3")).to_have_attribute("aria-pressed", "false")
    is_whole = "(label) => label.getBBox().x >= 0 && label.getBBox().x + label.getBBox().width <= 320"
    assert all(label.evaluate(is_whole) for label in view.locator(".lab .chart text").all())


def test_a_model_that_fails_to_download_can_be_retried(open_page):
    page = open_page(locale="zh-CN")
    page.context.route("**/*knn*", lambda route: route.abort())
    page.evaluate("location.hash = '#/methods'")
    card = page.locator("[data-model=knn]")
    expect(card.get_by_role("alert")).to_be_visible()
    expect(page.locator("[data-model=mlp] .figure")).to_have_text("3")
    page.context.unroute("**/*knn*")
    card.get_by_role("button", name="重试").click()
    expect(card.locator(".figure")).to_have_text("3")
