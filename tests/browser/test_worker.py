"""The worker under stress: disorder, cancellation, death and long use."""

import pytest

from browser.driving import FOUR, SEVEN, draw, wait_for_value, wait_until_ready, with_client
from browser.hosts import STRICT_POLICY

# Reaches Python through a function that the worker keeps; the site itself exposes nothing.
EVALUATE = """async (expression) => {
  const names = (await globalThis.exposed).begin.__func__.__globals__;
  return names.get("import_module")("builtins").eval(expression, names);
}"""
SCORES = "import_module('inkdigit.pipeline.memory').memories"


@pytest.fixture(scope="module")
def page(browser, site, serve):
    """The app, isolated so that it may measure its memory, with a way into the worker."""

    def exposing_python(handler):
        handler.answer(handler.content() + b"globalThis.exposed = python;", kind="text/javascript")

    isolation = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
    host = serve(site, {"Content-Security-Policy": STRICT_POLICY, **isolation})
    host.faults = {"/assets/worker-*": exposing_python}
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(host.url)
        wait_until_ready(page)
        yield page


def test_answers_out_of_order_reach_their_own_callers(page):
    # The first call has to wait for its model to download, so the second overtakes it.
    order = with_client(
        page,
        """const order = [];
        const read = (name, ...call) => client.read(...call).then(({ text }) => order.push([name, text]));
        await Promise.all([read("first", argument[0], { model: "mlp" }), read("second", argument[1])]);
        return order;""",
        [SEVEN, FOUR],
    )
    assert order == [["second", "4"], ["first", "7"]]


def test_a_pad_ignores_a_late_answer_to_its_earlier_ink(page):
    value = with_client(
        page,
        """const pad = document.createElement("ink-digit");
        document.body.append(pad);
        Object.assign(pad, { model: "knn", strokes: argument[0] });
        await new Promise((resolve) => setTimeout(resolve));
        Object.assign(pad, { model: "cnn", strokes: argument[1] });
        for (const model of ["knn", "cnn"]) await client.read(argument[0], { model });
        pad.remove();
        return pad.value;""",
        [SEVEN, FOUR],
    )
    assert value == "4"


def test_an_aborted_call_rejects_and_the_next_is_unharmed(page):
    outcomes = with_client(
        page,
        """const controller = new AbortController();
        const calls = [client.read(argument, { signal: controller.signal }), client.read(argument)];
        controller.abort();
        return (await Promise.allSettled(calls)).map(({ reason, value }) => reason?.name ?? value.text);""",
        SEVEN,
    )
    assert outcomes == ["AbortError", "7"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("{ strokes: [[[0, 0]], [], [[0, NaN]]] }", "stroke 3 has a coordinate that is nan"),
        ("{ strokes: [[[0, 0]], [['1', '2']]] }", "stroke 2 has a coordinate that is not a number"),
        ("{ strokes: [[{ x: 1 }]] }", "stroke 1 has a point that is not [x, y]"),
        ("{ strokes: [[[0, 0]], , []] }", "stroke 2 is not a list"),
        ("{ strokes: Array(5001).fill([[0, 0]]) }", "limit is 5,000"),
        ("{ strokes: '/library/inkdigit/models/cnn.json' }", "stroke"),
        ("{ strokes: [[[1n, 2n]]] }", "plain numbers"),
        ("null", "strokes"),
        ("[], { model: 'nothing' }", "cnn"),
        ("[], { length: NaN }", "length"),
        ("[], { alphabet: 'greek' }", "alphabet"),
    ],
)
def test_bad_input_is_refused_with_its_cause(page, call, cause):
    code, message = with_client(page, f"return client.read({call}).catch((e) => [e.code, e.message])")
    assert code == "input"
    assert cause in message.lower()


@pytest.mark.parametrize(
    "ink",
    [
        [[{"x": x, "y": y} for x, y in SEVEN[0]]],
        [{"points": [{"x": x, "y": y} for x, y in SEVEN[0]]}],
        [[list(axis) for axis in zip(*SEVEN[0], strict=True)]],
        [[[0, 150, 50], [0, 0, 255]]],
        {"drawing": [[[0, 60, 20], [0, 0, 100]]]},
        {"inkml": "<ink><trace>0 0, 60 0, 20 100</trace></ink>"},
    ],
)
def test_ink_from_elsewhere_is_read(page, ink):
    assert with_client(page, "return (await client.read(argument)).text", ink) == "7"


@pytest.mark.parametrize("death", ["self.close()", "throw new Error('out of memory')"])
def test_a_dead_worker_restarts_and_the_drawing_stays(page, death):
    page.locator("#pad").evaluate("pad => pad.clear()")
    draw(page, FOUR[:1])
    with page.expect_worker():
        # It dies on receiving the next stroke, so that call has to be sent again.
        page.workers[-1].evaluate(f"() => {{ self.onmessage = () => {{ {death} }} }}")
        draw(page, FOUR[1:])
    wait_for_value(page, "4")


def test_ten_thousand_readings_leave_memory_flat(page):
    def read(count):
        script = """for (let i = 0; i < argument; i++) {
          const { text } = await client.read([[[50 + Math.random(), 0], [50, 100]]]);
          if (text !== "1") throw new Error(text);
        }"""
        with_client(page, script, count)
        return page.evaluate("performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)")

    def python(expression):
        return page.workers[-1].evaluate(EVALUATE, expression)

    before = read(4500)  # Enough to fill the one cache, of scores.
    # WebAssembly's memory grows in large steps, so a slow leak shows only in Python's own count.
    python("import_module('_tracemalloc').start()")
    read(500)
    python(f"{SCORES}.clear() or import_module('gc').collect()")
    assert 0 < python("import_module('_tracemalloc').get_traced_memory()[0]") < 500 * 50
    python("import_module('_tracemalloc').stop()")
    assert read(5000) - before < 1_000_000
    assert python(f"sum(map(len, {SCORES}.values()))") < 5000
