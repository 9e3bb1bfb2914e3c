"""The file format: what it accepts, what it refuses, and that old files still open."""

import base64
import json
import os
from pathlib import Path

import numpy as np
import pytest

import inkdigit
from inkdigit.bridge import teach
from inkdigit.errors import InkError
from inkdigit.host.cli.main import main
from inkdigit.teaching import learning, load_taught, sets
from inkdigit.teaching.embedding import embed
from teaching.writing import taught_set, write

FORMAT_1 = Path(__file__).with_name("format-1.inkdigit.json")


def with_example(**example):
    return {"examples": [{"label": "a", "strokes": [[[0, 0], [1, 1]]]}, example]}


def checked(content):
    settings, examples = sets.parse_file(content)
    return sets.settings_to_json(settings) | {"examples": list(map(sets.example_to_json, examples))}


def test_a_file_of_format_1_still_reads_strokes_and_pixels():
    settings, examples = sets.parse_file(FORMAT_1.read_bytes())
    assert settings == sets.Settings("Sums 算式", "digits", "knn", 0.2, ("+", "×", "✓", "%"))
    assert [example.label for example in examples] == [*"+++×××777✓✓"]
    rng = np.random.default_rng(5)
    assert inkdigit.read(write("7+2×4", rng), model=FORMAT_1).text == "7+2×4"
    assert inkdigit.read(write("✓", rng), model=FORMAT_1).text == "✓"  # taught only as pixels


def test_the_command_line_takes_a_set_as_its_model(tmp_path, capsys):
    ink = tmp_path / "sum.json"
    ink.write_text(json.dumps({"strokes": write("2+7", np.random.default_rng(1))}))
    assert main(["read", str(ink), "--json", "--model", str(FORMAT_1)]) == 0
    reading = json.loads(capsys.readouterr().out)
    assert (reading["status"], reading["text"], reading["value"]) == ("ok", "2+7", None)


def test_checking_a_set_keeps_its_content_and_drops_unknown_fields():
    original = json.loads(FORMAT_1.read_bytes())
    unknown = {"comment": "new", "label": "a", "strokes": [[[0, 0]]], "cover": original["examples"][0]}
    assert checked(json.dumps(original | unknown).encode()) == original


def test_an_import_arrives_in_parcels_that_hold_every_example():
    original = taught_set("✓✗", each=120)
    parcels = list(teach.inspect(data=json.dumps(original).encode()))
    assert [parcel["first"] for parcel in parcels] == [0, 100, 200]
    assert [example for parcel in parcels for example in parcel["examples"]] == original["examples"]


def test_one_more_example_is_the_only_one_embedded_again(monkeypatch):
    taught, embedded = taught_set("✓✗", seed=7), []
    last = taught["examples"].pop()
    load_taught(taught)
    monkeypatch.setattr(learning, "embed", lambda glyphs: embedded.append(len(glyphs)) or embed(glyphs))
    taught["examples"].insert(3, last)
    remembered = load_taught(taught).embeddings
    assert embedded == [1]
    np.testing.assert_allclose(remembered, embed(sets.to_glyphs(sets.parse_set(taught)[1])), atol=1e-5)


def test_the_same_points_in_other_strokes_are_other_ink():
    points = np.array([[0.0, 0], [0, 9], [9, 9], [9, 0]])
    inks = [points], [points[:2], points[2:]], [points[:1], points[1:]]
    assert len({sets.Example("a", ink).fingerprint() for ink in inks}) == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_a_windows_editor_is_the_same_set(encoding):
    text = FORMAT_1.read_text(encoding="utf-8")
    assert checked(text.replace("\n", "\r\n").encode(encoding)) == json.loads(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 1}, "not a taught set"),
        ({"version": 2, "examples": "a new layout"}, "format 2, newer"),
        ({"version": True}, "whole number"),
        ({"name": " "}, "name must be text"),
        ({"base": "cnn"}, '"base" must be'),
        ({"method": ["bp"]}, '"method" must be'),
        ({"noise": float("nan")}, '"noise" must be'),
        ({"symbols": "+-"}, '"symbols" must be'),
        ({"examples": {}}, 'no list of "examples"'),
        ({"examples": []}, "no examples yet"),
        ({"examples": [None] * 20_001}, "20,000 examples, not 20,001"),
        ({"base": "roman"}, "only I V X L C D M, not “✓”"),
        (with_example(label="a"), 'Example 2 .* either "strokes" or "pixels"'),
        (with_example(label=7, strokes=[[[0, 0]]]), "Example 2 .* label must be text"),
        (with_example(label="a" * 101, strokes=[[[0, 0]]]), "100 characters"),
        (with_example(label="a\nb", strokes=[[[0, 0]]]), r"U\+000A"),
        (with_example(label="\ud83d", strokes=[[[0, 0]]]), r"U\+D83D"),
        (with_example(label="<other>", strokes=[[[0, 0]]]), "reserved"),
        (with_example(label="a", strokes=[[]]), "no ink"),
        (with_example(label="a", strokes=[[[0, float("inf")]]]), "Example 2 .* infinite"),
        (with_example(label="a", pixels={"width": 300, "height": 1, "ink": ""}), "from 1 to 256"),
        (with_example(label="a", pixels={"width": 2, "height": 2, "ink": "AAAA"}), "one byte for each pixel"),
        (with_example(label="a", pixels={"width": 3, "height": 1, "ink": "AAAA"}), "no ink"),
        (with_example(label="a", pixels={"width": 3, "height": 1}), "base64"),
    ],
)
def test_a_faulty_set_is_refused_with_the_cause(change, cause, tmp_path):
    taught, path = taught_set("✓✗", each=1) | change, tmp_path / "set.json"
    path.write_text(json.dumps(taught))
    for source in (taught, path):
        with pytest.raises(InkError, match=cause):
            load_taught(source)


def test_a_faulty_file_is_refused_with_the_cause(tmp_path):
    path = tmp_path / "set.json"
    with pytest.raises(InkError, match="Cannot open the taught set"):
        load_taught(path)
    for content in (FORMAT_1.read_bytes()[:-40], b"", b"<!doctype html>", b"\x89PNG\r\n", b"[" * 200_000):
        path.write_bytes(content)
        with pytest.raises(InkError, match="damaged, cut short or not JSON"):
            load_taught(path)
    os.truncate(path, sets.MAX_BYTES + 1)
    with pytest.raises(InkError, match="limit of 100 MiB"):
        load_taught(path)


def test_a_file_is_loaded_again_only_when_it_changes(tmp_path):
    path = tmp_path / "set.json"
    path.write_text(json.dumps(taught_set("✓", each=1)))
    first = load_taught(path)
    assert load_taught(str(path)) is first
    path.write_text(json.dumps(taught_set("✓✗", each=1)))
    assert load_taught(path).free_labels == {"✓", "✗"}


def test_pixels_run_row_by_row():
    pixels = {"width": 3, "height": 2, "ink": base64.b64encode(bytes([1, 2, 3, 4, 5, 6])).decode()}
    assert sets.parse_example({"label": "a", "pixels": pixels}, 1).ink.tolist() == [[1, 2, 3], [4, 5, 6]]
