import numpy as np
import pytest

from inkdigit import InkError, read
from inkdigit.ink import parse as ink


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({}, "no list of strokes"),
        ({"strokes": "7"}, "no list of strokes"),
        ({"strokes": [5]}, "Stroke 1 is not a list"),
        ({"strokes": [[[0, 0]], [1, 2]]}, r"Stroke 2 has a point that is not \[x, y\]"),
        ({"strokes": [[[1]]]}, r"not \[x, y\]"),
        ({"strokes": [[{"x": 1}]]}, r"not \[x, y\]"),
        ({"strokes": [[["1", "2"]]]}, "not a number"),
        ({"strokes": [[[None, 2]]]}, "not a number"),
        ({"strokes": [[[[1], [2]]]]}, "not a number"),
        ({"strokes": [[[float("nan"), 2]]]}, "NaN"),
        ({"strokes": [[[1, float("inf")]]]}, "infinite"),
        ({"strokes": [[[0, 0]]] * (ink.MAX_STROKES + 1)}, "limit is 5,000"),
        ({"strokes": [[[0, 0]] * (ink.MAX_POINTS + 1)]}, "limit is 1,000,000"),
    ],
)
def test_malformed_ink_is_refused_with_its_cause(source, cause):
    with pytest.raises(InkError, match=cause):
        read(source)


def test_time_and_pressure_are_dropped_even_when_only_some_points_have_them():
    (stroke,) = ink.parse_strokes({"strokes": [[[0, 1, 5, 0.5], [2, 3]], []]})
    np.testing.assert_array_equal(stroke, [[0, 1], [2, 3]])


@pytest.mark.parametrize("strokes", [[], [[]], [[[4, 4]]], [[[4, 4], [4, 4]], [[90, 20]]]])
def test_no_ink_or_only_taps_is_empty(strokes):
    assert read({"strokes": strokes}) == {
        "status": "empty",
        "text": "",
        "value": None,
        "confidence": 0,
        "numbers": [],
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"alphabet": "greek"}, "alphabet must be"),
        ({"model": "nothing"}, "no model called 'nothing'"),
        ({"model": 3}, "model must be"),
        ({"model": "cnn", "alphabet": "roman"}, "reads digits"),
        *(({"length": length}, "length must be") for length in (0, -1, 1.5, "2", True, 101)),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InkError, match=cause):
        read({"strokes": []}, **options)
