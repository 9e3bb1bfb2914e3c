"""Kinds of writing that a reader is easily sure and wrong about. The files here are synthesised."""

from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from inkdigit import read

FOLDER = Path(__file__).parent
NUMBERS = {
    "small-zeros-1500.json": "1500",
    "small-zeros-1500.png": "1500",
    "small-zero-205.json": "205",
    "small-cents-12.95.png": "12.95",
    "small-number-beside.json": "12 95",
    "middle-dot-3.5.json": "3.5",
    "slanted-30.json": "25639",
    "blue-on-red.png": "407",
    "48mp-fine-pen.png": "407",
    "dark-panel.png": "407",
}
MATHS = {
    "half.json": "1/2",
    "half.png": "1/2",
    "date.json": "12/05/2026",
    "greater-than-10.png": ">10",
    "raised-cents.json": "12^95",
}


@pytest.mark.parametrize(("name", "text"), NUMBERS.items())
def test_numbers(name, text):
    assert read(FOLDER / name).text == text


@pytest.mark.parametrize(("name", "text"), MATHS.items())
def test_maths_is_sure_only_where_it_is_expected(name, text):
    as_digits, as_math = read(FOLDER / name), read(FOLDER / name, alphabet="math")
    assert (as_digits.text, as_digits.status, as_digits.value) == (text, "unsure", None)
    assert (as_math.text, as_math.status) == (text, "ok")
    assert as_digits.numbers[0].math


@pytest.mark.parametrize("name", ["grams-250g.png", "5-exclamation.json"])
def test_a_unit_or_other_mark_is_no_sure_digit(name):
    assert read(FOLDER / name).status == "unsure"


def test_words_are_left_out_and_can_be_claimed():
    page = Image.new("L", (700, 330), 255)
    ImageDraw.Draw(page).text(
        (30, 20), "Weight   4072\nthe morning round\nPulse   68", 0, font_size=44, spacing=50
    )
    reading = read(page)
    assert reading.text == "4072\n68"
    assert len(reading.words) >= 3
    assert {word.status for word in reading.words} == {"unsure"}
