"""The grammar alone, on slots and texts that no network has touched."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkdigit import InkError, read
from inkdigit.bridge.read import typed
from inkdigit.grammar.alphabets import Grammar
from inkdigit.grammar.levels import with_levels
from inkdigit.grammar.maths import holds, is_arithmetic, quantity
from inkdigit.grammar.numbers import read_line
from inkdigit.grammar.search import choose
from inkdigit.line.slots import Slot
from inkdigit.nn.arrays import Box


def line(*symbols, gaps=None):
    """Slots 100 high and 60 wide. A symbol is a label or its chances."""
    lefts = np.cumsum([0, *(60 + gap for gap in gaps or [20] * len(symbols))]).tolist()
    boxes = [Box(left, 0, left + 60, 100) for left in lefts]
    return [
        Slot({one: 1.0} if isinstance(one, str) else one, box, box)
        for one, box in zip(symbols, boxes, strict=False)
    ]


def outcome(slots, alphabet="digits", **options):
    return [(number.text, number.status) for number in read_line(slots, Grammar(alphabet, **options))]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3/4", 0.75), ("45%", 0.45), ("$4.50", 4.5), ("4,50€", 4.5), ("12+7", 19), ("12+7=", 19),
        ("1 1/2", 1.5), ("-1 1/2", -1.5), ("2^8", 256), ("-2^2", -4), ("2^-1", 0.5), ("2(3+4)", 14),
        ("1/2÷3/4", 2 / 3), ("0.1+0.2", 0.3), ("$1,234.50", 1234.5), ("10-3-2", 5), ("6×-2", -12),
        ("10^19", 10**19),
    ],
)  # fmt: skip
def test_quantities(text, value):
    assert quantity(text) == value
    assert type(quantity(text)) is type(value)


@pytest.mark.parametrize(
    "text",
    [
        "12/05/2026", "2026-05-12", "12.05.2026", "12-26-70", "05/27", "6:49", "555-0199", "(415)555-0199",
        "2+3=5", ">10", "<", "1/0", "5÷(2-2)", "9^9^9", "0^0", "2^69", "1,234+1",
    ],
)  # fmt: skip
def test_what_is_well_formed_yet_has_no_value(text):
    assert is_arithmetic(text)
    assert quantity(text) is None


@pytest.mark.parametrize(
    "text", ["(2+3", "2+3)", "()", "2++3", "×2", "2+", "1.2.3", "2==2", "5%5", "$", "1 2", "t+n", "2?"]
)
def test_ill_formed_arithmetic(text):
    assert not is_arithmetic(text)
    assert quantity(text) is None and holds(text) is None


def _joined(parts):
    (left, a), sign, (right, b) = parts
    value = (
        None
        if None in (a, b) or (sign == "÷" and not b)
        else {"+": a + b, "-": a - b, "×": a * b, "÷": a / (b or 1)}[sign]
    )
    return f"({left}{sign}{right})", value


sums = st.recursive(
    st.integers(0, 99).map(lambda number: (str(number), Fraction(number))),
    lambda parts: st.tuples(parts, st.sampled_from("+-×÷"), parts).map(_joined),
    max_leaves=6,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(sums)
def test_a_sum_has_the_value_of_the_tree_that_it_was_written_from(pair):
    text, value = pair
    assert quantity(text) == (None if value is None else float(value))
    if value is not None:
        assert holds(f"{text}={value}") and not holds(f"{text}<{value}")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("0129.,-+×÷/=<>()%:$^ ²٣", max_size=9), st.sampled_from(["digits", "math", "roman"]))
def test_any_typed_text_gives_a_reading(text, alphabet):
    reading = typed(text=text, alphabet=alphabet)
    assert (reading.status == "empty") == (not text.strip())
    assert reading.value is None or reading.status == "ok"


@pytest.mark.parametrize(
    ("keys", "options", "text", "status"),
    [
        ("2 * 3 = 6", {"alphabet": "math"}, "2×3=6", "ok"),
        ("1½ + 2³", {"alphabet": "math"}, "1 1/2+2^3", "ok"),
        ("１２．５", {}, "12.5", "ok"),
        ("xiv", {"alphabet": "roman"}, "XIV", "ok"),
        ("3/4", {}, "3/4", "unsure"),
        ("<", {"allow": "<>="}, "<", "ok"),
        ("0", {"allow": "123456789"}, "0", "unsure"),
        ("12 3", {"length": 3}, "123", "ok"),
        ("-12", {"length": 3}, "-12", "unsure"),
    ],
)
def test_typing(keys, options, text, status):
    reading = typed(text=keys, **options)
    assert (reading.text, reading.status) == (text, status)


@pytest.mark.parametrize("allow", ["", "12a", 5])
def test_a_wrong_allow_is_refused(allow):
    with pytest.raises(InkError, match="allow"):
        read([], allow=allow)


def test_the_search_agrees_with_counting_every_path():
    slots = [{"1": 0.6, "(": 0.4}, {"2": 0.9, "": 0.1}, {".": 0.3, "": 0.7}, {")": 0.55, "1": 0.45}]
    grammar, texts = Grammar("math"), {}
    for path in itertools.product(*(slot.items() for slot in slots)):
        labels = [label for label, _ in path if label]
        texts["".join(labels)] = texts.get("".join(labels), 0) + math.prod(
            p for _, p in path
        ) * grammar.prior(labels)
    labels, confidence, _ = choose(slots, grammar)
    assert "".join(labels) == max(texts, key=texts.get) == "121"
    assert confidence == pytest.approx(texts["121"] / sum(texts.values()))


def test_options_settle_a_close_call_but_not_plain_ink():
    assert outcome(line({"0": 0.4, "6": 0.6}), allow="123456789") == [("6", "ok")]
    assert outcome(line({"0": 0.999, "6": 0.001}), allow="123456789") == [("0", "unsure")]
    assert outcome(line("1", {"": 0.4, "7": 0.6}, "2"), length=3) == [("172", "ok")]
    assert outcome(line("1", "2"), length=3) == [("12", "unsure")]


def test_a_point_that_may_be_there_makes_its_neighbour_unsure():
    [number] = read_line(line("2", {"": 0.6, ".": 0.4}, "5"), Grammar("digits"))
    assert (number.text, number.status, number.confidence) == ("25", "unsure", pytest.approx(0.6, abs=0.01))
    assert "unsure" in [symbol.status for symbol in number.symbols]


@pytest.mark.parametrize("gap", [10, 60, 100, 150])
def test_evenly_spaced_digits_are_one_number(gap):
    gaps = (gap + np.random.default_rng(0).uniform(-12, 12, 7)).tolist()
    assert outcome(line(*"64193796", gaps=gaps)) == [("64193796", "ok")]


@pytest.mark.parametrize(
    ("symbols", "gaps", "alphabet", "texts"),
    [
        ("1234", [20, 120, 20], "digits", ["12", "34"]),
        ("12-5", [20, 90, 10], "digits", ["12", "-5"]),
        ("12-5", [20, 90, 90], "math", ["12-5"]),
        ("11/2", [75, 10, 10], "math", ["1 1/2"]),
        ("11/2", [20, 10, 10], "math", ["11/2"]),
        ("25.-", [20, 5, 20], "digits", ["25"]),
    ],
)
def test_spaces_and_closing_marks(symbols, gaps, alphabet, texts):
    assert outcome(line(*symbols, gaps=gaps), alphabet) == [(text, "ok") for text in texts]


def test_a_slash_need_not_outreach_a_bracket():
    boxes = Box(0, -20, 20, 120), Box(30, -10, 80, 110), Box(90, 0, 150, 100)
    chances = {")": 1.0}, {"/": 0.4, "1": 0.6}, {"2": 1.0}
    slots = [Slot(one, box, box) for one, box in zip(chances, boxes, strict=True)]
    assert [slot.label for slot in with_levels(slots, Grammar("math"))] == [")", "/", "2"]
