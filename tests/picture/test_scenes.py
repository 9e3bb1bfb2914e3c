"""What surrounds the writing in real pictures changes nothing in the text."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

import inkdigit
from inkdigit.host.evaluation.photos import photograph
from picture.pictures import drawn_on, strokes_of, written

PAGE = "4075\n-3.5 218\n0096"


@pytest.mark.parametrize("ink", ["#999", "red", "#24c", "#2a4", "#ec0"])
def test_pencil_and_coloured_pens(ink):
    assert inkdigit.read(written(PAGE, ink=ink)).text == PAGE


def test_pencil_beside_black_marker():
    page = Image.new("RGB", (400, 300), "white")
    page.paste(written("350", pen=0.16))
    page.paste(written("672", ink="#999", pen=0.05), (0, 130))
    assert inkdigit.read(page).text == "350\n672"


@pytest.mark.parametrize("height", [14, 24, 200, 700])
def test_any_size_of_writing(height):
    assert inkdigit.read(written("2815", height, margin=0.4, pen=0.11)).text == "2815"


@pytest.mark.parametrize("text", [*"0123456789", "11", "17", "41"])
@pytest.mark.parametrize("margin", [0.04, 0.15, 1])
def test_the_strokes_of_a_large_digit_are_not_taken_for_ruling(text, margin):
    assert inkdigit.read(written(text, 160, margin=margin, pen=0.04)).text == text


@pytest.mark.parametrize("angle", [-8, -3, 5])
def test_tilted_lines_stay_apart(angle):
    text = "120 3456 789 2046\n7 5508 31 92264\n86 403 1975 320"
    tilted = written(text, 30).rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor="white")
    assert inkdigit.read(tilted).text == text


def test_a_hard_shadow_and_specks():
    pixels = np.asarray(written(PAGE, mode="L"), float)
    rows, columns = np.indices(pixels.shape)
    pixels = pixels * np.where(rows + columns > 260, 0.4, 0.95)
    rng = np.random.default_rng(0)
    pixels[rng.random(pixels.shape) < 0.001] = 0
    assert inkdigit.read(np.clip(pixels + rng.normal(0, 3, pixels.shape), 0, 255)).text == PAGE


@pytest.mark.parametrize("colour", ["#9bd", "#333"])
@pytest.mark.parametrize("squared", [False, True])
def test_ruling_through_the_digits(colour, squared):
    page = written(PAGE, margin=1.5)
    lines = [("line", (0, y, page.width, y + 9)) for y in range(10, page.height, 43)]
    lines += [("line", (x + 6, 0, x, page.height)) for x in range(14, page.width, 43) if squared]
    assert inkdigit.read(drawn_on(page, *lines, colour=colour)).text == PAGE
    blank = Image.new("RGB", page.size, "white")
    assert inkdigit.read(drawn_on(blank, *lines, colour=colour)).status == "empty"


@pytest.mark.parametrize("digit", "1470")
@pytest.mark.parametrize(
    "shape",
    [("rectangle", (50, 55, 120, 135)), ("rectangle", (56, 55, 120, 121)), ("ellipse", (42, 50, 130, 142))],
    ids=["box", "box that it touches", "ring"],
)
def test_a_box_around_the_digit(digit, shape):
    assert inkdigit.read(drawn_on(written(digit, margin=1.5), shape)).text == digit


def test_a_comb_of_boxes_with_one_left_empty():
    form = Image.new("RGB", (900, 600), "white")
    for place, digit in enumerate("2107"):
        form.paste(written(digit, 36, margin=0.1), (108 + 42 * place, 105))
    boxes = [("rectangle", (100 + 42 * place, 96, 143 + 42 * place, 152)) for place in range(5)]
    assert inkdigit.read(drawn_on(form, *boxes)).text.replace(" ", "") == "2107"


def test_things_lying_on_the_page_do_not_hide_the_writing():
    page = Image.new("RGB", (1000, 800), "white")
    page.paste(written("4075\n2.8", 40, ink="#236"), (250, 250))
    draw = ImageDraw.Draw(page)
    draw.line((700, 100, 900, 650), "#223", 36)
    for y in range(60, 800, 110):
        draw.ellipse((40, y, 85, y + 45), "#322")
    assert inkdigit.read(page).text == "4075\n2.8"


def test_small_writing_under_a_large_heading():
    page = Image.new("RGB", (700, 600), "white")
    page.paste(written("12", 200, margin=0.3, pen=0.1))
    page.paste(written("407 15\n3.25", 36, ink="#236"), (40, 380))
    assert inkdigit.read(page).text == "12\n407 15\n3.25"


def test_a_fat_marker_on_squared_paper():
    page = written("147", 450, margin=0.4, pen=0.13)
    lines = [("line", (0, y, page.width, y + 20)) for y in range(7, page.height, 50)]
    lines += [("line", (x + 15, 0, x, page.height)) for x in range(7, page.width, 50)]
    assert inkdigit.read(drawn_on(page, *lines, colour="#9ac")).text == "147"


def test_lines_that_touch():
    page = Image.new("RGB", (300, 200), "white")
    page.paste(written("3072", margin=0.1), (40, 40))
    page.paste(written("5814", margin=0.1), (45, 99))
    assert inkdigit.read(drawn_on(page, ("line", (62, 92, 64, 104)), width=4)).text == "3072\n5814"


def test_a_dotted_line_to_write_on():
    dashes = [("line", (x, 97, x + 5, 97)) for x in range(5, 235, 12)]
    assert inkdigit.read(drawn_on(written("4075"), *dashes, width=3)).text == "4075"


@pytest.mark.parametrize("digit", "0137")
def test_an_enlarged_sample_that_fills_its_frame(digit):
    image = written(digit, 16, mode="L", margin=1, pen=0.2)
    sample = image.crop((image.width // 2 - 9, 15, image.width // 2 + 9, 33))
    assert inkdigit.read(sample.resize((96, 96), Image.Resampling.BILINEAR)).text == digit


def test_an_underline_is_not_a_sign():
    assert inkdigit.read(drawn_on(written("35208"), ("line", (30, 92, 240, 90)), width=4)).text == "35208"


def test_rules_under_dense_writing_do_not_tie_it_together():
    text = "\n".join(["2035282352"] * 3)
    page = Image.new("RGB", (1500, 400), "white")
    page.paste(written(text, 48, ink="#555", pen=0.16, gap=0.3), (400, 20))
    xs = np.linspace(0, 1500, 31)
    sag = 8 * (xs / 750 - 0.9) ** 2
    rules = [("line", np.c_[xs, foot + sag].ravel().tolist()) for foot in (108, 194.4, 280.8)]
    assert inkdigit.read(drawn_on(page, *rules, colour="#777")).text == text


def test_a_dotted_upright_rule_is_no_stem():
    scraps = [("line", (100, y, 100, y + 14)) for y in range(4, 150, 30)]
    assert inkdigit.read(drawn_on(written("V", 60), *scraps, width=3), alphabet="roman").text == "V"


def test_a_fat_pen_on_a_speckled_scan():
    scan = np.array(written("3", 110, mode="L", margin=1.5, pen=0.15))
    scan[np.random.default_rng(0).random(scan.shape) < 0.03] = 0
    assert inkdigit.read(scan).text == "3"


def test_dust_on_blank_paper_is_not_dotted_writing():
    paper = np.full((300, 300), 255, np.uint8)
    for y, x in np.random.default_rng(0).integers(10, 290, (20, 2)):
        paper[y : y + 3, x : x + 3] = 0
    assert inkdigit.read(paper).status == "empty"


@pytest.mark.parametrize("shape", [(1, 1), (1, 500), (500, 2), (16, 16), (33, 7), (300, 400)])
@pytest.mark.parametrize("level", [0, 128, 255])
def test_blank_paper_is_empty(shape, level):
    noise = np.random.default_rng(1).normal(0, 2, shape)
    for paper in (np.full(shape, level), np.clip(level + noise, 0, 255)):
        assert inkdigit.read(paper.astype(np.uint8)).status == "empty"


@pytest.mark.parametrize("seed", range(20))
def test_noise_of_any_shape_gives_a_reading_within_the_picture(seed):
    rng = np.random.default_rng(seed)
    height, width = (2 ** rng.uniform(0, 7.5, 2)).astype(int)
    for number in inkdigit.read(rng.random((height, width)) < rng.random()).numbers:
        x, y, wide, high = number.box
        assert 0 <= x < x + wide <= width and 0 <= y < y + high <= height


@pytest.mark.parametrize(("seed", "paper"), [(0, "ruled"), (1, "squared"), (2, "plain")])
@pytest.mark.parametrize("text", [PAGE, ""])
def test_phone_photos(seed, paper, text):
    photo = photograph(strokes_of(text, 7, (30, 50)), np.random.default_rng(seed), paper, (1050, 1400))
    assert inkdigit.read(Image.open(io.BytesIO(photo))).text == text
