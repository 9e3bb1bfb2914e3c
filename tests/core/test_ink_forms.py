"""Ink as other programs write it."""

import json

import numpy as np
import pytest
from PIL import Image

from inkdigit import InkError, read
from inkdigit.ink.parse import parse_ink_file, parse_strokes

XS, YS = [0, 30, 60, 45, 20], [0, 0, 0, 35, 100]
SEVEN = [[list(point) for point in zip(XS, YS, strict=True)]]
NAMED = [{"x": x, "y": y, "time": 5} for x, y in SEVEN[0]]


def inkml(body):
    return f'<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>'


def listed(strokes):
    return [stroke.tolist() for stroke in strokes]


@pytest.mark.parametrize(
    "ink",
    [
        [NAMED],
        {"strokes": [NAMED]},
        [{"penColor": "black", "points": NAMED}],
        [[XS, YS]],
        [[XS, YS, [0, 9, 17, 30, 41]]],
        {"word": "seven", "drawing": [[XS, YS]]},
        {"inkml": inkml("<trace>0 0 5, 30 0 6, 60 0 7, 45 35 8, 20 100 9</trace>")},
        {"inkml": inkml("""<traceGroup><trace>0 0,'30'0,"0"0,-45 35,!#14!100</trace></traceGroup>""")},
        {"inkml": inkml("<trace>0 0, 30 *, 60 *, 45 35, 2e1 100</trace><trace type='penUp'>1 1</trace>")},
        {
            "inkml": inkml(
                "<traceFormat><channel name='Y' orientation='-ve'/><channel name='X'/></traceFormat>"
                "<definitions><trace xml:id='a'>0 0,0 30,0 60,-35 45,-100 20</trace><trace>1 1</trace>"
                "</definitions><traceView traceDataRef='#a'/>"
            )
        },
    ],
)
def test_each_form_gives_the_same_strokes(ink):
    assert listed(parse_strokes(ink)) == SEVEN
    assert read(ink).text == "7"
    text = ink["inkml"] if "inkml" in ink else json.dumps(ink) + "\r\n"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert listed(parse_ink_file(text.encode(encoding))) == SEVEN


def test_short_rows_are_points_unless_they_fill_quick_draws_square():
    assert listed(parse_strokes([[[0, 0, 0], [0, 100, 16]]])) == [[[0, 0], [0, 100]]]
    assert listed(parse_strokes([[[0, 150, 50], [0, 0, 255]]])) == [[[0, 0], [150, 0], [50, 255]]]


@pytest.mark.parametrize(
    ("ink", "cause"),
    [
        ([np.zeros((28, 28))] * 3, "28 rows of 28 values"),
        ([np.zeros((8, 8)).tolist()], "like an image"),
        ([Image.new("L", (28, 28))], "list of images"),
        ([np.float64(1), np.array(1)], "not a list"),
        ([{"points": NAMED, "compositeOperation": "destination-out"}], "eraser"),
        ({"drawing": [[XS, YS[1:]]]}, "equally long"),
        ({"inkml": "<svg/>"}, "not InkML"),
        ({"inkml": "<ink>"}, "not valid XML"),
        ({"inkml": inkml("<trace>1 2, 3</trace>")}, "Trace 1"),
    ],
)
def test_what_would_be_misread_is_named(ink, cause):
    with pytest.raises(InkError, match=cause):
        parse_strokes(ink)


def test_a_file_of_many_drawings_is_not_taken_for_its_first():
    with pytest.raises(InkError, match="one at a time"):
        parse_ink_file(b'{"drawing": []}\n' * 2)
