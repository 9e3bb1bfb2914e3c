import pytest

from inkdigit.grammar.values import decimal_value, roman_value
from inkdigit.host.synthesis.compose import to_roman


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("007", 7),
        ("-3.5", -3.5),
        ("-3,5", -3.5),
        (".5", 0.5),
        ("0,125", 0.125),
        ("1234,567", 1234.567),
        ("1,234,567", 1234567),
        ("1.234,5", 1234.5),
        ("1,234", None),
        ("999999999999999", 999999999999999),
        ("1000000000000001", None),
        ("1.2.3", None),
        ("3-5", None),
        ("-", None),
        ("٣", None),
    ],
)
def test_decimal_values(text, value):
    assert decimal_value(text) == value


def test_every_roman_numeral_has_its_value():
    assert to_roman(3999) == "MMMCMXCIX"
    assert [roman_value(to_roman(value)) for value in range(1, 4000)] == list(range(1, 4000))


@pytest.mark.parametrize("text", ["", "IIX", "VV", "IL", "VIIII", "MMMM", "XM"])
def test_ill_formed_numerals_have_none(text):
    assert roman_value(text) is None
