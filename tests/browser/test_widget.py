"""The notebook's pad, in a page that stands in for anywidget's."""

from browser.driving import FOUR, draw
from inkdigit import read
from inkdigit.notebook.widget import Pad

MOUNT = """async (source) => {
  const { default: widget } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  let strokes = [], changed;
  const model = {
    get: () => strokes,
    set(_, value) { strokes = value; changed(); },
    on(_, listener) { changed = listener; },
    save_changes() { globalThis.sent = strokes; },
  };
  widget.render({ model, el: document.body });
}"""


def test_what_is_drawn_reaches_python(page):
    pad = Pad()
    page.evaluate(MOUNT, str(pad._esm))
    draw(page, [*FOUR, [[90, 0], [90, 100]]], "svg")
    page.get_by_role("button", name="Undo").click()
    pad.set_state({"strokes": page.evaluate("sent")})
    assert read(pad.strokes).text == "4"
    page.get_by_role("button", name="Clear").click()
    assert page.evaluate("sent") == []
    assert page.locator("path").get_attribute("d") == ""
