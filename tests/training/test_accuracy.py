"""Floors on the validation writers, which need the public data sets."""

import pytest

from inkdigit.host.evaluation import digits, doubt, numbers, roman

FLOORS = [
    (digits, {"MNIST, length=1: right": 0.99, "Single pen digits: right": 0.98}),
    (numbers, {"Numbers of 2 to 6 digits: right": 0.95, "Signed and decimal numbers: right": 0.93}),
    (roman, {"Drawn I to X: right": 0.95, "Drawn I to MMMCMXCIX: right": 0.85}),
    (
        doubt,
        {
            "Letters unlike any digit: not ok": 0.85,
            "Scribbles and doodles: not ok": 0.9,
            "Numbers crossed out: not ok": 0.95,
            "Numbers in a ring: right": 0.95,
        },
    ),
]


@pytest.mark.parametrize(("suite", "floors"), FLOORS)
def test_validation_floors(data_folder, suite, floors):
    shares = {one.name: one.count / one.total for one in suite.measure(data_folder, "validation", None, 200)}
    assert {name: shares[name] for name, floor in floors.items() if shares[name] < floor} == {}
