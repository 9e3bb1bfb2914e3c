"""Adapting the default models to one writer."""

import numpy as np
import pytest

import inkdigit
from inkdigit.glyph import normalise as glyph
from inkdigit.host.data import datasets
from inkdigit.host.evaluation import teaching
from inkdigit.host.synthesis import hand
from inkdigit.teaching import load_taught
from teaching.writing import taught_set, write

# A way of writing 7 that no model would guess.
ODD_SEVEN = "0,30 30,0! 60,30! 0,70! 60,70! 30,100"


def lesson(label, drawings, base="digits"):
    examples = [{"label": label, "strokes": strokes} for strokes in drawings]
    return load_taught(taught_set("", base=base) | {"examples": examples})


def texts(drawings, model):
    return [inkdigit.read(strokes, model=model).text for strokes in drawings]


def test_three_examples_teach_an_odd_shape_and_leave_the_digits_alone():
    rng = np.random.default_rng(0)
    odd = [hand.write(ODD_SEVEN, rng) for _ in range(23)]
    model = lesson("7", odd[:3])
    readings = [inkdigit.read(strokes, model=model) for strokes in odd[3:]]
    assert sum(reading.value == 7 for reading in readings) >= 18
    assert not any(inkdigit.read(strokes).value == 7 for strokes in odd[3:])
    assert inkdigit.read(write("1234567890", rng), model=model).value == 1234567890


def test_one_lesson_on_a_sure_misreading_changes_the_next_drawing():
    rng = np.random.default_rng(0)
    first, *later = (hand.write(ODD_SEVEN, rng) for _ in range(11))
    assert "7" not in texts(later, None)
    readings = [inkdigit.read(strokes, model=lesson("7", [first])) for strokes in later]
    assert sum(reading.text == "7" for reading in readings) >= 8
    assert {reading.value for reading in readings} <= {7, None}


def test_a_bar_that_was_taught_does_not_cross_its_digit_out():
    rng = np.random.default_rng(0)
    barred = [hand.write("4,24 28,0 54,18 42,54 0,100! 64,98 | -10,56 74,54", rng) for _ in range(13)]
    model = lesson("2", barred[:3])
    assert sum(inkdigit.read(strokes, model=model).value == 2 for strokes in barred[3:]) >= 9
    assert not any(inkdigit.read(strokes).value == 2 for strokes in barred[3:])


def test_one_wrong_label_changes_that_drawing_but_takes_no_digit_with_it():
    rng = np.random.default_rng(1)
    for digit, wrong in ("38", "49", "72", "06", "53"):
        mistake, *others = (write(digit, rng) for _ in range(21))
        model = lesson(wrong, [mistake])
        assert texts([mistake], model) == [wrong]
        taken = [
            one for one in (inkdigit.read(strokes, model=model) for strokes in others) if one.text == wrong
        ]
        assert len(taken) <= len(others) / 4 and all(one.status == "unsure" for one in taken)


def test_examples_that_agree_overrule_the_model_even_on_an_ordinary_shape():
    rng = np.random.default_rng(2)
    sevens = [write("7", rng) for _ in range(15)]
    assert texts(sevens[5:], lesson("1", sevens[:5])).count("1") >= 9


def test_a_hand_with_every_digit_taught_gains_nothing_for_part_of_a_digit():
    rng = np.random.default_rng(5)
    model = load_taught(taught_set("0123456789", each=3, base="digits"))
    hooks = np.array([glyph.from_strokes(hand.write("30,0 8,50 4,90 30,100", rng)) for _ in range(20)])
    before, after = (one.probabilities(hooks)[:, :10].sum(axis=1) for one in (model.base, model))
    assert after.mean() < before.mean()


def test_the_one_digit_left_untaught_is_still_read():
    rng = np.random.default_rng(6)
    for digit in "1479":
        model = load_taught(taught_set("0123456789".replace(digit, ""), each=3, base="digits"))
        drawings = [write(digit, rng) for _ in range(10)]
        assert texts(drawings, model).count(digit) >= max(texts(drawings, None).count(digit), 9)


def test_drawn_examples_do_little_harm_to_pictures_of_other_hands(data_folder):
    ink, digits = (part[:2500] for part in datasets.mnist(data_folder, "validation"))
    glyphs = np.array([glyph.from_pixels(image) for image in ink])
    model = load_taught(taught_set("0123456789", each=3, base="digits"))
    before, after = (
        one.probabilities(glyphs)[:, :10].argmax(axis=1) != digits for one in (model.base, model)
    )
    assert after.mean() <= before.mean() + 0.002


def test_a_set_of_roman_numerals_adapts_the_roman_model():
    rng = np.random.default_rng(3)
    odd = [hand.write(ODD_SEVEN, rng) for _ in range(4)]
    assert inkdigit.read(odd[3], alphabet="roman", model=lesson("X", odd[:3], "roman")).value == 10


def test_a_set_on_the_digits_with_no_examples_reads_as_the_default_model(monkeypatch):
    # A taught set does without the cascade, whose small network has a confidence of its own.
    monkeypatch.setattr("inkdigit.pipeline.drawn_line.plain_symbol", lambda ink: None)
    strokes = write("407", np.random.default_rng(4))
    taught, default = inkdigit.read(strokes, model=lesson("7", [])), inkdigit.read(strokes)
    assert (taught.text, taught.confidence) == (default.text, pytest.approx(default.confidence, abs=0.002))


@pytest.mark.filterwarnings("error")
def test_the_measures_hold_on_validation_writers(data_folder):
    measures = teaching.measure(data_folder, "validation", None, 40)
    shares = {measure.name: measure.count / measure.total for measure in measures}
    assert shares["Own hand, 3 of each digit: right"] >= shares["Own hand, untaught: right"]
    for harm in ("3 of one", "a wrong label"):
        assert shares[f"Other digits, after {harm}: right"] >= shares["Other digits, untaught: right"] - 0.005
    assert shares["Digits as new symbols, 5 each: right"] >= 0.97
    assert shares["1 example, same writer: right"] >= 0.95
    assert shares["Untaught letters read as taught, and ok"] <= 0.03
    assert shares["An untaught tenth digit read as taught, and ok"] <= 0.04
    assert shares["Scribbles read as taught, and ok"] <= 0.05
