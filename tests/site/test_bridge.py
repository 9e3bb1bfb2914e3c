"""The dispatcher behind the worker, in CPython."""

import json
import sys
from types import ModuleType

import numpy as np
import pytest

from inkdigit.bridge import Calls
from inkdigit.errors import InkError


@pytest.fixture
def probe(monkeypatch):
    module = ModuleType("inkdigit.bridge.probe")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    return module


def test_keywords_go_in_and_arrays_come_out(probe):
    def ramp(*, count, progress):
        progress(np.float32(0.5))
        return {"values": np.arange(count)}

    probe.ramp, posted = ramp, []
    reply = Calls(posted.append).begin(7, "probe.ramp", '{"count": 3}')
    assert reply == '{"result": {"values": [0, 1, 2]}, "id": 7}'
    assert posted == ['{"progress": 0.5, "id": 7}']


def test_generators_take_turns_and_a_cancelled_one_is_closed(probe):
    closed = []

    def count(*, name):
        try:
            yield name
            return "done"
        finally:
            closed.append(name)

    probe.count, calls = count, Calls(print)
    replies = [calls.begin(1, "probe.count", '{"name": "a"}'), calls.begin(2, "probe.count", '{"name": "b"}')]
    assert [json.loads(reply)["progress"] for reply in replies] == ["a", "b"]
    calls.cancel(2)
    assert closed == ["b"]
    assert json.loads(calls.resume(1)) == {"result": "done", "id": 1}


def wrapped_missing_file():
    try:
        open("/library/inkdigit/models/new/knn.npz").close()
    except OSError as error:
        raise InkError("Cannot load it.") from error


@pytest.mark.parametrize(
    ("function", "code", "words", "missing"),
    [
        (wrapped_missing_file, "input", "Cannot load it.", {"file": "new/knn.npz"}),
        (lambda: __import__("not_shipped"), "internal", "not_shipped", {"module": "not_shipped"}),
        (lambda: 1 / 0, "internal", "test_bridge.py", {}),
        (lambda: float("nan"), "internal", "JSON", {}),
    ],
)
def test_failures_are_answers_that_name_what_was_missing(probe, function, code, words, missing):
    probe.fail = function
    reply = json.loads(Calls(print).begin(1, "probe.fail", "{}"))
    assert (reply["error"]["code"], reply["missing"]) == (code, missing)
    assert words in reply["error"]["message"]
