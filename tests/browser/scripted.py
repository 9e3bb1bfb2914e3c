"""The built site with a reader that the test answers, for what depends on timing or on a given mistake.

All other calls go to this process's own Python.
"""

from browser.driving import PATIENCE_SECONDS
from inkdigit.bridge import Calls
from inkdigit.host.site.build import build_site
from inkdigit.host.site.cache import read_tree
from inkdigit.nn.paths import bundled

CLIENT = b"""
import { getState, setState, watch } from "./state.js";
export { InkError } from "./errors.js";
export { siteUrl } from "./release.js";
export { getState, watch };
globalThis.asked = [];
globalThis.setRuntime = setState;
export const start = async () => setState({ phase: "ready", progress: 1, error: null });
export const moveAssets = () => {};
export const listModels = async () => [];
export const readPages = null;
export const call = async (name, params) => {
  const { result, error } = JSON.parse(await callPython(name, JSON.stringify(params)));
  if (error) throw error;
  return result;
};
export const workerGeneration = () => 0;
// Deaf to its abort signal, as an answer already on its way would be.
export const read = ({ strokes }, options) =>
  new Promise((resolve, reject) => asked.push({ strokes, options, resolve, reject }));
"""


def serve_scripted(serve, site):
    """Serve a build with that reader, made beside the real one."""
    folder = site.with_name("scripted")
    build_site(folder, web=read_tree(bundled("web")) | {"runtime/client.js": CLIENT})
    return serve(folder)


def reading(text, value=None, unsure=(), boxes=None):
    """One number. The symbols at the `unsure` places are doubted; each has 9 as its alternative."""
    boxes = boxes or [[100 + 80 * index, 100, 60, 100] for index in range(len(text))]
    symbols = [
        {
            "status": "unsure" if index in unsure else "ok",
            "text": symbol,
            "confidence": 0.5 if index in unsure else 0.98,
            "box": box,
            "alternatives": [{"text": "9", "confidence": 0.02}],
        }
        for index, (symbol, box) in enumerate(zip(text, boxes, strict=True))
    ]
    whole = {
        "status": "unsure" if unsure else "ok",
        "text": text,
        "value": None if unsure else value,
        "confidence": 0.5 if unsure else 0.98,
    }
    top, bottom = min(box[1] for box in boxes), max(box[1] + box[3] for box in boxes)
    box = [boxes[0][0], top, boxes[-1][0] + boxes[-1][2] - boxes[0][0], bottom - top]
    return whole | {"numbers": [whole | {"line": 0, "box": box, "symbols": symbols}]}


def together(*readings):
    """The numbers of several readings, a line for each."""
    numbers = [each["numbers"][0] | {"line": line} for line, each in enumerate(readings)]
    return readings[-1] | {
        "value": None,
        "text": "\n".join(each["text"] for each in readings),
        "numbers": numbers,
    }


def answer(page, reply, request=-1):
    page.evaluate("([reply, request]) => asked.at(request).resolve(reply)", [reply, request])


def settled(page, expression, pad="pad"):
    """An expression's value once the pad has a reading: typed maths and corrections go through Python."""
    return page.evaluate(
        f"""async () => {{
          while (!{pad}.reading && !{pad}.error) await new Promise((resolve) => setTimeout(resolve, 5));
          return {expression};
        }}"""
    )


def open_scripted(browser, url, **context_options):
    context = browser.new_context(service_workers="block", **context_options)
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    calls = Calls(print)
    context.expose_function("callPython", lambda name, params: calls.begin(0, name, params))
    page = context.new_page()
    page.goto(url)
    return page
