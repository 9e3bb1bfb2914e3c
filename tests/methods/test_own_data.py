import gzip
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image

from inkdigit.errors import InkError
from inkdigit.host.data import own_data
from inkdigit.host.data.own_data import load
from methods.small_digits import INK, LABELS, bitmap_text, idx_bytes

BYTES, DIGITS = np.rint(255 * INK[:12]).astype(np.uint8), [str(label) for label in LABELS[:12]]
HEADER = ["label", *(f"pixel{index}" for index in range(784))]
ROWS = [[digit, *map(str, image.ravel())] for digit, image in zip(DIGITS, BYTES, strict=True)]


def table(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def with_pixels(spell):
    return [[row[0], *(spell(int(cell)) for cell in row[1:])] for row in ROWS]


def assert_is_the_set(path, order=range(12), expected=BYTES / 255):
    images, labels = load(path)
    assert labels == [DIGITS[index] for index in order]
    np.testing.assert_allclose(images, expected[list(order)], atol=0.07)


TABLES = {
    "kaggle": table([HEADER, *ROWS]),
    "no header": table(ROWS),
    "excel": "\ufeff" + table([HEADER, *ROWS, [""] * 785], end="\r\n"),
    "old mac": table(ROWS, end="\r"),
    "decimal commas": "sep=;\n"
    + table(with_pixels(lambda value: f"{value / 255:.3f}".replace(".", ",")), ";"),
    "tabs under a title": "My digits\n\n" + table([HEADER, *ROWS], "\t"),
    "quoted and padded": table([[f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]], ", "),
    "label last": table([[*row[1:], row[0]] for row in ROWS]),
    "pandas index": table(
        [["", "label", *map(str, range(784))], *([str(n), *row] for n, row in enumerate(ROWS))]
    ),
    "savetxt": table([[f"{int(cell):.3e}" for cell in row] for row in ROWS], " "),
    "dark on light": table(with_pixels(lambda value: str(255 - value))),
    "columns reversed": table([row[::-1] for row in [HEADER, *ROWS]]),
    "a column of notes": table([[*HEADER, "writer"], *([*row, "me"] for row in ROWS)]),
    "two files joined": table([HEADER, *ROWS[:5], HEADER, *ROWS[5:]]),
}


@pytest.mark.parametrize("form", TABLES)
def test_a_table_as_programs_save_it(form, tmp_path):
    (tmp_path / "digits.csv").write_bytes(TABLES[form].encode())
    assert_is_the_set(tmp_path / "digits.csv")


BAD_TABLES = {
    "line 3 has 784 cells": table([*ROWS[:2], ROWS[2][:-1], *ROWS[3:]]).encode(),
    "line 2 has 'n/a'": table([ROWS[0], [*ROWS[1][:9], "n/a", *ROWS[1][10:]], *ROWS[2:]]).encode(),
    "line 13 has the pixel 3000": table([*ROWS, ["Total", *["3000"] * 784]]).encode(),
    "line 13 has no label": table([*ROWS, ["", *ROWS[0][1:]]]).encode(),
    "which column holds the labels": table([row[1:] for row in [HEADER, *ROWS]]).encode(),
    "square number": table([row[:-3] for row in ROWS]).encode(),
    "not UTF-8": table(ROWS).encode("utf-16"),
    "no row holds": b"",
}


@pytest.mark.parametrize("cause", BAD_TABLES)
def test_a_bad_table_is_refused_with_its_cause(cause, tmp_path):
    (tmp_path / "digits.csv").write_bytes(BAD_TABLES[cause])
    with pytest.raises(InkError, match=f"digits.csv.*{cause}"):
        load(tmp_path / "digits.csv")


@pytest.mark.parametrize(("ending", "pack"), [("", bytes), (".gz", gzip.compress)])
def test_idx(ending, pack, tmp_path):
    images, labels = (tmp_path / f"my-{kind}-ubyte{ending}" for kind in ("images-idx3", "labels-idx1"))
    images.write_bytes(pack(idx_bytes(BYTES)))
    with pytest.raises(InkError, match="needs its labels"):
        load(images)
    labels.write_bytes(pack(idx_bytes(LABELS[:11])))
    with pytest.raises(InkError, match="not as many labels"):
        load(images)
    labels.write_bytes(pack(idx_bytes(LABELS[:12])))
    assert_is_the_set(images)
    with pytest.raises(InkError, match=f"Name one IDX file.*{images.name}"):
        load(tmp_path)


def test_class_folders_also_zipped_and_with_clutter(tmp_path):
    for index, (digit, image) in enumerate(zip(DIGITS, BYTES, strict=True)):
        (tmp_path / "set" / digit).mkdir(parents=True, exist_ok=True)
        Image.fromarray(255 - image if index % 2 else image).save(
            tmp_path / "set" / digit / f"{index:02}.png"
        )
    for clutter in (".DS_Store", "README.txt", "3/Thumbs.db"):
        (tmp_path / "set" / clutter).write_text("x")
    order = np.argsort(DIGITS, kind="stable")
    assert_is_the_set(tmp_path / "set", order)
    shutil.make_archive(tmp_path / "set", "zip", tmp_path, "set")
    assert_is_the_set(tmp_path / "set.zip", order)

    (tmp_path / "set/3/cut.png").write_bytes((tmp_path / "set/3/03.png").read_bytes()[:60])
    with pytest.raises(InkError, match=r"cut\.png.*damaged"):
        load(tmp_path / "set")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_labels_in_a_zip_are_right_or_refused(encoding, tmp_path):
    def zipped(name):
        with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
            archive.writestr(name, bitmap_text(INK[0]))
        return tmp_path / "set.zip"

    def zipped_without_a_flag(name):
        stand_in = "?" * len(name.encode(encoding))
        path = zipped(stand_in)
        path.write_bytes(path.read_bytes().replace(stand_in.encode(), name.encode(encoding)))
        return path

    assert load(zipped("七/1.txt"))[1] == ["七"]
    assert load(zipped_without_a_flag("数字/7/1.txt"))[1] == ["7"]
    with pytest.raises(InkError, match="Unpack it first"):
        load(zipped_without_a_flag("七/1.txt"))


def test_long_numbers_as_labels_stay_apart(tmp_path):
    (tmp_path / "codes.csv").write_text(table([HEADER, *([f"123456{n}.0", *ROWS[n][1:]] for n in range(2))]))
    assert load(tmp_path / "codes.csv")[1] == ["1234560", "1234561"]


def test_the_books_folders_are_not_taken_for_two_classes(tmp_path):
    for part in ("trainingDigits", "testDigits"):
        (tmp_path / part).mkdir()
        for digit, image in zip(DIGITS[:10], INK, strict=False):
            (tmp_path / part / f"{digit}_0.txt").write_bytes(bitmap_text(image).encode())
    assert_is_the_set(tmp_path / "testDigits", range(10), INK > 0.5)
    with pytest.raises(InkError, match="Name one: testDigits or trainingDigits"):
        load(tmp_path)


def test_a_large_picture_is_kept_small(tmp_path):
    page = np.full((900, 700), 240, np.uint8)
    page[200:600, 300:320] = page[200:220, 120:320] = 20
    Image.fromarray(page).save(tmp_path / "7_1.png")
    [ink], labels = load(tmp_path)
    assert labels == ["7"] and 40 < len(ink) <= own_data.KEPT_SIDE
    assert ink[30, -2] > 0.9 and ink[30, 10] == 0


def test_missing_empty_and_oversized(tmp_path, monkeypatch):
    with pytest.raises(InkError, match="does not exist"):
        load(tmp_path / "nothing.csv")
    with pytest.raises(InkError, match="holds no images"):
        load(tmp_path)
    (tmp_path / "digits.csv").write_text(TABLES["kaggle"])
    monkeypatch.setattr(own_data, "MAX_FILE_BYTES", 100)
    with pytest.raises(InkError, match="past the limit"):
        load(tmp_path / "digits.csv")
