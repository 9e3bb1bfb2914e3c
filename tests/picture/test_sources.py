"""Files, arrays and images: each ordinary form gives the same text, and each bad one its cause."""

import io
import json
import os
import struct
import warnings

import numpy as np
import pytest
from PIL import Image

import inkdigit
from inkdigit.errors import InkError
from inkdigit.host.cli.main import main
from inkdigit.picture.decode import decode_file
from inkdigit.picture.grey import to_grey
from inkdigit.picture.samples import sample_ink
from picture.pictures import (
    saved_every_way,
    stored_sideways,
    strokes_of,
    text_bitmap,
    unreadable_files,
    written,
)

FILES = saved_every_way("407")
GREY = np.asarray(written("407", mode="L"))


@pytest.mark.parametrize("name", FILES)
def test_files_and_their_images(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(FILES[name])
    reading = inkdigit.read(path)
    assert (reading.status, reading.text) == ("ok", "407")
    assert reading.numbers[0].box == pytest.approx([36, 36, 118, 52], abs=5)
    with Image.open(path) as image:
        assert inkdigit.read(image) == reading


@pytest.mark.parametrize(
    "array",
    [
        GREY,
        ~GREY,
        GREY / 255,
        GREY / 127.5 - 1,
        GREY.astype(float),
        GREY.astype(np.uint16) * 16,
        GREY < 128,
        (GREY < 128).astype(np.uint8),
        GREY[..., None],
        np.asfortranarray(GREY),
        np.stack([0 * GREY, ~GREY], -1),
    ],
)
def test_arrays_of_any_type_and_range(array):
    before = array.copy()
    assert inkdigit.read(array).text == "407"
    assert np.array_equal(array, before)


def test_a_thumbnail_keeps_its_greys_and_fragments():
    ink = np.zeros((28, 28), np.uint8)
    ink[4:12, 12:15], ink[15:24, 11:14], ink[5, 20] = 255, 90, 140
    for array in (ink, ~ink, ink / 255):
        assert np.allclose(sample_ink(to_grey(array)[0]), ink / 255, atol=1e-5)


@pytest.mark.parametrize("count", [1, 50])
def test_flattened_images_are_refused_by_their_shape(count):
    digit = np.asarray(written("7", mode="L", margin=0.3).resize((28, 28)))
    with pytest.raises(inkdigit.InkError, match=rf"\({count}, 784\).*reshape\(28, 28\)"):
        inkdigit.read(np.tile(digit.ravel(), (count, 1)))
    assert inkdigit.read(np.asarray(written("4075").resize((784, 300)))).text == "4075"


def test_bytes_and_open_files(tmp_path):
    written("407").save(path := tmp_path / "page.png")
    with path.open("rb") as file:
        assert inkdigit.read(file) == inkdigit.read(path.read_bytes()) == inkdigit.read(path)
    with path.open(encoding="utf-8") as file, pytest.raises(inkdigit.InkError, match='"rb"'):
        inkdigit.read(file)


def test_boxes_are_in_the_pixels_of_a_large_upright_photo(tmp_path):
    photo = Image.new("RGB", (3000, 4000), "white")
    photo.paste(written("52", 100, margin=0.5), (1950, 2950))
    (tmp_path / "large.jpg").write_bytes(stored_sideways(photo))
    photo.save(tmp_path / "large.bmp")
    for source in (tmp_path / "large.jpg", tmp_path / "large.bmp", photo):
        (number,) = inkdigit.read(source).numbers
        assert number.text == "52"
        assert number.box == pytest.approx([1996, 2996, 153, 108], abs=6)


def test_small_writing_in_a_vast_picture_is_read_at_full_size(tmp_path):
    scan = Image.new("L", (8192, 6144), 255)
    scan.paste(written("38.5", 26, mode="L", margin=1), (5000, 4000))
    scan.save(tmp_path / "vast.jpg", quality=90)
    for source in (tmp_path / "vast.jpg", scan):
        (number,) = inkdigit.read(source).numbers
        assert (number.text, number.box[:2]) == ("38.5", pytest.approx([5025, 4025], abs=2))


@pytest.mark.parametrize("name", ["sideways.jpg", "palette.png", "lossy.webp", "bitmap.bmp"])
def test_damage_anywhere_gives_a_reading_or_a_refusal(tmp_path, name):
    rng, refused = np.random.default_rng(0), 0
    for _ in range(15):
        content = np.frombuffer(FILES[name], np.uint8).copy()
        content[rng.integers(70, size=3)] = rng.integers(256, size=3)
        (tmp_path / name).write_bytes(content.tobytes())
        try:
            inkdigit.read(tmp_path / name)
        except InkError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "save", [str, lambda text: "\ufeff" + text.replace("\n", " \r\n") + "\r\n", lambda text: " ".join(text)]
)
def test_text_bitmaps(tmp_path, save):
    (tmp_path / "3_0.txt").write_bytes(save(text_bitmap("3")).encode())
    assert inkdigit.read(tmp_path / "3_0.txt").text == "3"


def test_unreadable_files_name_the_cause(tmp_path):
    jpeg = FILES["photo.jpg"]
    more = [
        ("cut.jpg", jpeg[: len(jpeg) * 3 // 4], "damaged"),
        ("ink.json", b'{"strokes": [', "not valid JSON"),
    ]
    for name, content, cause in unreadable_files() + more:
        (tmp_path / name).write_bytes(content)
        with pytest.raises(InkError, match=cause):
            inkdigit.read(tmp_path / name)


def test_avif(tmp_path):
    written("407").save(tmp_path / "photo.avif")
    assert inkdigit.read(tmp_path / "photo.avif").text == "407"


def test_a_mistyped_exif_tag_costs_neither_the_picture_nor_its_orientation(tmp_path):
    # Orientation 6, then XResolution as the text "72" where a fraction belongs.
    tags = struct.pack(">HHHIHHHHI4sI", 2, 0x0112, 3, 1, 6, 0, 0x011A, 2, 3, b"72", 0)
    sideways = written("407").transpose(Image.Transpose.ROTATE_90)
    sideways.save(tmp_path / "odd.jpg", exif=b"Exif\0\0MM\0*\0\0\0\x08" + tags)
    with Image.open(tmp_path / "odd.jpg") as image:
        for source in (tmp_path / "odd.jpg", image):
            (number,) = inkdigit.read(source).numbers
            assert number.text == "407" and number.box[2] > number.box[3]


def test_decoding_leaves_the_warnings_of_other_threads_alone():
    class Watched(io.BytesIO):
        def read(self, size=-1):
            seen.append(list(warnings.filters))
            return super().read(size)

    seen, before = [], list(warnings.filters)
    decode_file(Watched(FILES["plain.png"]), FILES["plain.png"][:256])
    assert seen and all(filters == before for filters in seen)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (np.zeros(784), "shape"),
        (np.zeros((3, 28, 28)), "shape"),
        (np.zeros((0, 5)), "shape"),
        (np.full((9, 9), np.nan), "NaN"),
        (np.full((9, 9), "7"), "numbers"),
        (np.broadcast_to(np.uint8(0), (20_000, 20_000)), "megapixels"),
        (7, "Cannot read"),
        ("no-such-file.png", "No such file"),
    ],
)
def test_bad_sources(source, cause):
    with pytest.raises(InkError, match=cause):
        inkdigit.read(source)


@pytest.fixture
def folder(tmp_path):
    written("007\n52 3").save(tmp_path / "page10.png")
    ink = {"strokes": [stroke.tolist() for stroke in strokes_of("7", 50, 0)]}
    (tmp_path / "page2.json").write_text(json.dumps(ink))
    (tmp_path / "page3.jpg").write_bytes(FILES["photo.jpg"][:50])
    (tmp_path / "._page2.png").write_bytes(b"macOS leaves these about")
    return tmp_path


def test_the_command_goes_on_past_a_bad_file(folder, capsys):
    assert main(["read", "--json", str(folder)]) == 1
    ink, bad, page = map(json.loads, capsys.readouterr().out.splitlines())
    assert (ink["text"], page["text"], page["file"]) == ("7", "007\n52 3", str(folder / "page10.png"))
    assert bad.keys() == {"file", "error"} and "damaged" in bad["error"]


def test_the_command_prints_bare_text_for_one_file(folder, capsys):
    assert main(["read", str(folder / "page10.png")]) == 0
    assert capsys.readouterr().out == "007\n52 3\n"
    assert main(["read", "--length", "2", str(folder / "page2.json")]) == 0
    assert "(unsure)" in capsys.readouterr().out


def test_the_command_takes_the_alphabet_from_the_model(tmp_path, capsys):
    written("XIV").save(tmp_path / "clock.png")
    assert main(["read", "--model", "roman", str(tmp_path / "clock.png")]) == 0
    assert capsys.readouterr().out == "XIV\n"


def test_a_folder_that_cannot_be_listed_is_reported(folder, capsys, monkeypatch):
    (folder / "locked").mkdir()
    scandir = os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: scandir(path + "/gone" * path.endswith("locked")))
    assert main(["read", str(folder)]) == 1
    assert "locked" in capsys.readouterr().err
