import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.pen import arc, write
from inkdigit import read
from inkdigit.glyph.model import load_model, model_names

DIGIT_MODELS = [name for name in model_names() if load_model(name).alphabet == "digits"]
SCRIBBLE = [np.random.default_rng(1).random((25, 2)) * 100]


def sure_text(strokes, **options):
    reading = read(strokes, **options)
    assert reading.status == "ok", reading
    return reading.text


def test_a_reading_has_the_documented_shape():
    reading = json.loads(json.dumps(read({"strokes": [stroke.tolist() for stroke in write("407")]})))
    assert list(reading) == ["status", "text", "value", "confidence", "numbers"]
    assert (reading["status"], reading["text"], reading["value"]) == ("ok", "407", 407)
    (number,) = reading["numbers"]
    assert list(number) == ["status", "text", "value", "confidence", "line", "box", "symbols"]
    four = number["symbols"][0]
    assert list(four) == ["status", "text", "confidence", "box", "alternatives"]
    assert four["box"] == [0, 0, 64, 100]
    assert all(
        list(other) == ["text", "confidence"] and other["text"] != "4" for other in four["alternatives"]
    )


@pytest.mark.parametrize("model", DIGIT_MODELS)
def test_every_model_reads_numbers_and_doubts_scribbles(model):
    assert read(write("-2.5 306"), model=model).text == "-2.5 306"
    assert read(SCRIBBLE, model=model).status == "unsure"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0123456789", 123456789),
        ("-3.5", -3.5),
        ("7,25", 7.25),
        (".5", 0.5),
        ("1,234", None),
        ("12 34", None),
        ("111", 111),
    ],
)
def test_numbers(text, value):
    assert sure_text(write(text)) == text
    assert read(write(text)).value == value


def test_lines_are_numbered_from_the_top_even_when_they_slope():
    strokes = [stroke @ np.array([[1, 0.12], [0, 1]]) for stroke in write("1234567 890\n-5.5\n20 4")]
    assert sure_text(strokes[::-1]) == "1234567 890\n-5.5\n20 4"
    assert [number.line for number in read(strokes).numbers] == [0, 0, 1, 2, 2]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.text("0123456789", min_size=1, max_size=6), st.floats(1e-3, 1e3), st.floats(-1e5, 1e5), st.randoms()
)
def test_place_size_and_stroke_order_do_not_matter(text, scale, shift, random):
    strokes = [stroke * scale + shift for stroke in write(text)]
    random.shuffle(strokes)
    assert sure_text(strokes) == text


@pytest.mark.parametrize("style", [{"gap": 0}, {"gap": -6}, {"slant": 0.35}])
def test_touching_overlapping_and_slanted_digits(style):
    assert read(write("4572036", **style)).text == "4572036"


def test_a_dot_sheltered_by_a_slanted_digit_is_kept():
    assert sure_text(write("7.1", slant=0.3, gap=8)) == "7.1"


@pytest.mark.parametrize("gap", [2, 10])
def test_an_8_of_two_rings_is_one_digit(gap):
    assert read([arc(28, 22, 23, 22, 90, 450), arc(28, 71 + gap, 28, 27, 90, 450)], model="cnn").text == "8"
    assert sure_text([arc(28, 22, 23, 22, 90, 450), arc(28, 71 + gap, 28, 27, 90, 450)]) == "8"


@pytest.mark.parametrize("gap", [0, 4, 10])
@pytest.mark.parametrize("text", ["83", "286", "5808"])
def test_an_8_of_two_rings_inside_a_number(text, gap):
    strokes = []
    for place, digit in enumerate(text):
        rings = [arc(28, 22, 23, 22, 90, 450), arc(28, 71 + gap, 28, 27, 90, 450)]
        strokes += [
            stroke + np.array([84 * place, 0]) for stroke in (rings if digit == "8" else write(digit))
        ]
    assert read(strokes).text == text


@pytest.mark.parametrize("length", [50, 65, 80])
def test_a_long_comma_is_no_second_line(length):
    comma = np.array([[64, 92], [56, 92 + length / 2], [34, 92 + length]])
    reading = read([*write("0"), comma, *(stroke + np.array([100, 0]) for stroke in write("25"))])
    assert "\n" not in reading.text
    assert reading.text == "0,25" or reading.status == "unsure"


def test_an_exponent_past_a_small_zero_is_no_second_line():
    [one], [zero] = write("1"), write("0")
    power = [stroke * 0.55 + np.array([145, -60]) for stroke in write("23")]
    assert read([one * 1.3, zero * 0.8 + np.array([40, 30]), *power], alphabet="math").text == "10^23"


def test_the_dots_of_a_division_sign_far_from_its_digits_are_kept():
    sign = [np.array([[190, 50], [330, 50]]), np.array([[260, 15]]), np.array([[260, 85]])]
    strokes = [*write("6"), *sign, *(stroke + np.array([460, 0]) for stroke in write("2"))]
    assert read(strokes, alphabet="math").text == "6÷2"


def test_the_long_bar_of_a_5_may_reach_over_the_next_digit():
    body, _, one = write("51", gap=14)
    assert read([body, one + np.array([0, 8]), np.array([[12, -2], [140, -10]])]).text == "51"


@pytest.mark.parametrize("tap", [(70, -30), (70, 15), (400, 95), (-200, 95), (60, 300), (30, 45)])
def test_a_stray_tap_changes_nothing(tap):
    assert sure_text([*write("36"), np.array([tap])]) == "36"


def test_ink_too_small_to_measure_is_empty():
    assert read([[[0, 0], [5e-324, 5e-324]], [[1e15, 0], [1e15, 1e-300]]]).status == "empty"


def test_a_tiny_minus_sign_is_kept():
    assert sure_text([np.array([[-30, 50], [-16, 50]]), *write("5")]) == "-5"


def test_an_underline_is_ignored():
    assert sure_text([*write("42"), np.array([[-5, 115], [150, 117]])]) == "42"


@pytest.mark.parametrize("text", ["2", "3", "4", "5", "6", "8", "9", "71", "98", "56"])
def test_a_number_that_is_crossed_out_is_never_sure(text):
    rng = np.random.default_rng(0)
    right = np.concatenate(write(text))[:, 0].max()
    for levels in [[(55, 50)], [(62, 66)], [(90, 15)], [(38, 36), (64, 62)]] * 3:
        before, after = rng.uniform(8, 45, 2)
        strikes = [[[-before, start], [right + after, end]] for start, end in levels]
        assert read([*write(text), *strikes]).status == "unsure", strikes


@pytest.mark.parametrize(
    ("text", "strokes"),
    [
        ("7", [[[0, 0], [58, 0], [20, 100]], [[-8, 52], [70, 50]]]),
        ("0", [*write("0"), [[64, -4], [-8, 104]]]),
        ("4", [[[44, 0], [4, 66]], [[-6, 66], [70, 66]], [[46, 0], [46, 100]]]),
        ("-1", [[[-45, 52], [6, 52]], *write("1")]),
    ],
)
def test_a_stroke_that_belongs_there_crosses_nothing_out(text, strokes):
    assert sure_text(strokes) == text


@pytest.mark.parametrize("text", ["7", "1", "5790", "-3.5", "12\n34"])
def test_a_ring_or_box_around_a_number_is_ignored(text):
    points = np.concatenate(write(text))
    (left, top), (right, bottom) = points.min(axis=0) - 30, points.max(axis=0) + 30
    ring = arc(
        (left + right) / 2, (top + bottom) / 2, max(0.6 * (right - left), 80), 0.6 * (bottom - top), 70, 440
    )
    box = [[left - 40, top], [left - 40, bottom], [right + 40, bottom], [right + 40, top], [left - 40, top]]
    assert sure_text([ring, *write(text)]) == sure_text([*write(text), box]) == text


@pytest.mark.parametrize("inner", [[[42, 22], [32, 56], [14, 78]], [[28, 50]]], ids=["slash", "dot"])
def test_a_zero_is_no_ring_around_its_own_mark(inner):
    assert read([*write("0"), inner]).text == "0"


def test_a_ring_around_a_numeral_is_ignored():
    assert sure_text([*write("XIV"), arc(82, 50, 130, 95, 0, 370)], alphabet="roman") == "XIV"


@pytest.mark.parametrize("length", [None, 3])
def test_brackets_are_no_sure_ones(length):
    opening, closing = arc(10, 50, 60, 75, 130, 230), arc(45, 50, 60, 75, 50, -50)
    assert read([opening, *write("3"), closing], length=length).status == "unsure"
    assert read([*write("3"), closing]).status == "unsure"


@pytest.mark.parametrize("power", "2348")
@pytest.mark.parametrize(("size", "gap"), [(0.4, 8), (0.5, 15), (0.6, 25)])
def test_an_exponent_is_no_sure_digit(power, size, gap):
    raised = [stroke * size + (54 + gap, -20) for stroke in write(power)]
    assert read([*write("6"), *raised]).status == "unsure"


def test_a_small_digit_on_the_line_is_no_exponent():
    assert sure_text([*write("6"), *(stroke * 0.62 + (72, 30) for stroke in write("0"))]) == "60"


@pytest.mark.parametrize("level", [110, 120, 130])
def test_the_line_of_a_sum_is_no_minus(level):
    total = [stroke + np.array([140, 140]) for stroke in write("5")]
    assert sure_text([*write("579"), [[-15, level], [235, level]], *total]) == "579\n5"


@pytest.mark.parametrize(
    "between", [[[[110, -15], [65, 120]]], [[[85, 30]], [[85, 85]]]], ids=["slash", "colon"]
)
def test_a_fraction_or_a_time_is_no_sure_number(between):
    assert (
        read([*write("3"), *between, *(stroke + np.array([120, 0]) for stroke in write("45"))]).status
        == "unsure"
    )


@pytest.mark.parametrize(("scale", "drop"), [(1, 108), (0.5, 125)])
def test_close_lines_stay_apart(scale, drop):
    lower = [stroke * scale + np.array([0, drop]) for stroke in write("456")]
    assert sure_text([*write("123"), *lower]) == "123\n456"


@pytest.mark.parametrize("drop", [108, 115, 122])
def test_a_comma_stays_on_its_line_when_the_next_is_close(drop):
    lower = [stroke + np.array([0, drop]) for stroke in write("2457")]
    assert sure_text([*write("3,5"), *lower]) == "3,5\n2457"


def test_a_stem_that_the_pen_skipped_in_is_one_digit():
    assert read([[[0, 0], [0, 45]], [[1, 50], [1, 100]]]).text == "1"


@pytest.mark.parametrize(
    ("sign", "strokes"),
    [
        ("=", [[[0, 0], [52, 1]], [[0, 28], [52, 28]]]),
        ("<", [[[60, 0], [0, 35], [60, 70]]]),
        (">", [[[0, 0], [60, 35], [0, 70]]]),
    ],
)
def test_a_lone_sign(sign, strokes):
    assert sure_text(strokes, allow="<>=") == sign
    assert read(strokes).status == "unsure"


def stacked(above, below, x=0):
    """A fraction whose bar is level with the middle of a line."""
    parts = [write(above), write(below)]
    widths = [np.concatenate(part)[:, 0].max() * 0.8 for part in parts]
    width = max(widths) + 40
    placed = [
        stroke * 0.8 + np.array([x + (width - own) / 2, y])
        for part, own, y in zip(parts, widths, (-48, 68), strict=True)
        for stroke in part
    ]
    return [*placed, np.array([[x, 50], [x + width, 51]])]


@pytest.mark.parametrize(
    ("strokes", "text", "value"),
    [
        (stacked("3", "4"), "3/4", 0.75),
        (stacked("5", "25"), "5/25", 0.2),
        ([*write("2"), *stacked("1", "8", 85)], "2 1/8", 2.125),
        (stacked("9-3", "2"), "(9-3)/2", 3),
        ([*write("2"), *(stroke * 0.55 + (68, -25) for stroke in write("8"))], "2^8", 256),
    ],
)
def test_stacked_fractions_and_powers(strokes, text, value):
    reading = read(strokes, alphabet="math")
    assert (reading.status, reading.text, reading.value) == ("ok", text, value)
    assert "".join(symbol.text for symbol in reading.numbers[0].symbols) == text
    assert (read(strokes).text, read(strokes).status) == (text, "unsure")


def test_a_minus_between_two_lines_is_no_fraction():
    assert sure_text(write("888\n6-2\n888"), alphabet="math") == "888\n6-2\n888"


def test_length():
    assert sure_text(write("1 2 3"), length=3) == "123"
    for text, length in (("123", 2), ("123", 4), ("12", 1), ("-5", 1), ("3.5", 2), ("1\n2", 2), ("8", 2)):
        reading = read(write(text), length=length)
        assert (reading.status, reading.value) == ("unsure", None), text


@pytest.mark.parametrize("text", ["X", "M", "V", "C", "-", "3X", "1.2.3", "5-"])
def test_letters_and_ill_formed_numbers_are_unsure(text):
    reading = read(write(text))
    assert (reading.status, reading.value) == ("unsure", None)


def test_a_letter_is_one_doubtful_symbol_and_not_its_strokes():
    assert [symbol.status for symbol in read(write("3M")).numbers[0].symbols] == ["ok", "unsure"]


@pytest.mark.parametrize(
    ("text", "value"),
    [("I", 1), ("IIII", 4), ("XIV", 14), ("xiv", 14), ("xli", 41), ("MDCLXVI", 1666), ("MMMCMXCIX", 3999)],
)
def test_roman_numerals(text, value):
    reading = read(write(text), alphabet="roman")
    assert (reading.status, reading.text, reading.value) == ("ok", text.upper(), value)


@pytest.mark.parametrize("dot", [[[12, -60]], [[0, -10], [22, -8], [10, 12]]], ids=["high", "large"])
def test_the_dot_of_an_i_stays_with_its_stem(dot):
    reading = read([[[0, 48], [0, 100]], dot], alphabet="roman")
    assert reading.text == "I"
    assert reading.numbers[0].box[1] < 0


def test_a_d_that_touches_a_c_is_too_wide_for_an_x():
    assert sure_text([stroke * (1.2, 1) for stroke in write("DC", gap=0)], alphabet="roman") == "DC"
    assert sure_text([stroke * (2.5, 1) for stroke in write("X")], alphabet="roman") == "X"


def test_bars_across_a_numeral():
    bars = [np.array([[-15, y], [135, y + 2]]) for y in (0, 100)]
    assert sure_text([*write("XII", gap=26), *bars], alphabet="roman") == "XII"


@pytest.mark.parametrize("text", ["IIX", "VV", "IC", "VIIII"])
def test_an_ill_formed_numeral_is_not_repaired(text):
    reading = read(write(text), alphabet="roman")
    assert (reading.status, reading.text, reading.value) == ("unsure", text, None)


def test_a_new_stroke_classifies_only_what_is_near_it():
    class Counting:
        model = load_model("cnn")
        alphabet, labels, seen = model.alphabet, model.labels, 0
        free_labels = frozenset()

        def probabilities(self, glyphs):
            self.seen += len(glyphs)
            return self.model.probabilities(glyphs)

    counting = Counting()
    read(write("2368902368"), model=counting)
    before = counting.seen
    assert read(write("23689023689"), model=counting).text == "23689023689"
    assert 1 <= counting.seen - before <= 7  # its stretch of the line


points = st.lists(
    st.tuples(st.integers(0, 60), st.sampled_from([0, 5e-324, 1e-9, 1, 30, 31, 60, 1e9])), max_size=5
)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.lists(points, max_size=7), st.sampled_from(["digits", "roman"]), st.sampled_from([None, 1, 3]))
def test_any_ink_gives_a_consistent_reading(strokes, alphabet, length):
    reading = read(strokes, alphabet=alphabet, length=length)
    json.dumps(reading, allow_nan=False)
    assert 0 <= reading.confidence <= 1
    assert (reading.status == "empty") == (reading.text == "")
    if reading.status == "ok":
        assert all(symbol.status == "ok" for number in reading.numbers for symbol in number.symbols)
        assert length in (None, len(reading.text))


def test_a_list_of_short_numbers_is_cut_at_its_narrower_spaces_too():
    strokes, left = [], 0
    for number, space in zip(["24", "25", "36", "27", "48", "29"], [100, 110, 76, 105, 72, 0], strict=True):
        strokes += [stroke + np.array([left, 0]) for stroke in write(number, gap=22)]
        left = np.concatenate(strokes)[:, 0].max() + space
    assert sure_text(strokes) == "24 25 36 27 48 29"
