"""Each number comes out in its own cell, however the table is ruled and held."""

import json

import numpy as np
import pytest
from PIL import Image, ImageDraw

from inkdigit import read
from picture.pictures import drawn_on, written

ROWS = [["12", "305", "47"], ["007", "", "128"], ["", "21", "76"], ["58", "614", ""]]
WIDTH, HEIGHT, MARGIN = 170, 80, 70


def sheet(rows=ROWS, *, across=True, down=True, width=WIDTH):
    right, bottom = MARGIN + width * len(rows[0]), MARGIN + HEIGHT * len(rows)
    page = Image.new("RGB", (right + MARGIN, bottom + MARGIN), "white")
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            x, y = MARGIN + (column + 0.5) * width, MARGIN + (row + 0.5) * HEIGHT
            if text.isalpha():
                ImageDraw.Draw(page).text((x, y), text, "black", anchor="mm", font_size=36)
            elif text:
                ink = written(text, 40, margin=0.1)
                page.paste(ink, (int(x - ink.width / 2), int(y - ink.height / 2)))
    rules = [("line", (MARGIN, y, right, y)) for y in range(MARGIN, bottom + 1, HEIGHT) if across]
    rules += [("line", (x, MARGIN, x, bottom)) for x in range(MARGIN, right + 1, width) if down]
    return drawn_on(page, *rules, colour="#444")


def texts(table):
    return [[cell.text for cell in row] for row in table.rows]


@pytest.mark.parametrize(("across", "down"), [(True, True), (True, False), (False, True), (False, False)])
def test_blanks_keep_their_place(across, down):
    reading = read(sheet(across=across, down=down))
    [table] = reading.tables
    assert texts(table) == ROWS
    assert [cell.status for cell in table.rows[1]] == ["ok", "empty", "ok"]
    assert (
        [reading.numbers[index].value for index in table.rows[1][2].numbers]
        == [table.rows[1][2].value]
        == [128]
    )
    json.dumps(reading)


def test_numbers_never_merge_across_a_rule():
    rows = [["47", "60", "60", "49"], ["23", "85", "30", "26"]]
    reading = read(sheet(rows, width=72))
    assert texts(reading.tables[0]) == rows
    assert reading.text == "47 60 60 49\n23 85 30 26"


def test_headings_and_names_are_words():
    [table] = read(sheet([["Name", "Marks", "Total"], ["Maria", "15", "72"], ["Peter", "8", ""]])).tables
    assert [[cell.status for cell in row] for row in table.rows] == [
        ["words"] * 3,
        ["words", "ok", "ok"],
        ["words", "ok", "empty"],
    ]
    assert texts(table) == [["", "", ""], ["", "15", "72"], ["", "8", ""]]


def test_two_tables_on_a_page():
    upper, lower = sheet(), sheet([["9", "40"], ["36", "5"]], width=120)
    page = Image.new("RGB", (upper.width, upper.height + lower.height), "white")
    page.paste(upper)
    page.paste(lower, (0, upper.height))
    assert [texts(table) for table in read(page).tables] == [ROWS, [["9", "40"], ["36", "5"]]]


def test_perspective_and_shadow():
    page = sheet()
    width, height = page.size
    photo = page.transform(
        page.size,
        Image.Transform.QUAD,
        (-40, -10, 10, height, width - 20, height + 20, width + 50, -30),
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )
    light = np.where(np.indices((height, width)).sum(axis=0) > 520, 0.55, 0.95)
    assert texts(read((np.asarray(photo.convert("L")) * light).astype(np.uint8)).tables[0]) == ROWS


@pytest.mark.parametrize("degrees", [90, 180, 270, 30])
def test_a_turned_page_is_turned_back_and_boxes_stay_in_the_picture(degrees):
    photo = sheet().rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor="white")
    reading = read(photo)
    assert reading.rotation == pytest.approx(degrees, abs=4)
    assert texts(reading.tables[0]) == ROWS
    x, y, width, height = reading.numbers[1].box
    assert (
        read(
            photo.crop((x - 6, y - 6, x + width + 6, y + height + 6)).rotate(
                -degrees, expand=True, fillcolor="white"
            )
        ).text
        == "305"
    )
