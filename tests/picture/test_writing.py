"""Writing that touches, breaks up, is crossed out or is not digits at all."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

import inkdigit
from picture.pictures import drawn_on, written


def count_blobs(image):
    return ndimage.label(np.asarray(image.convert("L")) < 128, np.ones((3, 3)))[1]


@pytest.mark.parametrize("text", ["20", "35", "806", "2000"])
def test_touching_digits(text):
    image = written(text, gap=0.02, mode="L")
    assert count_blobs(image) < len(text)
    assert inkdigit.read(image).text == text


def test_broken_digits():
    pixels = np.array(written("2350", mode="L"))
    pixels[[50, 51, 70, 71]] = 255
    assert count_blobs(Image.fromarray(pixels)) >= 12
    assert inkdigit.read(pixels).text == "2350"


def test_printed_digits():
    image = Image.new("L", (420, 90), 255)
    ImageDraw.Draw(image).text((20, 15), "1234567890", 0, font_size=56)
    assert inkdigit.read(image.filter(ImageFilter.GaussianBlur(1))).text == "1234567890"


def test_roman_numerals():
    reading = inkdigit.read(written("XIV\nVII"), alphabet="roman")
    assert [number.value for number in reading.numbers] == [14, 7]


def test_a_long_touching_number_is_not_taken_for_a_bar():
    page = Image.new("RGB", (420, 300), "white")
    page.paste(written("17"))
    page.paste(written("20002000", gap=0.02), (0, 140))
    assert inkdigit.read(page).text == "17\n20002000"


@pytest.mark.parametrize(
    ("text", "mark", "place"),
    [
        ("3,6", "line", (88, 84, 83, 97)),
        ("3.6", "ellipse", (64, 80, 71, 87)),
        ("-30", "line", (20, 62, 58, 62)),
    ],
)
def test_a_mark_that_touches_a_digit(text, mark, place):
    image = drawn_on(written(text.replace(text.strip("360"), ""), gap=0.35), (mark, place), width=4)
    assert count_blobs(image) == 2
    assert inkdigit.read(image).text == text


def test_a_comma_stays_on_its_line_though_the_next_is_nearer():
    page = Image.new("RGB", (300, 220), "white")
    page.paste(written("58027", margin=0.1), (40, 105))
    page.paste(written("4,0", margin=0.1, gap=0.4), (60, 40))
    assert inkdigit.read(page).text == "4,0\n58027"


@pytest.mark.parametrize("text", ["38", "5208", "52083526"])
@pytest.mark.parametrize("rise", [0, 14])
def test_a_crossed_out_number_is_not_sure(text, rise):
    page = written(f"{text}\n27")
    struck = drawn_on(page, ("line", (30, 62 + rise / 2, page.width - 30, 62 - rise / 2)), width=4)
    *crossed_out, corrected = inkdigit.read(struck).numbers
    assert {number.status for number in crossed_out} == {"unsure"}
    assert (corrected.text, corrected.status) == ("27", "ok")


@pytest.mark.parametrize("text", ["III", "V", "X"])
def test_strokes_that_a_scanner_has_left_in_dots(text):
    scan = np.array(written(text, 110, mode="L", pen=0.05, gap=0.3))
    scan[np.arange(len(scan)) % 17 > 4] = 255
    reading = inkdigit.read(scan, alphabet="roman")
    assert reading.text == text


@pytest.mark.parametrize("label", ["一", "二"])
def test_a_taught_symbol_of_flat_strokes_alone(label):
    shapes = {"一": [[[0, 0], [100, 1]]], "二": [[[15, 0], [85, 0]], [[0, 50], [100, 50]]]}
    examples = [{"label": name, "strokes": strokes} for name, strokes in shapes.items()]
    taught = {"format": "inkdigit-taught-set", "version": 1, "name": "Counting", "examples": examples}
    strokes = [("line", (np.array(stroke) + 70).ravel().tolist()) for stroke in shapes[label]]
    picture = drawn_on(Image.new("RGB", (260, 190), "white"), *strokes, width=6)
    assert inkdigit.read(picture, model=taught).text == label
    assert inkdigit.read(picture).status != "ok"


@pytest.mark.parametrize(("text", "height"), [("52", 100), ("38.5", 26), ("407", 48), ("1960", 60)])
def test_a_box_hugs_its_ink(text, height):
    picture = written(text, height, mode="L")
    left, top, right, bottom = picture.point(lambda grey: 255 * (grey < 128)).getbbox()
    (number,) = inkdigit.read(picture).numbers
    assert number.box == pytest.approx([left, top, right - left, bottom - top], abs=0.05 * height + 1)
