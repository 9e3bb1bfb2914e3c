"""The core's whole feature set on the pruned runtime, with the same answers as in CPython."""

import inspect
import io
import json
import pkgutil
import re
import zipfile
from base64 import b64decode
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageDraw

from browser.driving import FOUR, with_client
from browser.handwriting import ink
from inkdigit import bridge
from inkdigit.glyph.model import model_names, shipped_model
from inkdigit.nn.paths import bundled
from inkdigit.sheets.sheet import sheet_of
from picture.pictures import text_bitmap, written
from sheets.readings import MARKS
from teaching.writing import taught_set, write

SMALLEST_IMAGE = 25
CALL = """const [name, params, text] = argument;
const bytes = text ? Uint8Array.from(text, (letter) => letter.charCodeAt(0)) : undefined;
return JSON.stringify(await client.call(name, JSON.parse(params), { bytes }));"""


def script():
    """Calls of every bridge function, as (name, params, bytes), in an order that works."""
    strokes, rng = {"strokes": FOUR}, np.random.default_rng(0)
    lines = [ink(text) for text in ("407", "-3.5", "12 86\n90", "~")]
    for model in model_names():
        is_roman = shipped_model(model).alphabet == "roman"
        for line in [[[[0, 0], [35, 100], [70, 0]], [[95, 0], [95, 100]]]] if is_roman else lines:
            yield "read.read", {"strokes": line, "model": model}, None
    yield "read.read", {"strokes": lines[0], "length": 3}, None
    yield "read.read", {"strokes": []}, None
    yield "read.typed", {"text": "1 1/2+2^3", "alphabet": "math"}, None
    typed = yield "correct.typed", {"text": "4 07", "single": True}, None
    yield "correct.correct", {"reading": typed, "chosen": [None, "1", None]}, None
    yield "correct.labels", {"model": "cnn"}, None
    yield "read.read_flat", {"counts": list(map(len, FOUR))}, np.concatenate(FOUR, dtype=float).tobytes()
    for number in rng.integers(10**5, size=20):
        yield "read.read", {"strokes": write(str(number), rng)}, None

    picture = written("407").convert("RGBA")
    frame = {"width": picture.width, "height": picture.height, "scale": 1, "left": 0, "top": 0}
    yield "picture.read", {"frame": frame}, picture.tobytes()
    yield "picture.read", {"frame": frame, "alphabet": "roman"}, picture.tobytes()
    table = written("12  34\n56  78\n90  47").convert("RGBA")
    for share in (0.02, 0.5, 0.98):
        ImageDraw.Draw(table).line(
            [(share * table.width, 8), (share * table.width, table.height - 8)], "black", 2
        )
    for y in np.linspace(8, table.height - 8, 4):
        ImageDraw.Draw(table).line([(0.02 * table.width, y), (0.98 * table.width, y)], "black", 2)
    ruled = yield (
        "picture.read",
        {"frame": frame | {"width": table.width, "height": table.height}},
        table.tobytes(),
    )
    assert ruled["tables"]
    yield "picture.read", {}, text_bitmap("3").encode()
    yield "picture.text_bitmap", {}, text_bitmap("3").encode()
    sheet = sheet_of(MARKS)
    yield "sheets.sheet", {"reading": MARKS}, None
    yield "sheets.corrected", {"reading": MARKS, "sheet": sheet, "alphabet": "digits"}, None
    yield "sheets.cells", {"sheet": sheet, "decimal": ","}, None
    for way in ("tabs", "csv", "xlsx"):
        yield f"sheets.{way}", {"pages": [{"file": "a", **sheet}], "decimal": ".", "language": "zh"}, None
    yield "picture.ink", {"frame": frame, "box": [0, 0, *picture.size]}, picture.tobytes()

    yield "methods.timed_read", {**strokes, "model": "knn"}, None
    yield "methods.line", strokes, None
    yield "methods.stages", strokes, None
    yield "methods.hog", strokes, None
    yield "methods.pca", {**strokes, "model": "fusion", "components": 20}, None
    for distance in ("euclidean", "hamming", "mahalanobis"):
        yield "methods.neighbours", {**strokes, "model": "knn", "k": 1, "distance": distance}, None
    yield "methods.activations", {**strokes, "model": "cnn"}, None
    yield "methods.autoencoder", {**strokes, "model": "fusion"}, None
    patterns = (yield "methods_lab.templates", {}, None)["patterns"]
    weights = yield "methods_lab.train", {"patterns": patterns, "seed": 0}, None
    lab = {"patterns": patterns, "weights": weights, "cells": patterns[3], "sigma": 0.1, "seed": 0}
    yield "methods_lab.answer", lab, None

    card, weights = (bundled("models") / name for name in ("mlp.json", "mlp.npz"))
    yield "cards.recognise", {}, card.read_bytes()
    yield "cards.load", {"key": "mine", "card": card.read_text(encoding="utf-8")}, weights.read_bytes()
    yield "read.read", {"strokes": {"inkml": "<ink><trace>0 0, 60 0, 20 100</trace></ink>"}}, None

    taught = taught_set("✓✗", each=3, base="digits")
    file = json.dumps(taught).encode()
    examples = [{**each, "id": f"x{place}", "place": place} for place, each in enumerate(taught["examples"])]
    yield "teach.check_room", {"size": 1}, None
    yield "teach.check", {"alongside": 0}, file
    yield "teach.check_merged", {"header": taught, "labels": ["✓"], "count": 1, "size": 1}, None
    yield "teach.inspect", {}, file
    yield "teach.load", {"key": "file"}, file
    yield "read.read", {"strokes": write("✓7✗", rng), "model": taught}, None
    yield "teach.score", {"model": taught, "examples": examples}, None
    yield "teach.train", {"model": taught, "noise": 0.1}, None
    yield "teach.study", {"key": "stored", "examples": examples}, None
    labels = [[example["id"], example["label"]] for example in examples]
    yield "teach.hold", {"key": "stored", "header": taught, "labels": labels}, None
    yield "teach.release", {"key": "stored"}, None


def in_cpython(name, params, data):
    calls = bridge.Calls(lambda _: None)
    if isinstance(params.get("model"), dict):  # The browser's client does this for itself.
        params = params | {"model": {"held": "file"}}
    reply = json.loads(
        calls.begin(1, name, json.dumps(params), data and SimpleNamespace(to_bytes=lambda: data))
    )
    while "progress" in reply:
        reply = json.loads(calls.resume(1))
    assert "error" not in reply, reply
    return reply["result"]


def in_browser(page, name, params, data):
    return json.loads(with_client(page, CALL, [name, json.dumps(params), data and data.decode("latin-1")]))


def decoded(name, answer):
    """With numbers in place of base64."""
    if name == "teach.study":
        return {key: np.frombuffer(b64decode(text), np.float32).tolist() for key, text in answer}
    if name == "sheets.xlsx":  # Its other parts hold the time.
        return zipfile.ZipFile(io.BytesIO(b64decode(answer))).read("xl/worksheets/sheet1.xml")
    if name == "picture.ink":
        assert answer, "the box holds no ink, so nothing would be compared"
        return answer | {"ink": list(b64decode(answer["ink"]))}
    return answer


def differences(found, expected, path="", levels=False):
    """Where two answers differ by more than rounding. Times and far alternatives are left out."""
    if type(found) is int and isinstance(expected, float):  # JavaScript has one kind of number.
        found = float(found)
    if type(found) is not type(expected) or (isinstance(found, list) and len(found) != len(expected)):
        yield path
    elif isinstance(found, dict):
        for key in sorted(found.keys() | expected.keys()):
            if not re.search("millisec|alternatives", key):
                yield from differences(found.get(key), expected.get(key), f"{path}/{key}")
    elif isinstance(found, list):
        # An image comes as a long list of whole levels, which may round either way.
        for index, pair in enumerate(zip(found, expected, strict=True)):
            yield from differences(*pair, f"{path}/{index}", levels or len(found) >= SMALLEST_IMAGE)
    elif isinstance(found, float) or (levels and type(found) is int):
        if abs(found - expected) > (5e-3 if isinstance(found, float) else 1):
            yield f"{path}: {found} for {expected}"
    elif found != expected:
        yield f"{path}: {found!r} for {expected!r}"


@pytest.mark.parametrize(
    ("one", "other"),
    [({"chances": [0.9] * 99}, {"chances": [0.89] * 99}), ([3], [4]), ([0] * 99, [2] * 99), ({"a": 0}, {})],
)
def test_the_comparison_sees_small_faults(one, other):
    assert list(differences(one, other))


def bridge_functions():
    modules = [
        import_module(f"inkdigit.bridge.{found.name}") for found in pkgutil.iter_modules(bridge.__path__)
    ]
    return {
        f"{module.__name__.rpartition('.')[2]}.{name}"
        for module in modules
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    } - {"teach.held"}


def test_every_bridge_function_answers_as_in_cpython(app_page):
    calls, expected, called = script(), None, set()
    while True:
        try:
            name, params, data = calls.send(expected)
        except StopIteration:
            break
        called.add(name)
        expected, found = in_cpython(name, params, data), in_browser(app_page, name, params, data)
        faults = list(differences(decoded(name, found), decoded(name, expected)))
        assert not faults, (name, faults[:9])
    assert called == bridge_functions()


def test_the_manuals_example_prints_what_it_says(app_page):
    manual = (Path(__file__).parents[2] / "docs" / "javascript.md").read_text(encoding="utf-8")
    [example] = re.findall("```js\n(.*?)```", manual, re.DOTALL)
    app_page.route("**/example.js", lambda route: route.fulfill(body=example, content_type="text/javascript"))
    with app_page.expect_console_message() as printed:
        app_page.evaluate("import('./example.js').then(() => {})")
    assert printed.value.text == example.rpartition("// ")[2].strip()
