"""Small things that tests do to a page."""

CLIENT = "import(document.querySelector('link[href$=\"/client.js\"]').href)"
PATIENCE_SECONDS = 90

SEVEN = [[[0, 0], [30, 0], [60, 0], [45, 35], [32, 68], [20, 100]]]
FOUR = [[[40, 0], [20, 33], [0, 65], [35, 65], [70, 65]], [[50, 15], [50, 60], [50, 100]]]


def with_client(page, body, argument=None):
    """Run the body of an async function that has `client`, the page's own client.js, and `argument`."""
    return page.evaluate(f"async (argument) => {{ const client = await {CLIENT}; {body} }}", argument)


def wait_for_state(page, condition):
    """The runtime's state, once a JavaScript condition on `state` holds."""
    body = f"""return new Promise((resolve, reject) => {{
      const plain = (state) => ({{ ...state, error: state.error?.message, code: state.error?.code }});
      client.watch((state) => ({condition}) && resolve(plain(state)));
      setTimeout(() => reject(new Error(JSON.stringify(plain(client.getState())))), {PATIENCE_SECONDS}000);
    }})"""
    return with_client(page, body)


def wait_until_ready(page):
    state = wait_for_state(page, "state.phase === 'ready' || state.phase === 'failed'")
    assert state["phase"] == "ready", state["error"]


def draw(page, strokes, pad="#pad"):
    """Draw strokes 100 units high with the mouse, at the centre of a pad."""
    page.locator(pad).scroll_into_view_if_needed()
    box = page.locator(pad).bounding_box()
    left, top = box["x"] + box["width"] / 2 - 35, box["y"] + box["height"] / 2 - 50
    for first, *rest in strokes:
        page.mouse.move(left + first[0], top + first[1])
        page.mouse.down()
        for x, y in rest:
            page.mouse.move(left + x, top + y)
        page.mouse.up()


def wait_for_value(page, value, pad="#pad"):
    # Not wait_for_function: that uses eval, which the strict policy forbids.
    page.locator(pad).evaluate(
        f"""async (pad, value) => {{
          for (let tries = 0; pad.value !== value; tries++) {{
            if (tries > {PATIENCE_SECONDS} * 20) throw new Error(JSON.stringify(pad.reading));
            await new Promise((resolve) => setTimeout(resolve, 50));
          }}
        }}""",
        value,
    )
