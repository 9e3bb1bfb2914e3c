"""Floors on what is right, and ceilings on what is wrong yet ok, on real validation data."""

from importlib import import_module

import pytest

# For each suite: how many samples a measure, its floors, and its ceilings.
LIMITS = {
    "digits": (200, {"MNIST, length=1: right": 0.99, "Single pen digits: right": 0.98}, {}),
    "drawn": (
        500,
        {"UNIPEN digits: right": 0.975, "Real drawn numbers: right": 0.945},
        {
            "Real drawn numbers: wrong yet ok": 0.015,
            "Real dates, times and prices, as digits: wrong yet ok": 0.02,
            "Quick Draw doodles, as digits: ok": 0.03,
            "Quick Draw doodles, as roman: ok": 0.02,
        },
    ),
    "numbers": (
        200,
        {"Numbers of 2 to 6 digits: right": 0.95, "Signed and decimal numbers: right": 0.93},
        {},
    ),
    "roman": (
        200,
        {"Composed I to X: right": 0.87, "Composed I to MMMCMXCIX: right": 0.68},
        {"Composed I to MMMCMXCIX: wrong yet ok": 0.04},
    ),
    "maths": (
        200,
        {"Math: CROHME sums on one line: right": 0.8, "Math: real photos of sums (validation): right": 0.88},
        {"Math: CROHME sums on one line: wrong yet ok": 0.04, "Math: plain real numbers: wrong yet ok": 0.03},
    ),
    "doubt": (
        200,
        {
            "Letters unlike any digit: not ok": 0.9,
            "Scribbles and doodles: not ok": 0.95,
            "Numbers crossed out: not ok": 0.95,
            "Numbers in a ring: right": 0.95,
        },
        {},
    ),
    "pictures": (
        600,
        {
            "Logbook cells: right": 0.89,
            "Cheque amounts, digits only: right": 0.8,
            "Sudoku cells: right": 0.99,
            "USPS: right": 0.99,
            "Scanned Roman I to X: right": 0.84,
            "Lines on photos of plain numbers (validation): right": 0.9,
        },
        {"Logbook cells: wrong yet ok": 0.03, "Cheque amounts, digits only: wrong yet ok": 0.02},
    ),
    "tables": (
        500,
        {
            "Cells of real sudoku photos (validation): right": 0.98,
            "Cells of sheets of logbook cells: right": 0.87,
        },
        {
            "Cells of real sudoku photos (validation): wrong yet ok": 0.02,
            "Cells of sheets of logbook cells: wrong yet ok": 0.03,
        },
    ),
}


@pytest.mark.parametrize("suite", LIMITS)
def test_validation_limits(data_folder, suite):
    count, floors, ceilings = LIMITS[suite]
    measures = import_module(f"inkdigit.host.evaluation.{suite}").measure(
        data_folder, "validation", None, count
    )
    shares = {one.name: one.count / max(one.total, 1) for one in measures}
    assert {name: shares[name] for name, floor in floors.items() if shares[name] < floor} == {}
    assert {name: shares[name] for name, ceiling in ceilings.items() if shares[name] > ceiling} == {}
